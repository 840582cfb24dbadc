import type { Numbers } from "../math/numbers";
export type Seconds = number;

export const DEFAULT_TAU: Seconds = 10;

/** Floors short jobs at `tau`, so that a one-second job does not dominate the mean. */
export function boundedSlowdown(wait: Seconds, runtime: Seconds, tau: Seconds): number {
  return Math.max(1, (wait + runtime) / Math.max(runtime, tau));
}

export function boundedSlowdowns(wait: Numbers, runtime: Numbers, tau: Seconds): Float64Array {
  const slowdowns = new Float64Array(wait.length);
  for (let job = 0; job < wait.length; job++)
    slowdowns[job] = boundedSlowdown(wait[job], runtime[job], tau);
  return slowdowns;
}

export function coreHours(runtime: Seconds, processors: number): number {
  return (runtime * processors) / 3600;
}

/** Unknown for a job that held its processors for no time. */
export function cpuEfficiency(cpuTime: Seconds, processors: number, runtime: Seconds): number {
  return processors * runtime > 0 ? cpuTime / (processors * runtime) : NaN;
}

/** The peak over the request. */
export function memoryEfficiency(memory: number, requestedMemory: number): number {
  return requestedMemory > 0 ? memory / requestedMemory : NaN;
}

/** 1 for a perfect forecast, and 0.5 for one that is half or double the truth. */
export function forecastAccuracy(forecast: Seconds, actual: Seconds): number {
  return Math.min(forecast, actual) / Math.max(forecast, actual);
}
