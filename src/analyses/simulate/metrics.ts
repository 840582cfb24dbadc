import { mean } from "d3-array";
import type { Schedule } from "../../engines/scheduling/schedule";
import { cached } from "../../math/cache";
import { jainIndex, knownValues } from "../../math/statistics";
import { sumOf, sumsBy } from "../../query/aggregates";
import { quantilesOf } from "../../query/quantiles";
import { type RowSet, rowSetOf, within } from "../../query/row-set";

export const punctualJobs = cached((tardiness: Float64Array) => {
  const isPunctual = new Uint8Array(tardiness.length);
  for (let job = 0; job < tardiness.length; job++) isPunctual[job] = +(tardiness[job] === 0);
  return rowSetOf(isPunctual);
});

/** A schedule's metrics over some of its jobs, or all. Utilisation is always the whole schedule's. */
export function metricsOf(schedule: Schedule, rows?: RowSet) {
  const { wait, slowdown, tardiness, passed, utilisation, processors, user, users } = schedule;
  const { count, mean: meanWait } = sumOf(rows, wait);
  const [medianWait, p95Wait, maxWait] = quantilesOf(rows, wait, 0.5, 0.95, 1);
  const usersSlowdowns = Float64Array.from(
    sumsBy(rows, user, users, slowdown),
    (each) => each.mean,
  );
  return {
    jobs: count,
    meanWait,
    medianWait,
    p95Wait,
    maxWait,
    meanBoundedSlowdown: sumOf(rows, slowdown).mean,
    p95BoundedSlowdown: quantilesOf(rows, slowdown, 0.95)[0],
    utilisation,
    backfilled: sumOf(rows, passed).mean,
    fairness: jainIndex(knownValues(usersSlowdowns)),
    deadlinesMet: within(rows, punctualJobs(tardiness)).count / count,
    processors,
  };
}

export type Metrics = ReturnType<typeof metricsOf>;

/** Each metric's mean over some replays of the same jobs. */
export function meanMetrics(replays: Schedule[], rows?: RowSet): Metrics {
  const all = replays.map((schedule) => metricsOf(schedule, rows));
  const names = Object.keys(all[0]) as (keyof Metrics)[];
  const means = names.map((name) => [name, mean(all, (each) => each[name]) ?? NaN]);
  return Object.fromEntries(means);
}
