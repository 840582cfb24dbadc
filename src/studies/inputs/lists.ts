import { UsageError } from "../../trace/errors";

/** Parses a list such as `1, 2, 4` or `(2 6)`. `wanted` describes valid input in the error message. */
export function numbersIn(
  name: string,
  text: string,
  wanted: string,
  isValid: (numbers: number[]) => boolean,
): number[] {
  const numbers = (text.match(/[^\s,;()[\]]+/g) ?? []).map(Number);
  if (numbers.length > 0 && numbers.every(Number.isFinite) && isValid(numbers)) return numbers;
  throw new UsageError(`${name} cannot be ${text}. Give ${wanted}.`);
}
