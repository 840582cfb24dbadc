import { UsageError } from "../../trace/errors";

/** The numbers in a parameter such as `1, 2, 4` or `(2 6)`. `wanted` says what a refusal should ask for. */
export function numbersIn(
  name: string,
  text: string,
  wanted: string,
  isSound: (numbers: number[]) => boolean,
): number[] {
  const numbers = (text.match(/[^\s,;()[\]]+/g) ?? []).map(Number);
  if (numbers.length > 0 && numbers.every(Number.isFinite) && isSound(numbers)) return numbers;
  throw new UsageError(`${name} cannot be ${text}. Give ${wanted}.`);
}
