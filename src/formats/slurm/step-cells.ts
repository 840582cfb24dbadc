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
const [MEMORY_KEY, CPU_KEY, GPU_USE_KEY] = ["mem=", "cpu=", "gres/gpuutil="].map(bytesOf);
const OUT_OF_MEMORY = bytesOf("OUT_OF_ME");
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

/** 1 for sacct's word for that, and 0 for a state that begins with another letter. */
export function isOutOfMemory(from: number, to: number): number {
  if (from === to || (bytes[from] | 32) !== (OUT_OF_MEMORY[0] | 32)) return 0;
  return startsWith(from, OUT_OF_MEMORY) ? 1 : NaN;
}

/** Of a step's TRESUsageInTot. */
export interface Totals {
  memory: number;
  /** Where the CPU time is, which few steps need read. */
  cpuFrom: number;
  cpuTo: number;
  /** In percent of one GPU, or −1 if it is not listed. */
  gpuUse: number;
}

/** Reads a list such as `cpu=00:01:00,gres/gpuutil=95,mem=4G` in one pass. */
export function readTotals(from: number, to: number, totals: Totals): void {
  totals.memory = totals.cpuFrom = totals.cpuTo = 0;
  totals.gpuUse = -1;
  const list = bytes;
  for (let at = from; at < to; at++) {
    const start = at;
    const first = list[start];
    while (at < to && list[at] !== COMMA) at++;
    // Slurm's own names are in lower case. The database has numbers.
    if (first < 97) {
      totals.memory = NaN;
      return;
    }
    if (first === MEMORY_KEY[0] && startsWith(start, MEMORY_KEY))
      totals.memory = mebibytesIn(start + MEMORY_KEY.length, at);
    else if (first === CPU_KEY[0] && startsWith(start, CPU_KEY)) {
      totals.cpuFrom = start + CPU_KEY.length;
      totals.cpuTo = at;
    } else if (first === GPU_USE_KEY[0] && startsWith(start, GPU_USE_KEY))
      totals.gpuUse =
        start + GPU_USE_KEY.length < at ? countIn(start + GPU_USE_KEY.length, at) : NaN;
  }
}
