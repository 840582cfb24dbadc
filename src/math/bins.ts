import { sum } from "d3-array";
import { cached } from "./cache";
import { codesOf } from "./codes-of";
import type { Mask } from "./mask";
import { BLOCK, type Codes, codesFor, type Numbers } from "./numbers";
import { countAtMost } from "./order";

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
  const spread = {
    lowest: Infinity,
    highest: -Infinity,
    leastPositive: Infinity,
    hasZero: false,
    allWhole: true,
    known: 0,
  };
  const block = new Float64Array(Math.min(BLOCK, values.length));
  for (let from = 0; from < values.length; from += BLOCK) {
    const some = values.subarray(from, from + BLOCK);
    block.set(some);
    widen(spread, block.subarray(0, some.length));
  }
  return spread;
});

function widen(spread: Omit<Spread, "max">, values: Float64Array): void {
  let { lowest, highest, leastPositive, allWhole } = spread;
  let [known, zeros] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    known += +!Number.isNaN(value);
    zeros += +(value === 0);
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
    // One test that seldom holds, since a test for zero alone would often be mispredicted.
    if (+(value < leastPositive) & +(value > 0)) leastPositive = value;
    if (allWhole && Math.floor(value) < value && value > 0) allWhole = false;
  }
  Object.assign(spread, { lowest, highest, leastPositive, allWhole });
  spread.known += known;
  spread.hasZero ||= zeros > 0;
}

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
