export type Seconds = number;

export const DEFAULT_TAU: Seconds = 10;

/** Floors short jobs at `tau`, so that a one-second job does not dominate the mean. */
export function boundedSlowdown(wait: Seconds, runtime: Seconds, tau: Seconds): number {
  return Math.max(1, (wait + runtime) / Math.max(runtime, tau));
}

export function boundedSlowdowns(wait: Float64Array, runtime: Float64Array, tau: Seconds) {
  return wait.map((waited, job) => boundedSlowdown(waited, runtime[job], tau));
}

export function coreHours(runtime: Seconds, processors: number): number {
  return (runtime * processors) / 3600;
}

/** 1 for a perfect forecast, and 0.5 for one that is half or double the truth. */
export function forecastAccuracy(forecast: Seconds, actual: Seconds): number {
  return Math.min(forecast, actual) / Math.max(forecast, actual);
}
