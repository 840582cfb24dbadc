import { tally } from "../math/bins";
import type { Codes } from "../math/numbers";
import { knownQuantiles, totals } from "../math/statistics";
import { gpuHoursOf, type Jobs, versionOf } from "../trace/jobs";
import { boundedSlowdowns, type Seconds } from "../trace/metrics";
import type { RowSet } from "./row-set";

/** The count or total weight in each bin, of `rowSet` or all jobs. Do not modify the result. */
export function tallyOf(
  jobs: Jobs,
  rowSet: RowSet | undefined,
  bins: Codes,
  binCount: number,
  weights?: Float64Array,
): Float64Array {
  if (rowSet) return rowSet.tally(bins, binCount, weights);
  const ofAll = () => tally(bins, binCount, undefined, weights);
  return weights
    ? jobs.memo(bins, "weights", ofAll, versionOf(weights))
    : jobs.memo(bins, "counts", ofAll);
}

export type Summary = ReturnType<typeof summarise>;

export function summarise(jobs: Jobs, tau: Seconds, rowSet?: RowSet) {
  const slowdowns = jobs.memo(
    jobs,
    "slowdowns",
    () => boundedSlowdowns(jobs.numbers("wait"), jobs.numbers("runtime"), tau),
    String(tau),
  );
  const [waits, runtimes] = [jobs.numbers("wait"), jobs.numbers("runtime")];
  const [wait, runtime, usage, slowdown] = [
    waits,
    runtimes,
    jobs.numbers("coreHours"),
    slowdowns,
  ].map((values) => rowSet?.sum(values) ?? totals(values));
  const gpuTime = jobs.has("gpus")
    ? (rowSet?.sum(gpuHoursOf(jobs)) ?? totals(gpuHoursOf(jobs)))
    : { sum: NaN, count: 0 };
  const quantiles = (values: Float64Array, ...shares: number[]) =>
    rowSet?.quantiles(values, shares) ?? knownQuantiles(values, shares);
  const [medianWait, p95Wait] = quantiles(waits, 0.5, 0.95);
  const { codes, texts } = jobs.texts("user");
  return {
    jobs: rowSet?.count ?? jobs.count,
    users: tallyOf(jobs, rowSet, codes, texts.length).filter(Boolean).length,
    coreHours: usage.sum,
    gpuHours: gpuTime.sum,
    meanWait: wait.sum / wait.count,
    medianWait,
    p95Wait,
    meanRuntime: runtime.sum / runtime.count,
    medianRuntime: quantiles(runtimes, 0.5)[0],
    meanBoundedSlowdown: slowdown.sum / slowdown.count,
    jobsWithWait: wait.count,
    jobsWithRuntime: runtime.count,
    jobsWithCoreHours: usage.count,
    jobsWithGpuHours: gpuTime.count,
    jobsWithSlowdown: slowdown.count,
  };
}
