import TinyQueue from "tinyqueue";
import type { Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";
import { vagueForecast } from "./log-normal";
import { capped, type Predictor } from "./predictor";

/** The median of the values added so far; NaN before the first. */
export class RunningMedian {
  readonly #lower = new TinyQueue<number>([], (a, b) => b - a);
  readonly #upper = new TinyQueue<number>([], (a, b) => a - b);

  add(value: number): void {
    const [from, to] =
      this.#lower.length > this.#upper.length
        ? [this.#lower, this.#upper]
        : [this.#upper, this.#lower];
    from.push(value);
    to.push(from.pop() ?? value);
  }

  get value(): number {
    const below = this.#lower.peek() ?? NaN;
    const above = this.#upper.peek() ?? NaN;
    return this.#lower.length > this.#upper.length ? below : (below + above) / 2;
  }
}

/** For a job with no request, before any job at all has finished. */
export const FIRST_GUESS = 600;

interface Guesser {
  /** NaN falls back to the median run time so far. */
  guess(job: number): Seconds;
  learn?(job: number, runtime: Seconds): void;
}

function baseline(jobs: Jobs, { guess, learn }: Guesser, needsMedian = false): Predictor {
  const request = jobs.numbers("requestedTime");
  const median =
    needsMedian || request.some((each) => !(each > 0)) ? new RunningMedian() : undefined;
  return {
    forecast(job) {
      const point = capped(guess(job) || median?.value || FIRST_GUESS, request[job]);
      return vagueForecast(point, true);
    },
    learn(job, runtime) {
      median?.add(runtime);
      learn?.(job, runtime);
    },
    forget() {},
  };
}

export function requestOrMedian(jobs: Jobs): Predictor {
  const request = jobs.numbers("requestedTime");
  return baseline(jobs, { guess: (job) => request[job] });
}

export function requested(jobs: Jobs): Predictor {
  jobs.require("requestedTime", "the requested predictor");
  return requestOrMedian(jobs);
}

export const median = (jobs: Jobs) => baseline(jobs, { guess: () => NaN }, true);

/** After Tsafrir, Etsion and Feitelson. Jobs with no user share one history. */
export function lastTwo(jobs: Jobs): Predictor {
  const { codes, texts } = jobs.texts("user");
  const request = jobs.numbers("requestedTime");
  const latest = new Float64Array(texts.length + 1).fill(NaN);
  const previous = latest.slice();
  return baseline(jobs, {
    guess(job) {
      const mean = (latest[codes[job] + 1] + previous[codes[job] + 1]) / 2;
      // Rounding a mean of under a second down would forecast no time at all.
      return Math.floor(mean) || mean || request[job];
    },
    learn(job, runtime) {
      previous[codes[job] + 1] = latest[codes[job] + 1];
      latest[codes[job] + 1] = runtime;
    },
  });
}
