const DIFFERENCES = 100;
const MIN_NOISE = 0.05;
/** The share of an alarm's rise in the limit that is left after each further value. */
const CAUTION_KEPT = 0.98;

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
 * Lazarević and Sacks. The limit tunes itself: it follows the noise, and rises for a while after
 * each alarm, so that values which keep changing do not keep raising alarms.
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
  readonly #squaredSteps: number[] = [];
  #seen = 0;
  /** Grows by 1 with each alarm, and fades. */
  #caution = 0;
  #run?: { sign: number; length: number; sum: number; fast: number; slow: number };

  constructor(constants: DetectorConstants) {
    this.#constants = constants;
  }

  /** Whether it raises an alarm. */
  add(y: number): boolean {
    const { threshold, runLength, warmUp } = this.#constants;
    if (this.#seen === 0) this.fast = this.slow = y;
    else this.#squaredSteps[(this.#seen - 1) % DIFFERENCES] = (y - this.latest) ** 2;
    this.latest = y;
    if (++this.#seen > warmUp) this.limit = (1 + this.#caution) * threshold * this.#deviation();
    this.#caution *= CAUTION_KEPT;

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
    this.#caution++;
    return true;
  }

  /**
   * The deviation of the smoothers' difference. It comes from the mean squared step, because the
   * median step is near 0 for values that often jump between levels, and makes every jump an alarm.
   */
  #deviation(): number {
    const steps = this.#squaredSteps;
    let sum = 0;
    for (let i = 0; i < steps.length; i++) sum += steps[i];
    const noise = Math.max(MIN_NOISE, Math.sqrt(sum / steps.length / 2));
    return noise * Math.sqrt(differenceVariance(this.#constants));
  }

  /** Gives the sign of the difference if that exceeds the limit, and otherwise 0. */
  #smooth({ fast, slow }: { fast: number; slow: number }, y: number): number {
    this.fast = fast + this.#constants.fast * (y - fast);
    this.slow = slow + this.#constants.slow * (y - slow);
    this.difference = this.fast - this.slow;
    return Math.abs(this.difference) > this.limit ? Math.sign(this.difference) : 0;
  }
}
