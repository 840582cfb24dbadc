import { randomLcg } from "d3-random";
import { countAtMost } from "./order";

/** Draws uniformly from [0, 1). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  // Neighbouring seeds give an LCG nearly equal first draws, so spread them out first.
  return randomLcg((Math.imul(seed + 1, 0x9e3779b1) >>> 0) / 2 ** 32);
}

/** Draws an index with a chance proportional to its weight, given the weights' running sum. */
export function drawIndex(runningSum: Float64Array, random: Random): number {
  const target = random() * runningSum[runningSum.length - 1];
  return Math.min(countAtMost(runningSum, target), runningSum.length - 1);
}
