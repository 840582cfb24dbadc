import { hoursOf, type Jobs } from "../trace/jobs";
import { boundedSlowdown, type Seconds } from "../trace/metrics";
import { RESOURCES } from "../trace/resources";
import { aggregate, sumOf, tallyOf } from "./aggregates";
import { quantilesBy } from "./quantiles";
import type { RowSet } from "./row-set";

export type Summary = ReturnType<typeof summarise>;
export type Headlines = ReturnType<typeof headlinesOf>;

/** Their count and their sum. */
const slowdowns = aggregate((jobs: Jobs, tau: Seconds) => {
  const [wait, runtime] = jobs.valuesOf("wait", "runtime");
  return {
    length: jobs.count,
    size: 2,
    add(rows, totals) {
      let count = totals[0];
      let sum = totals[1];
      for (let i = 0; i < rows.length; i++) {
        const slowdown = boundedSlowdown(wait[rows[i]], runtime[rows[i]], tau);
        if (Number.isNaN(slowdown)) continue;
        count++;
        sum += slowdown;
      }
      totals[0] = count;
      totals[1] = sum;
    },
  };
});

/** What follows a brush. The counts of known times come with the quantiles, which saves two passes. */
export function headlinesOf(jobs: Jobs, tau: Seconds, rows?: RowSet) {
  const [waits, runtimes] = jobs.valuesOf("wait", "runtime");
  const [jobsWithSlowdown, slowdown] = slowdowns(rows, jobs, tau);
  const [wait] = quantilesBy(rows, waits, [0.5, 0.95], undefined, 1);
  const [runtime] = quantilesBy(rows, runtimes, [0.5], undefined, 1);
  const { codes, texts } = jobs.texts("user");
  return {
    jobs: rows?.count ?? jobs.count,
    users: tallyOf(rows, codes, texts.length).filter(Boolean).length,
    medianWait: wait.quantiles[0],
    p95Wait: wait.quantiles[1],
    medianRuntime: runtime.quantiles[0],
    meanBoundedSlowdown: slowdown / jobsWithSlowdown,
    jobsWithWait: wait.count,
    jobsWithRuntime: runtime.count,
    jobsWithSlowdown,
  };
}

export function summarise(jobs: Jobs, tau: Seconds, rows?: RowSet) {
  const [wait, runtime, usage] = jobs
    .valuesOf("wait", "runtime", "coreHours")
    .map((values) => sumOf(rows, values));
  const gpuTime = jobs.has("gpus")
    ? sumOf(rows, hoursOf(jobs, RESOURCES.gpus))
    : { sum: NaN, count: 0 };
  const headlines = headlinesOf(jobs, tau, rows);
  return {
    jobs: headlines.jobs,
    users: headlines.users,
    coreHours: usage.sum,
    gpuHours: gpuTime.sum,
    meanWait: wait.mean,
    medianWait: headlines.medianWait,
    p95Wait: headlines.p95Wait,
    meanRuntime: runtime.mean,
    medianRuntime: headlines.medianRuntime,
    meanBoundedSlowdown: headlines.meanBoundedSlowdown,
    jobsWithWait: wait.count,
    jobsWithRuntime: runtime.count,
    jobsWithCoreHours: usage.count,
    jobsWithGpuHours: gpuTime.count,
    jobsWithSlowdown: headlines.jobsWithSlowdown,
  };
}
