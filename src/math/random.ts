import { randomExponential, randomLcg, randomLogNormal, randomNormal } from "d3-random";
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

// JavaScript engines differ in the last digit of exp and log, and a simulation can blow that up into
// another schedule. Rounded to single precision, a draw is the same in all of them.

const portable = (draw: () => number) => () => Math.fround(draw());

export const normalDraws = (random: Random, mean = 0, deviation = 1) =>
  portable(randomNormal.source(random)(mean, deviation));

/** `mean` and `deviation` are those of the logarithm. */
export const logNormalDraws = (random: Random, mean: number, deviation: number) =>
  portable(randomLogNormal.source(random)(mean, deviation));

export const exponentialDraws = (random: Random, rate = 1) =>
  portable(randomExponential.source(random)(rate));

export const portableExp = (power: number) => Math.fround(Math.exp(power));
