import type { Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";

/** A distribution of run times. It does not change when its predictor learns more. */
export interface Forecast {
  point: Seconds;
  /** The point is a baseline's, and may be so biased as to lie outside its own interval. */
  isGuess?: boolean;
  quantile(share: number): Seconds;
  /** The chance of a run time no longer than this. */
  cdf(runtime: Seconds): number;
  /** Of the run time's logarithm, where the predictor has a density. */
  logDensity?(runtime: Seconds): number;
  /** What the predictor fell back on, to finish "The forecasts of 12 jobs …". */
  fallback?: string;
}

/** Hears of each job's submission, start and end as they happen, and sees a run time only then. */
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

/** A request may be unknown. */
export const capped = (runtime: Seconds, request: Seconds) =>
  Math.min(runtime, request || Infinity);

/** Of the shares from one to another, the nearest to a half. */
export const mostCentral = (from: number, to: number) => Math.min(Math.max(0.5, from), to);

/** A run time that the forecast names exactly spans several percentiles. This is the most central of them. */
export function percentileOf({ cdf }: Forecast, runtime: Seconds): number {
  const atMost = cdf(runtime * (1 + 1e-9));
  return atMost <= 0.5 ? atMost : mostCentral(cdf(runtime * (1 - 1e-9)), atMost);
}

/** Removes an entry and gives it. */
export function take<T>(pending: Map<number, T>, job: number): T | undefined {
  const entry = pending.get(job);
  pending.delete(job);
  return entry;
}
