import { randomExponential, randomLogNormal, randomNormal } from "d3-random";
import type { Random } from "./random";

// JavaScript engines differ in the last digit of exp and log, and a simulation can blow that up into
// another schedule. Rounded to single precision, a draw is the same in all of them.

const portable = (draw: () => number) => () => Math.fround(draw());

export const normalDraws = (random: Random, mean = 0, deviation = 1) =>
  portable(randomNormal.source(random)(mean, deviation));

/** Of the logarithm. */
export const logNormalDraws = (random: Random, mean: number, deviation: number) =>
  portable(randomLogNormal.source(random)(mean, deviation));

export const exponentialDraws = (random: Random, rate = 1) =>
  portable(randomExponential.source(random)(rate));

export const portableExp = (power: number) => Math.fround(Math.exp(power));
