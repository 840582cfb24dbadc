import { bisectLeft } from "d3-array";
import jStat from "jstat";
import type { Autoregression } from "../../math/autoregression";
import { iterate } from "./forecaster";

// After Dinda. Times are in steps, and a load is the competing runnable tasks for each core.

/** A forecast, with the errors that its model implies. */
export interface Outlook {
  path: Float64Array;
  /** The standard deviation of each step's error. */
  deviations: Float64Array;
  /** The variance of the error in the mean up to each step. It includes the covariances between steps. */
  meanVariances: Float64Array;
  /** An upper limit on the values, such as 100%. */
  ceiling?: number;
}

export function outlookOf(
  model: Autoregression,
  past: Float64Array,
  steps: number,
  ceiling = Infinity,
): Outlook {
  const response = iterate({ ...model, mean: 0 }, Float64Array.of(1), steps);
  const [deviations, meanVariances] = [0, 1].map(() => new Float64Array(steps));
  let [squares, sum, squaredSums] = [0, 0, 0];
  for (let i = 0; i < steps; i++) {
    const psi = i === 0 ? 1 : response[i - 1];
    squares += psi ** 2;
    sum += psi;
    squaredSums += sum ** 2;
    deviations[i] = Math.sqrt(model.variance * squares);
    meanVariances[i] = (model.variance * squaredSums) / (i + 1) ** 2;
  }
  const path = pathOf(model, past, steps).map((value) => Math.min(value, ceiling));
  return { path, deviations, meanVariances, ceiling };
}

export const pathOf = (model: Autoregression, past: Float64Array, steps: number) =>
  iterate(model, past, steps).map((value) => Math.max(0, value));

/** The z-score of a two-sided normal interval with this confidence. */
export const zScoreOf = (confidence: number) => jStat.normal.inv((1 + confidence) / 2, 0, 1);

/**
 * Returns a function from work to running time, with the load `reach` standard deviations above its
 * forecast. Beyond the forecast, the mean load is assumed. `discount` is the time over which a
 * newly woken process loses its priority boost.
 */
export function runningTimeFunction(
  { path, meanVariances, ceiling = Infinity }: Outlook,
  reach = 0,
  discount = 0,
) {
  const [available, most] = [0, 1].map(() => new Float64Array(path.length + 1));
  let [sum, load] = [0, 0];
  for (let i = 1; i <= path.length; i++) {
    sum += discount > 0 ? path[i - 1] * (1 - Math.exp(-i / discount)) : path[i - 1];
    load = Math.min(Math.max(0, sum / i + reach * Math.sqrt(meanVariances[i - 1])), ceiling);
    available[i] = i / (1 + load);
    most[i] = Math.max(most[i - 1], available[i]);
  }
  return (work: number) => {
    const i = Math.max(1, bisectLeft(most, work));
    if (i > path.length) return work * (1 + load);
    return i - (available[i] - work) / (available[i] - available[i - 1]);
  };
}

/** When a task that takes `work` alone will end, with an interval. */
export function runningTime(outlook: Outlook, work: number, confidence: number, discount = 0) {
  const endAt = (reach: number) => runningTimeFunction(outlook, reach, discount)(work);
  const reach = zScoreOf(confidence);
  return { expected: endAt(0), low: endAt(-reach), high: endAt(reach) };
}

/** How long the task takes under these loads; NaN if they end first. */
export function replay(loads: Float64Array, work: number): number {
  let left = work;
  for (let i = 0; i < loads.length; i++) {
    const supplied = 1 / (1 + loads[i]);
    if (supplied >= left) return i + left / supplied;
    left -= supplied;
  }
  return NaN;
}

/** A level that no step of the outlook passes, with this confidence, by Bonferroni's inequality. */
export function peakBound(
  { path, deviations, ceiling = Infinity }: Outlook,
  confidence: number,
): number {
  const reach = jStat.normal.inv(1 - (1 - confidence) / path.length, 0, 1);
  const bound = path.reduce((peak, value, i) => Math.max(peak, value + reach * deviations[i]), 0);
  return Math.min(bound, ceiling);
}
