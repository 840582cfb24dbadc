/** The data cannot give what was asked for. The message names the cause and a remedy. */
export class InputError extends Error {
  override name = "InputError";
}

/** The request itself is wrong: an expression, a parameter or a name. */
export class UsageError extends Error {
  override name = "UsageError";
}
