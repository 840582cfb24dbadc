import { countAtMost } from "../../../math/order";
import type { Seconds } from "../../../trace/metrics";
import type { Forecast } from "../predictor";

export const MOST_CANDIDATES = 128;
export const LOG_OF_RANK = Float64Array.from({ length: MOST_CANDIDATES }, (_, i) =>
  Math.log(i + 1),
);

/** An array with room for one number per candidate. */
export const candidateArray = () => new Float64Array(MOST_CANDIDATES);

/** The run times that one job might have. They are reused for other jobs, since allocation would dominate. */
export class Candidates {
  count = 0;
  readonly runtimes = candidateArray();
  readonly logs = candidateArray();
  /** Indices from the shortest candidate to the longest, once sorted. */
  readonly order = new Int32Array(MOST_CANDIDATES);

  /** Keeps the run time between a second and the request, and returns its index. */
  add(runtime: Seconds, logRuntime: number, request: Seconds, logRequest: number): number {
    const atLeast = runtime > 1 ? runtime : 1;
    const isCapped = atLeast > request;
    this.runtimes[this.count] = isCapped ? request : atLeast;
    this.logs[this.count] = isCapped ? logRequest : Math.max(logRuntime, 0);
    return this.count++;
  }

  /** A plain sort of keys is far quicker than a comparator. */
  sort(): void {
    const { count, logs, order } = this;
    for (let i = 0; i < count; i++) order[i] = Math.floor(logs[i] * 2 ** 19) * MOST_CANDIDATES + i;
    order.subarray(0, count).sort();
    for (let i = 0; i < count; i++) order[i] &= MOST_CANDIDATES - 1;
  }

  /** Writes the accuracy to expect of each candidate as a forecast. The weights sum to 1. */
  expectAccuracies(weights: Float64Array, accuracies: Float64Array): void {
    const { count, runtimes, order } = this;
    let shorter = 0;
    let longer = 0;
    for (let i = 0; i < count; i++) longer += weights[i] / runtimes[i];
    for (let place = 0; place < count; place++) {
      const i = order[place];
      shorter += weights[i] * runtimes[i];
      longer -= weights[i] / runtimes[i];
      accuracies[i] = shorter / runtimes[i] + longer * runtimes[i];
    }
  }

  /** Likewise for the absolute error. */
  expectErrors(weights: Float64Array, errors: Float64Array): void {
    const { count, runtimes, order } = this;
    let weightBelow = 0;
    let balance = 0;
    for (let i = 0; i < count; i++) balance += weights[i] * runtimes[i];
    for (let place = 0; place < count; place++) {
      const i = order[place];
      weightBelow += weights[i];
      balance -= 2 * weights[i] * runtimes[i];
      errors[i] = runtimes[i] * (2 * weightBelow - 1) + balance;
    }
  }

  /** The point is the weighted median. */
  distribution(weights: Float64Array): Forecast {
    const { count, runtimes, order } = this;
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
}

/** Turns the first `count` scores into weights that sum to 1, in place. */
export function softmax(scores: Float64Array, count: number): void {
  let largest = -Infinity;
  for (let i = 0; i < count; i++) if (scores[i] > largest) largest = scores[i];
  let total = 0;
  for (let i = 0; i < count; i++) {
    scores[i] = Math.exp(scores[i] - largest);
    total += scores[i];
  }
  for (let i = 0; i < count; i++) scores[i] /= total;
}
