import { SortedWindow } from "./recent";

const DIFFERENCES = 100;
const MIN_NOISE = 0.05;
/** The median absolute difference of two independent standard normal values. */
const MEDIAN_DIFFERENCE = 0.954;

export interface DetectorConstants {
  fast: number;
  slow: number;
  /** In deviations of the smoothers' difference. */
  threshold: number;
  runLength: number;
  warmUp: number;
}

export const DEFAULT_CONSTANTS: DetectorConstants = {
  fast: 0.85,
  slow: 0.25,
  threshold: 2,
  runLength: 3,
  warmUp: 20,
};

/** The variance of the smoothers' difference, on independent noise of variance 1. */
export function differenceVariance({ fast: a, slow: b }: DetectorConstants): number {
  return a / (2 - a) + b / (2 - b) - (2 * a * b) / (a + b - a * b);
}

/**
 * Raises an alarm when a fast and a slow smoother differ for several consecutive values. After
 * Lazarević and Sacks.
 */
export class TwoSmoothers {
  latest = NaN;
  fast = NaN;
  slow = NaN;
  /** Fast minus slow, before any alarm resets them. */
  difference = 0;
  /** What the difference had to exceed. There is none during the warm-up. */
  limit = NaN;
  readonly #constants: DetectorConstants;
  readonly #steps = new SortedWindow(DIFFERENCES);
  #seen = 0;
  #run?: { sign: number; length: number; sum: number; fast: number; slow: number };

  constructor(constants: DetectorConstants) {
    this.#constants = constants;
  }

  /** Whether it raises an alarm. */
  add(y: number): boolean {
    const { threshold, runLength, warmUp } = this.#constants;
    if (this.#seen === 0) this.fast = this.slow = y;
    else this.#steps.add(Math.abs(y - this.latest));
    this.latest = y;
    const noise = Math.max(MIN_NOISE, this.#steps.median / MEDIAN_DIFFERENCE);
    if (++this.#seen > warmUp)
      this.limit = threshold * noise * Math.sqrt(differenceVariance(this.#constants));

    let before = { fast: this.fast, slow: this.slow };
    let sign = this.#smooth(before, y);
    if (this.#run && sign !== this.#run.sign) {
      // The run was only a spike, which the smoothers forget.
      before = { fast: this.#run.fast, slow: this.#run.slow };
      this.#run = undefined;
      sign = this.#smooth(before, y);
    }
    if (sign === 0) return false;
    this.#run ??= { sign, length: 0, sum: 0, ...before };
    this.#run.sum += y;
    if (++this.#run.length < runLength) return false;
    this.fast = this.slow = this.#run.sum / runLength;
    this.#run = undefined;
    return true;
  }

  /** Gives the sign of the difference if that exceeds the limit, and otherwise 0. */
  #smooth({ fast, slow }: { fast: number; slow: number }, y: number): number {
    this.fast = fast + this.#constants.fast * (y - fast);
    this.slow = slow + this.#constants.slow * (y - slow);
    this.difference = this.fast - this.slow;
    return Math.abs(this.difference) > this.limit ? Math.sign(this.difference) : 0;
  }
}
