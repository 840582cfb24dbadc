/** The data cannot give what was asked for. The message names the cause and a remedy. */
export class InputError extends Error {
  override name = "InputError";
}

/** The request itself is wrong: an expression, a parameter or a name. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** By name, because an error loses its class on the way from a worker. */
const FAULTS = /^(Type|Range|Reference|Syntax|Eval|URI|Internal|Runtime|DataClone|\$?Zod)Error$/;

/** What to tell the user. The detail of a programming fault goes to the console instead. */
export function messageOf(error: unknown): string {
  if (typeof error === "string") return error;
  const { name = "", message } = (error ?? {}) as Partial<Error>;
  if (message && !FAULTS.test(name)) return message;
  console.error(error);
  return "Queuelore could not finish this, because of a fault of its own. Please report it, with the detail in the console.";
}
