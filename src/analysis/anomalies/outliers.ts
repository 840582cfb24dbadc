import { quantile } from "../../math/statistics";
import type { Segment } from "./shifts";

const DEVIATIONS = 5;
/** Where run times are nearly equal, their deviation would make an outlier of any other. */
const LEAST_FACTOR = 10;
/** Jobs that depart in numbers are a habit, such as failing at once, and no outliers. */
const MOST_IN_A_SEGMENT = 2;

/** The places of single jobs whose run time lies far from their own segment's median. */
export function findOutliers(runtimes: Float64Array, segments: Segment[], strictness = 1) {
  return segments.flatMap(({ from, to, median }) => {
    const distances = runtimes
      .slice(from, to)
      .map((seconds) => Math.abs(Math.log(seconds / median)));
    const limit =
      strictness * Math.max(DEVIATIONS * quantile(distances.slice(), 0.5), Math.log(LEAST_FACTOR));
    const far = [...distances.keys()].filter((i) => distances[i] > limit);
    const isHabit = far.length > MOST_IN_A_SEGMENT / strictness ** 2;
    return isHabit ? [] : far.map((i) => ({ at: from + i, median, strength: distances[i] }));
  });
}
