import { DAY } from "../../math/calendar";
import { indicesWhere } from "../../math/order";
import { knownValues, quantile, totals } from "../../math/statistics";

const TIMES_THE_P99_GAP = 10;

/** Long stretches with no submission, each given by the job after it. */
export function findGaps(submit: Float64Array, strictness = 1) {
  const lengths = submit.map((time, job) => time - submit[job - 1]);
  const p99Gap = Math.max(1, quantile(knownValues(lengths), 0.99));
  const least = strictness * Math.max(DAY, TIMES_THE_P99_GAP * p99Gap);
  const { mean } = totals(lengths);
  return Array.from(
    indicesWhere(lengths.length, (job) => lengths[job] > least),
    (row) => ({
      row,
      length: lengths[row],
      // Weighted by the number of jobs that would have arrived at the mean rate.
      strength: Math.log(lengths[row] / p99Gap) * Math.sqrt(lengths[row] / mean),
    }),
  );
}
