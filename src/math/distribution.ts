import { spreadOf } from "./bins";
import { type Codes, codesFor, type Numbers, narrowedCodes, widened } from "./numbers";
import { countAtMost, gather, indicesWhere, sortOrder } from "./order";
import { runningSum } from "./random";

/** A column as indices into its sorted distinct values, so that any subset can be counting-sorted. */
export interface Ranks {
  distinct: Float64Array;
  /** −1 for unknown. */
  places: Codes;
}

/** An empirical distribution: ascending values, and how many items are at most each. */
export interface Distribution {
  values: Float64Array;
  atMost: Float64Array;
  count: number;
}

export function ranksOf(values: Numbers): Ranks {
  const { lowest, highest, allWhole } = spreadOf(values);
  const fitsATable = allWhole && lowest >= 0 && highest < 4 * values.length;
  return fitsATable ? ranksByTable(values, highest) : ranksBySorting(values);
}

function ranksByTable(values: Numbers, highest: number): Ranks {
  // Indexed by value + 1, so that unknown values go to index 0.
  const table = new Int32Array(highest + 2);
  for (let i = 0; i < values.length; i++) table[(values[i] + 1) | 0] = 1;
  const present = indicesWhere(highest + 1, (value) => table[value + 1]);
  table[0] = -1;
  for (let place = 0; place < present.length; place++) table[present[place] + 1] = place;
  const places = codesFor(present.length, values.length);
  for (let i = 0; i < places.length; i++) places[i] = table[(values[i] + 1) | 0];
  return { distinct: new Float64Array(present), places };
}

function ranksBySorting(values: Numbers): Ranks {
  const places = new Int32Array(values.length).fill(-1);
  const order = sortOrder(values);
  const sorted = widened(gather(values, order));
  let count = 0;
  for (let i = 0; i < order.length && !Number.isNaN(sorted[i]); i++) {
    const value = sorted[i];
    if (count === 0 || value !== sorted[count - 1]) sorted[count++] = value;
    places[order[i]] = count - 1;
  }
  return { distinct: sorted.slice(0, count), places: narrowedCodes(places, count) };
}

/** From how often each of some ascending values occurs. */
export function distributionOf(values: Float64Array, counts: Float64Array): Distribution {
  const atMost = runningSum(counts);
  return { values, atMost, count: atMost.at(-1) ?? 0 };
}

export function shareAtMost({ values, atMost, count }: Distribution, limit: number): number {
  return (atMost[countAtMost(values, limit) - 1] ?? 0) / count;
}

/** Interpolates as R's default (type 7) does. */
export function quantileOf({ values, atMost, count }: Distribution, share: number): number {
  if (count === 0) return NaN;
  const position = (count - 1) * share;
  const [low, high] = [Math.floor(position), Math.ceil(position)].map(
    (rank) => values[countAtMost(atMost, rank)],
  );
  return low + (high - low) * (position % 1);
}

/** The two-sample Kolmogorov–Smirnov distance, and the least value at which it is reached. */
export function twoSampleKs(a: Distribution, b: Distribution): { distance: number; at: number } {
  let [widest, at] = [-1, NaN];
  let [inA, inB] = [0, 0];
  for (let i = 0, j = 0; i < a.values.length || j < b.values.length; ) {
    const nextA = i < a.values.length ? a.values[i] : Infinity;
    const nextB = j < b.values.length ? b.values[j] : Infinity;
    if (nextA <= nextB) inA = a.atMost[i++];
    if (nextB <= nextA) inB = b.atMost[j++];
    // In whole numbers, so that equal gaps are equal.
    const gap = Math.abs(inA * b.count - inB * a.count);
    if (gap <= widest) continue;
    widest = gap;
    at = Math.min(nextA, nextB);
  }
  return { distance: widest / (a.count * b.count), at };
}

/** The distance that two independent samples of one distribution exceed about one time in twenty. */
export function ksCriticalValue(countA: number, countB: number): number {
  return 1.358 * Math.sqrt(1 / countA + 1 / countB);
}
