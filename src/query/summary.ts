import { hoursOf, type Jobs } from "../trace/jobs";
import { boundedSlowdown, type Seconds } from "../trace/metrics";
import { RESOURCES } from "../trace/resources";
import { aggregate, sumOf, tallyOf } from "./aggregates";
import { quantilesOf } from "./quantiles";
import type { RowSet } from "./row-set";

export type Summary = ReturnType<typeof summarise>;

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

export function summarise(jobs: Jobs, tau: Seconds, rows?: RowSet) {
  const [waits, runtimes, coreHours] = jobs.valuesOf("wait", "runtime", "coreHours");
  const [wait, runtime, usage] = [waits, runtimes, coreHours].map((values) => sumOf(rows, values));
  const gpuTime = jobs.has("gpus")
    ? sumOf(rows, hoursOf(jobs, RESOURCES.gpus))
    : { sum: NaN, count: 0 };
  const [jobsWithSlowdown, slowdown] = slowdowns(rows, jobs, tau);
  const [medianWait, p95Wait] = quantilesOf(rows, waits, 0.5, 0.95);
  const { codes, texts } = jobs.texts("user");
  return {
    jobs: rows?.count ?? jobs.count,
    users: tallyOf(rows, codes, texts.length).filter(Boolean).length,
    coreHours: usage.sum,
    gpuHours: gpuTime.sum,
    meanWait: wait.mean,
    medianWait,
    p95Wait,
    meanRuntime: runtime.mean,
    medianRuntime: quantilesOf(rows, runtimes, 0.5)[0],
    meanBoundedSlowdown: slowdown / jobsWithSlowdown,
    jobsWithWait: wait.count,
    jobsWithRuntime: runtime.count,
    jobsWithCoreHours: usage.count,
    jobsWithGpuHours: gpuTime.count,
    jobsWithSlowdown,
  };
}
