import { pairs } from "d3-array";
import { DAY, MINUTE } from "../../math/calendar";
import { totals } from "../../math/statistics";
import { segmentsOf } from "./shifts";
import { periodsOf } from "./surges";

const SHORTEST_DAYS = 7;
const LEAST_FACTOR = 3;
/** Added to each wait, so that a rise from seconds to a few minutes does not count. */
const FLOOR = 5 * MINUTE;

/** Weeks or more in which both the typical day's wait and the mean wait are far above those before. */
export function findWaitRises(submit: Float64Array, wait: Float64Array, strictness = 1) {
  const meanOf = (from: number, to: number) => totals(wait.subarray(from, to)).mean;
  const days = periodsOf(submit, DAY).filter(({ from, to }) => meanOf(from, to) >= 0);
  if (days.length < 2 * SHORTEST_DAYS) return [];
  const daily = Float64Array.from(days, ({ from, to }) => FLOOR + meanOf(from, to));
  const levels = segmentsOf(daily, SHORTEST_DAYS, strictness).map((segment) => {
    const [from, to] = [days[segment.from].from, days[segment.to - 1].to];
    return { from, to, typical: segment.median, mean: meanOf(from, to) };
  });
  const least = LEAST_FACTOR ** strictness;
  return pairs(levels).flatMap(([before, { from, to, typical, mean }]) =>
    typical >= least * before.typical && FLOOR + mean >= least * (FLOOR + before.mean)
      ? { from, to, meanBefore: before.mean, meanAfter: mean }
      : [],
  );
}
