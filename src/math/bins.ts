import { sum } from "d3-array";
import { cached } from "./cache";
import type { Mask } from "./mask";
import { BLOCK, type Codes, codesFor, type Numbers } from "./numbers";
import { countAtMost, isAscending } from "./order";

/** Roughly even steps on a log scale that are also round to read. */
const STEPS_IN_A_DECADE = [1, 1.5, 2.5, 4, 6];

/** Round numbers from 10^from up to, but not including, 10^to. */
export function roundSteps(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, i) =>
    STEPS_IN_A_DECADE.map((step) => Number(`${step}e${from + i}`)),
  ).flat();
}

/** What an axis needs to know about some values. Where there are none, it spans 0 to 1. */
export interface Spread {
  lowest: number;
  highest: number;
  /** Of the positive values, or 1. */
  leastPositive: number;
  max: number;
  hasZero: boolean;
  allWhole: boolean;
  /** How many values are not NaN. */
  known: number;
}

/** Cached for each array, so an array must not change afterwards. */
export function spreadOf(...sets: Numbers[]): Spread {
  const each = sets.map((values) => scanned(values));
  const lowest = Math.min(...each.map((spread) => spread.lowest));
  const highest = Math.max(...each.map((spread) => spread.highest));
  return {
    ...(lowest <= highest ? { lowest, highest } : { lowest: 0, highest: 1 }),
    leastPositive: highest > 0 ? Math.min(...each.map((spread) => spread.leastPositive)) : 1,
    max: highest > 0 ? highest : 1,
    hasZero: each.some((spread) => spread.hasZero),
    allWhole: each.every((spread) => spread.allWhole),
    known: sum(each, ({ known }) => known),
  };
}

const scanned = cached((values: Numbers): Omit<Spread, "max"> => {
  let lowest = Infinity;
  let highest = -Infinity;
  let leastPositive = Infinity;
  let [known, zeros, fractions] = [0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Number.isNaN(value)) continue;
    known++;
    zeros += +(value === 0);
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
    if (value < leastPositive && value > 0) leastPositive = value;
    if (value !== (value | 0) && fractions === 0 && value > 0 && !Number.isInteger(value))
      fractions++;
  }
  return { lowest, highest, leastPositive, hasZero: zeros > 0, allWhole: fractions === 0, known };
});

/** The stretch of ascending `steps` whose half-open bins cover the values; zero gets its own bin. */
export function coveringEdges(steps: number[], spread: Spread): number[] {
  const usable = spread.allWhole ? [...new Set(steps.map(Math.ceil))] : steps;
  const first = countAtMost(usable, spread.leastPositive);
  const last = countAtMost(usable, spread.max);
  return [
    ...(spread.hasZero ? [0] : []),
    usable[first - 1] ?? spread.leastPositive,
    ...usable.slice(first, last),
    usable[last] ?? spread.max * 2,
  ];
}

/** Each value's half-open bin, or −1 if it is unknown or outside the edges. */
export const binsOf = cached((values: Numbers, edges: number[]): Codes => {
  const ascending = Float64Array.from(edges);
  return codesOf(values, edges.length - 1, (value) => countAtMost(ascending, value) - 1);
});

/** With fewer values than this, a table of codes costs more than it saves. */
const MIN_TABULATED = 2 ** 14;
/** A float's first bits: its sign, its exponent, and 256 steps to a doubling. */
const KEY_BITS = 17;
const [UNSEEN, MIXED] = [-2, -3];

/**
 * Each value's code, or −1 if it is unknown or the code is not below `count`. `codeOf` must never
 * fall as values rise, but for zero. So where the ends of a stretch agree, it is asked no more.
 */
