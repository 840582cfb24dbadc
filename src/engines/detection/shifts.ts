import { pairs } from "d3-array";
import { quantile } from "../../math/statistics";
import type { Seconds } from "../../trace/metrics";
import { changepoints, stretchVariance } from "./changepoints";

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

/** A stretch [from, to) of a class's jobs in which run times stay alike. */
export interface Segment {
  from: number;
  to: number;
  median: Seconds;
}

/** Cuts one class's positive run times, in submission order. A class too short to cut has no segments. */
export function segmentsOf(runtimes: Float64Array, strictness = 1): Segment[] {
  if (runtimes.length < 2 * SHORTEST_SEGMENT) return [];
  const variance = stretchVariance(runtimes.map(Math.log));
  const cuts = changepoints(runtimes.length, {
    // The floors keep a stretch of identical run times from looking infinitely good.
    cost: (from, to) => (to - from) * Math.log(Math.max(variance(from, to), 0.01) + 0.05),
    penalty: strictness * 6 * Math.log(runtimes.length),
    shortest: SHORTEST_SEGMENT,
  });
  return pairs([0, ...cuts, runtimes.length]).map(([from, to]) => ({
    from,
    to,
    median: quantile(runtimes.slice(from, to), 0.5),
  }));
}

/** The sudden, large and sustained changes. */
export function findShifts(segments: Segment[], strictness = 1): Shift[] {
  return pairs(segments).flatMap(([before, { from, to, median }]) => {
    const factor = Math.max(median / before.median, before.median / median);
    const strength = Math.log(factor) * Math.sqrt(Math.min(from - before.from, to - from));
    return factor >= LEAST_FACTOR ** strictness
      ? { from, to, medianBefore: before.median, medianAfter: median, strength }
      : [];
  });
}

const DEVIATIONS = 5;
/** Where run times are nearly equal, their deviation would make an outlier of any other. */
const LEAST_OUTLIER_FACTOR = 10;
/** More extreme jobs than this in a segment are a pattern, such as failing at once, and not outliers. */
const MOST_IN_A_SEGMENT = 2;

/** Finds single jobs whose run time lies far from their segment's median. */
export function findOutliers(runtimes: Float64Array, segments: Segment[], strictness = 1) {
  return segments.flatMap(({ from, to, median }) => {
    const distances = runtimes
      .slice(from, to)
      .map((seconds) => Math.abs(Math.log(seconds / median)));
    const limit =
      strictness *
      Math.max(DEVIATIONS * quantile(distances.slice(), 0.5), Math.log(LEAST_OUTLIER_FACTOR));
    const far = [...distances.keys()].filter((i) => distances[i] > limit);
    const isPattern = far.length > MOST_IN_A_SEGMENT / strictness ** 2;
    return isPattern ? [] : far.map((i) => ({ at: from + i, median, strength: distances[i] }));
  });
}
