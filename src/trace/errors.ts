import leven from "leven";

/** The data cannot give what was asked for. The message names the cause and a remedy. */
export class InputError extends Error {
  override name = "InputError";
}

/** The request itself is wrong: an expression, a parameter or a name. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** By name, because an error loses its class on the way from a worker. */
const PROGRAMMING_ERRORS =
  /^(Type|Range|Reference|Syntax|Eval|URI|Internal|Runtime|DataClone|\$?Zod)Error$/;

/** What to tell the user. The detail of a programming fault goes to the console instead. */
export function messageOf(error: unknown): string {
  if (typeof error === "string") return error;
  const { name = "", message } = (error ?? {}) as Partial<Error>;
  if (message && !PROGRAMMING_ERRORS.test(name)) return message;
  console.error(error);
  return "Queuelore could not finish this, because of a fault of its own. Please report it, with the detail in the console.";
}

const MIN_PREFIX = 3;

/** As in "Did you mean runtime? ", ready to go before another sentence. Empty if no name is near. */
export function didYouMean(typed: string, names: Iterable<string>): string {
  const given = typed.toLowerCase();
  const sorted = (text: string) => [...text].sort().join("");
  const allowed = Math.min(Math.max(1, Math.floor(given.length / 3)), given.length - 1);
  let [nearest, least] = ["", allowed + 1];
  for (const name of names) {
    const known = name.toLowerCase();
    let distance = leven(given, known, { maxDistance: allowed + 2 });
    // Two swapped letters are one slip.
    if (distance === 2 && sorted(given) === sorted(known)) distance = 1;
    // A prefix of a name also matches, but ranks below any typing error.
    if (given.length >= MIN_PREFIX && known.startsWith(given))
      distance = Math.min(distance, allowed + 0.5);
    if (distance < least) [nearest, least] = [name, distance];
  }
  return nearest && `Did you mean ${nearest}? `;
}

/** For callers with no compiler: refuses an option that would else be ignored. */
export function checkOptions(options: unknown, known: string[]): void {
  const choices = `The options are ${known.join(", ")}.`;
  if (typeof options !== "object" || options === null)
    throw new UsageError(`Give the options as an object. ${choices}`);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`There is no option ${unknown}. ${didYouMean(unknown, known)}${choices}`);
}

export function checkChoice(option: string, value: unknown, choices: string[]): void {
  if (!choices.some((choice) => choice === value))
    throw new UsageError(`${option} cannot be ${value}. It must be one of ${choices.join(", ")}.`);
}
