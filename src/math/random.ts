import { randomLcg } from "d3-random";
import { countAtMost } from "./order";

/** Draws uniformly from [0, 1). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  // Neighbouring seeds give an LCG nearly equal first draws, so spread them out first.
  return randomLcg((Math.imul(seed + 1, 0x9e3779b1) >>> 0) / 2 ** 32);
}

export function runningSum(weights: Float64Array): Float64Array {
  const sums = weights.slice();
  for (let i = 1; i < sums.length; i++) sums[i] += sums[i - 1];
  return sums;
}

/** Draws an index with a chance proportional to its weight, given the weights' running sum. */
export function drawIndex(sums: Float64Array, random: Random): number {
  return Math.min(countAtMost(sums, random() * sums[sums.length - 1]), sums.length - 1);
}
