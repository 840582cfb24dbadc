import { changepoints, stretchVariance } from "../../math/changepoints";
import { quantile } from "../../math/statistics";
import type { Seconds } from "../../trace/metrics";

const SHORTEST_SEGMENT = 15;
const LEAST_FACTOR = 2;

export interface Shift {
  /** The segment after the shift is [from, to). */
  from: number;
  to: number;
  medianBefore: Seconds;
  medianAfter: Seconds;
  strength: number;
}

/** Sudden, large and sustained changes in one class's positive run times, in submission order. */
export function findShifts(runtimes: Float64Array): Shift[] {
  if (runtimes.length < 2 * SHORTEST_SEGMENT) return [];
  const variance = stretchVariance(runtimes.map(Math.log));
  const cuts = changepoints(runtimes.length, {
    // The floors keep a stretch of identical run times from looking infinitely good.
    cost: (from, to) => (to - from) * Math.log(Math.max(variance(from, to), 0.01) + 0.05),
    penalty: 6 * Math.log(runtimes.length),
    shortest: SHORTEST_SEGMENT,
  });
  const bounds = [0, ...cuts, runtimes.length];
  const medians = bounds.slice(1).map((to, i) => quantile(runtimes.slice(bounds[i], to), 0.5));
  return cuts.flatMap((from, i) => {
    const [medianBefore, medianAfter, to] = [medians[i], medians[i + 1], bounds[i + 2]];
    const factor = Math.max(medianAfter / medianBefore, medianBefore / medianAfter);
    const strength = Math.log(factor) * Math.sqrt(Math.min(from - bounds[i], to - from));
    return factor >= LEAST_FACTOR ? [{ from, to, medianBefore, medianAfter, strength }] : [];
  });
}
