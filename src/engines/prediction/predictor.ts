import type { Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";

/** A distribution of run times. It does not change when its predictor learns more. */
export interface Forecast {
  point: Seconds;
  /** The point comes from a baseline, and may be so biased as to lie outside its own interval. */
  isGuess?: boolean;
  quantile(share: number): Seconds;
  /** The chance of a run time no longer than this. */
  cdf(runtime: Seconds): number;
  /** The log density of the run time's logarithm, if the predictor has a density. */
  logDensity?(runtime: Seconds): number;
  /** What the predictor fell back on, to finish "The forecasts of 12 jobs …". */
  fallback?: string;
}

/**
 * Is called at each job's submission, start and end, in time order. It sees a run time only at the
 * end.
 */
export interface Predictor {
  forecast(job: number, now: Seconds): Forecast;
  start?(job: number, now: Seconds): void;
  learn(job: number, runtime: Seconds, now: Seconds): void;
  /** The job has gone, with nothing to learn from. */
  forget(job: number): void;
}

export interface Settings {
  /** The fields that make a job's class, the broadest first, joined by +. */
  classes: string;
  seed: number;
}

export type MakePredictor = (jobs: Jobs, settings: Settings) => Predictor;

/** Run times are modelled by their logarithms. */
export const logOf = (runtime: Seconds) => Math.log(Math.max(runtime, 1));

/** Caps a run time at the request, if the request is known. */
export const capped = (runtime: Seconds, request: Seconds) =>
  Math.min(runtime, request || Infinity);

/** The value in [from, to] that is nearest to 0.5. */
export const mostCentral = (from: number, to: number) => Math.min(Math.max(0.5, from), to);

/**
 * A run time's percentile in a forecast. At a point mass, which spans a range, it is the most
 * central one.
 */
export function percentileOf({ cdf }: Forecast, runtime: Seconds): number {
  const atMost = cdf(runtime * (1 + 1e-9));
  return atMost <= 0.5 ? atMost : mostCentral(cdf(runtime * (1 - 1e-9)), atMost);
}

/** Removes an entry and returns it. */
export function take<T>(pending: Map<number, T>, job: number): T | undefined {
  const entry = pending.get(job);
  pending.delete(job);
  return entry;
}

/**
 * An entry for each unfinished job. A Map that is added to and deleted from millions of times keeps
 * its old entries alive until the next full garbage collection.
 */
export class Pending<T> {
  /** Slot 0 stays empty, for the jobs with no entry. */
  readonly #entries: (T | undefined)[] = [undefined];
  readonly #free: number[] = [];
  readonly #slotOf: Int32Array;

  constructor(jobs: Jobs) {
    this.#slotOf = new Int32Array(jobs.count);
  }

  get size(): number {
    return this.#entries.length - 1 - this.#free.length;
  }

  get(job: number): T | undefined {
    return this.#entries[this.#slotOf[job]];
  }

  set(job: number, entry: T): void {
    this.#slotOf[job] ||= this.#free.pop() ?? this.#entries.length;
    this.#entries[this.#slotOf[job]] = entry;
  }

  /** Removes an entry and returns it. */
  take(job: number): T | undefined {
    const slot = this.#slotOf[job];
    if (slot === 0) return undefined;
    const entry = this.#entries[slot];
    this.#entries[slot] = undefined;
    this.#slotOf[job] = 0;
    this.#free.push(slot);
    return entry;
  }
}
