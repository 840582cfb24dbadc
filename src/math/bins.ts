import { bisectLeft } from "d3-array";
import { type Mask, rowsInMask } from "./mask";
import type { Codes, Numbers } from "./numbers";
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
}

const spreads = new WeakMap<Numbers, ReturnType<typeof scanned>>();

/** Cached for each array, so an array must not change afterwards. */
export function spreadOf(...sets: Numbers[]): Spread {
  const each = sets.map((values) => {
    const spread = spreads.get(values) ?? scanned(values);
    spreads.set(values, spread);
    return spread;
  });
  const lowest = Math.min(...each.map((spread) => spread.lowest));
  const highest = Math.max(...each.map((spread) => spread.highest));
  return {
    ...(lowest <= highest ? { lowest, highest } : { lowest: 0, highest: 1 }),
    leastPositive: highest > 0 ? Math.min(...each.map((spread) => spread.leastPositive)) : 1,
    max: highest > 0 ? highest : 1,
    hasZero: each.some((spread) => spread.hasZero),
    allWhole: each.every((spread) => spread.allWhole),
  };
}

function scanned(values: Numbers): Omit<Spread, "max"> {
  let [lowest, highest, leastPositive] = [Infinity, -Infinity, Infinity];
  let [hasZero, allWhole] = [false, true];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
    if (value === 0) hasZero = true;
    if (!(value > 0)) continue;
    if (value < leastPositive) leastPositive = value;
    allWhole &&= Number.isInteger(value);
  }
  return { lowest, highest, leastPositive, hasZero, allWhole };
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
export function binsOf(values: Numbers, edges: number[]): Int32Array {
  const bins = new Int32Array(values.length);
  if (isAscending(values)) {
    bins.fill(-1);
    for (const [bin, edge] of edges.slice(1).entries())
      bins.fill(bin, bisectLeft(values, edges[bin]), bisectLeft(values, edge));
    return bins;
  }
  const sorted = Float64Array.from(edges);
  // Values whose first 16 bits agree are close, and so the last one's bin is a good guess.
  const guesses = new Int32Array(2 ** 16);
  const rounded = new Float32Array(1);
  const bits = new Uint32Array(rounded.buffer);
  const [first, last] = [sorted[0], sorted[sorted.length - 1]];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    rounded[0] = value;
    const key = bits[0] >>> 16;
    const guess = guesses[key];
    if (sorted[guess] <= value && value < sorted[guess + 1]) bins[i] = guess;
    else if (first <= value && value < last)
      bins[i] = guesses[key] = countAtMost(sorted, value) - 1;
    else bins[i] = -1;
  }
  return bins;
}

/** The number, or the total known weight, of chosen items in each bin. */
export function tally(bins: Codes, binCount: number, mask?: Mask, weights?: Numbers): Float64Array {
  const chosen = mask && rowsInMask(mask);
  // Bin −1 is summed too, at index 0, which is faster than testing for it.
  if (!weights) return new Float64Array(countInBins(bins, binCount, chosen).subarray(1));
  const sums = new Float64Array(binCount + 1);
  const { length } = chosen ?? bins;
  for (let i = 0; i < length; i++) {
    const item = chosen ? chosen[i] : i;
    sums[bins[item] + 1] += weights[item] || 0;
  }
  return sums.subarray(1);
}

function countInBins(bins: Codes, binCount: number, chosen?: Uint32Array): Int32Array {
  const counts = new Int32Array(binCount + 1);
  if (chosen) for (let i = 0; i < chosen.length; i++) counts[bins[chosen[i]] + 1]++;
  else for (let i = 0; i < bins.length; i++) counts[bins[i] + 1]++;
  return counts;
}

/** Indices in order of their bins. Those of a bin ascend, from its start up to the next bin's. */
export interface Groups {
  items: Uint32Array;
  starts: Uint32Array;
}

export function grouped(bins: Codes, binCount: number, sizes = tally(bins, binCount)): Groups {
  const starts = new Uint32Array(binCount + 1);
  for (let bin = 0; bin < binCount; bin++) starts[bin + 1] = starts[bin] + sizes[bin];
  const items = new Uint32Array(starts[binCount]);
  const next = starts.slice();
  for (let i = 0; i < bins.length; i++) if (bins[i] >= 0) items[next[bins[i]]++] = i;
  return { items, starts };
}

/** The indices in each bin, ascending, as views of one array. */
export function membersOf(bins: Codes, binCount: number): Uint32Array[] {
  const { items, starts } = grouped(bins, binCount);
  return Array.from({ length: binCount }, (_, bin) => items.subarray(starts[bin], starts[bin + 1]));
}
