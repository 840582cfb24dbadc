import { countAtMost } from "../../../math/order";
import type { Seconds } from "../../../trace/metrics";
import type { Forecast } from "../predictor";
import type { CandidateTable } from "./candidates";

/**
 * The candidate that maximises expected accuracy under one set of weights, minus expected absolute
 * error under another. An error of `worth` seconds cancels an accuracy of 1.
 */
export function bestCandidate(
  { count, runtimes, order }: CandidateTable,
  forAccuracy: Float64Array,
  forError: Float64Array,
  worth: Seconds,
): Seconds {
  let [shorter, longer, weightBelow, balance] = [0, 0, 0, 0];
  for (let i = 0; i < count; i++) longer += forAccuracy[i] / runtimes[i];
  let [best, bestScore] = [NaN, -Infinity];
  for (let place = 0; place < count; place++) {
    const i = order[place];
    const candidate = runtimes[i];
    shorter += forAccuracy[i] * candidate;
    longer -= forAccuracy[i] / candidate;
    weightBelow += forError[i];
    balance -= 2 * forError[i] * candidate;
    // The error omits a term that is the same for every candidate.
    const error = candidate * (2 * weightBelow - 1) + balance;
    const score = shorter / candidate + longer * candidate - error / worth;
    if (score <= bestScore) continue;
    best = candidate;
    bestScore = score;
  }
  return best;
}

/** The weighted candidates as a distribution. The point is their median. */
export function distributionOf(
  { count, runtimes, order }: CandidateTable,
  weights: Float64Array,
): Forecast {
  const sorted = new Array<Seconds>(count);
  const shares = new Array<number>(count);
  for (let place = 0, sum = 0; place < count; place++) {
    sorted[place] = runtimes[order[place]];
    sum += weights[order[place]];
    shares[place] = sum;
  }
  const quantile = (share: number) => sorted[Math.min(countAtMost(shares, share), count - 1)];
  return {
    point: quantile(0.5),
    quantile,
    cdf: (runtime) => shares[countAtMost(sorted, runtime) - 1] ?? 0,
  };
}