export function codesOf(values: Numbers, count: number, codeOf: (value: number) => number): Codes {
  const codes = codesFor(count, values.length);
  const checked = (code: number) => (code >= 0 && code < count ? code : -1);
  const exactly = (value: number) => (Number.isNaN(value) ? -1 : checked(codeOf(value)));
  function fillAscending(from: number, to: number): void {
    const [least, most] = [values[from], values[to - 1]];
    if (least === most || (least !== 0 && codeOf(least) === codeOf(most))) {
      codes.fill(exactly(least), from, to);
      return;
    }
    const middle = (from + to) >>> 1;
    fillAscending(from, middle);
    fillAscending(middle, to);
  }
  // Times are in order, and unknown only outside the time that the log covers.
  let [first, end] = [0, values.length];
  while (first < end && Number.isNaN(values[first])) codes[first++] = -1;
  while (first < end && Number.isNaN(values[end - 1])) codes[--end] = -1;
  if (end - first < MIN_TABULATED) {
    for (let i = first; i < end; i++) codes[i] = exactly(values[i]);
  } else if (isAscending(values.subarray(first, end))) fillAscending(first, end);
  else
    fillByKey(codes, values, exactly, (key) => {
      // Values are rounded to make their keys, so the stretch reaches one float further each way.
      const ends = Uint32Array.of((key << (32 - KEY_BITS)) - 1, (key + 1) << (32 - KEY_BITS));
      const [low, high] = new Float32Array(ends.buffer);
      const isAlike = Number.isFinite(low + high) && codeOf(low) === codeOf(high);
      return isAlike ? checked(codeOf(low)) : MIXED;
    });
  return codes;
}

function fillByKey(
  codes: Codes,
  values: Numbers,
  exactly: (value: number) => number,
  ofKey: (key: number) => number,
): void {
  const table = new Int32Array(2 ** KEY_BITS).fill(UNSEEN);
  // Where a key's values have several codes, most are still the same round number.
  const lastValues = new Float64Array(table.length).fill(NaN);
  const lastCodes = new Int32Array(table.length);
  const rounded = new Float32Array(BLOCK);
  const bits = new Uint32Array(rounded.buffer);
  const block = new Int32Array(BLOCK);
  for (let from = 0; from < values.length; from += BLOCK) {
    const some = values.subarray(from, from + BLOCK);
    rounded.set(some);
    for (let i = 0, { length } = some; i < length; i++) {
      const key = bits[i] >>> (32 - KEY_BITS);
      let code = table[key];
      if (code < -1) {
        if (code === UNSEEN) table[key] = ofKey(key);
        const value = some[i];
        if (value !== lastValues[key]) lastCodes[key] = exactly(value);
        lastValues[key] = value;
        code = lastCodes[key];
      }
      block[i] = code;
    }
    codes.set(block.subarray(0, some.length), from);
  }
}

/** Each item's cell in a table, row by row, or −1 if it lacks a row or a column. */
export const crossed = cached((rowOf: Codes, rows: number, columnOf: Codes, columns: number) => {
  const cells = codesFor(rows * columns, rowOf.length);
  for (let i = 0; i < cells.length; i++) {
    const row = rowOf[i];
    const column = columnOf[i];
    cells[i] = (row * columns + column) | ((row | column) >> 31);
  }
  return cells;
});

/** Replaces each code by `table[code + 1]`, which is −1 or one of `count` new codes. */
export function recoded(codes: Codes, table: ArrayLike<number>, count: number): Codes {
  const replaced = codesFor(count, codes.length);
  for (let i = 0; i < codes.length; i++) replaced[i] = table[codes[i] + 1];
  return replaced;
}

/** The number, or the total known weight, of chosen items in each bin. Charts use `tallyOf`. */
export function tally(bins: Codes, binCount: number, mask?: Mask, weights?: Numbers): Float64Array {
  const sums = new Float64Array(binCount);
  for (let i = 0; i < bins.length; i++)
    if (bins[i] >= 0 && (!mask || mask[i])) sums[bins[i]] += weights ? weights[i] || 0 : 1;
  return sums;
}

/** Indices in order of their bins. Those of a bin ascend, from its start up to the next bin's. */
export interface Groups {
  items: Uint32Array;
  starts: Uint32Array;
}

export const grouped = cached((bins: Codes, binCount: number): Groups => {
  const starts = new Uint32Array(binCount + 2);
  for (let i = 0; i < bins.length; i++) starts[bins[i] + 1]++;
  // Index 0 has counted the items with no bin.
  starts[0] = 0;
  for (let bin = 0; bin < binCount; bin++) starts[bin + 1] += starts[bin];
  const items = new Uint32Array(starts[binCount]);
  const next = starts.slice();
  for (let i = 0; i < bins.length; i++) {
    const bin = bins[i];
    if (bin >= 0) items[next[bin]++] = i;
  }
  return { items, starts: starts.subarray(0, -1) };
});

/** The indices in each bin, ascending, as views of one array. */
export const membersOf = cached((bins: Codes, binCount: number): Uint32Array[] => {
  const { items, starts } = grouped(bins, binCount);
  return Array.from({ length: binCount }, (_, bin) => items.subarray(starts[bin], starts[bin + 1]));
});
