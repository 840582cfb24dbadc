import { HOUR } from "../../../math/calendar";
import type { Seconds } from "../../../trace/metrics";
import { logOf } from "../predictor";
import { type Candidates, candidateArray } from "./candidates";
import type { DescribedCandidates } from "./traits";

/** In choosing the point, an error of this many mean absolute errors cancels an accuracy of 1. */
const WORTH_OF_ACCURACY = 0.7;
/** The learned weights are too sure of long jobs, so errors are judged with this share spread over the standard times. */
const HEDGE = 0.2;

/**
 * How likely a candidate makes a run time: a peak of this width in logarithms, shoulders in
 * proportion to its accuracy, and a floor, so that a run time far from all of them changes nothing.
 */
const LIKELIHOOD = { width: 0.05, shoulders: 0.1, floor: 0.015 };
/** The weight of the absolute error in learning, and the most typical errors that one job can count for. */
const ERROR = { weight: 0.8, most: 5 };

/** Blends accuracy with absolute error, both in choosing a point forecast and in judging candidates afterwards. */
export class Objective {
  #totalError: Seconds = HOUR;
  #jobs = 1;
  readonly #accuracies = candidateArray();
  readonly #errors = candidateArray();
  readonly #hedged = candidateArray();
  readonly #rewards = candidateArray();

  get #meanError(): Seconds {
    return this.#totalError / this.#jobs;
  }

  record(forecast: Seconds, runtime: Seconds): void {
    this.#totalError += Math.abs(forecast - runtime);
    this.#jobs++;
  }

  /** The candidate with the best expected accuracy, less a penalty for its expected absolute error. */
  choose(candidates: DescribedCandidates, weights: Float64Array): Seconds {
    const { count, runtimes } = candidates;
    const accuracies = this.#accuracies;
    const errors = this.#errors;
    candidates.hedge(weights, HEDGE, 0, this.#hedged);
    candidates.expectAccuracies(weights, accuracies);
    candidates.expectErrors(this.#hedged, errors);
    const penalty = 1 / (WORTH_OF_ACCURACY * this.#meanError);
    let best = 0;
    for (let i = 1; i < count; i++)
      if (accuracies[i] - accuracies[best] > penalty * (errors[i] - errors[best])) best = i;
    return runtimes[best];
  }

  /**
   * The slope, in each candidate's weight, of the sum of three scores of the distribution: the
   * log-likelihood, and the kernel scores of accuracy and of absolute error (the CRPS). Under the last
   * two, a candidate gains by having been a better forecast than the weights expected.
   */
  rewards(candidates: Candidates, weights: Float64Array, runtime: Seconds): Float64Array {
    const { count, runtimes, logs } = candidates;
    const accuracies = this.#accuracies;
    const errors = this.#errors;
    const rewards = this.#rewards;
    const { width, shoulders, floor } = LIKELIHOOD;
    candidates.expectAccuracies(weights, accuracies);
    candidates.expectErrors(weights, errors);
    const logRuntime = logOf(runtime);
    let likelihood = 0;
    let error = 0;
    for (let i = 0; i < count; i++) {
      const accuracy = runtimes[i] < runtime ? runtimes[i] / runtime : runtime / runtimes[i];
      const widths = Math.abs(logs[i] - logRuntime) / width;
      rewards[i] = (widths < 10 ? Math.exp(-widths) : 0) + shoulders * accuracy + floor;
      likelihood += weights[i] * rewards[i];
      error += weights[i] * Math.abs(runtimes[i] - runtime);
      accuracies[i] = accuracy - accuracies[i];
    }
    // Counting this job's own error keeps a very long job from undoing what the others taught.
    const typicalError = (this.#meanError + error) / 2;
    for (let i = 0; i < count; i++) {
      const saved = (errors[i] - Math.abs(runtimes[i] - runtime)) / typicalError;
      const limited = Math.max(-ERROR.most, Math.min(ERROR.most, saved));
      rewards[i] = rewards[i] / likelihood + accuracies[i] + ERROR.weight * limited;
    }
    return rewards;
  }
}
