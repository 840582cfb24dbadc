import { MEBIBYTES_IN } from "../../trace/source-fields";
import { COMMA, NINE, PLUS, POINT, UNDERSCORE, ZERO } from "../ascii";
import { CLOCK, EMPTY, secondsOf } from "../kernel/cells";
import { bytes, readCell, values } from "../kernel/kernel";
import { scaled } from "../values/times";

/** The steps that Slurm makes itself, each of one task. */
export const BUILT_IN_STEP = /(^|\.)(batch|extern|interactive)$|\.(ba|ex|in)[a-z]*\+$/;

// Cells as sacct itself spells them, read straight from the kernel's bytes. Any other spelling gives NaN.

const bytesOf = (text: string) => new TextEncoder().encode(text);
const BUILT_IN_STEPS = ["batch", "extern", "interactive"].map(bytesOf);
export const [MEMORY_KEY, CPU_KEY] = ["mem=", "cpu="].map(bytesOf);
const UNITS = new Map(
  ["KiB", "MiB", "GiB"].map((unit) => [unit.charCodeAt(0), MEBIBYTES_IN[unit]]),
);
/** A longer id of digits and a point would be rounded, as a number. */
const MAX_DIGITS = 15;

const isDigit = (byte: number) => byte >= ZERO && byte <= NINE;
export const isLetter = (byte: number) => (byte | 32) >= 97 && (byte | 32) <= 122;

function startsWith(from: number, word: Uint8Array): boolean {
  for (let i = 0; i < word.length; i++) if (bytes[from + i] !== word[i]) return false;
  return true;
}

export function isBuiltInStep(from: number, to: number): boolean {
  for (const name of BUILT_IN_STEPS)
    if (name.length === to - from && startsWith(from, name)) return true;
  return false;
}

/** Whether what follows the point in an id names a step. */
export function isStep(from: number, point: number, to: number): boolean {
  let at = point + 1;
  while (at < to && isDigit(bytes[at])) at++;
  if (at === point + 1) return isBuiltInStep(at, to);
  return at === to && (to - from <= MAX_DIGITS || bytes.subarray(from, point).includes(UNDERSCORE));
}

/** Where the job's part of an id such as `12_3.batch` ends. */
export function endOfJobId(from: number, to: number): number {
  let at = from;
  while (at < to && (isDigit(bytes[at]) || bytes[at] === UNDERSCORE || bytes[at] === PLUS)) at++;
  return at > from && isDigit(bytes[at - 1]) && (at === to || bytes[at] === POINT) ? at : -1;
}

/** Zero if the cell is empty, as for all of these. */
export function countIn(from: number, to: number): number {
  const kind = readCell(from, to, 0);
  return kind === EMPTY ? 0 : kind === 0 && values[0] >= 0 ? values[0] : NaN;
}

export function secondsIn(from: number, to: number): number {
  const kind = readCell(from, to, 0);
  return kind === EMPTY ? 0 : kind >= CLOCK ? secondsOf(kind, values[0]) : NaN;
}

/** From bytes, or from an amount such as `1.50G`. */
export function mebibytesIn(from: number, to: number): number {
  if (from === to || isDigit(bytes[to - 1])) return countIn(from, to) * MEBIBYTES_IN.B;
  const decimals = readCell(from, to - 1, 0);
  const unit = UNITS.get(bytes[to - 1]);
  return unit && decimals <= 2 && isDigit(bytes[from]) ? scaled(values[0], unit) : NaN;
}

/** The amount under a key in a list such as `cpu=00:01:00,mem=4G`. */
export function amountIn(from: number, to: number, key: Uint8Array, read: typeof countIn): number {
  for (let at = from; at < to; at++) {
    // Slurm's own names are in lower case. The database has numbers.
    if (bytes[at] < 97) return NaN;
    const start = at;
    while (at < to && bytes[at] !== COMMA) at++;
    if (startsWith(start, key)) return read(start + key.length, at);
  }
  return 0;
}
