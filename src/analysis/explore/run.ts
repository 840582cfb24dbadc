import { tally } from "../../math/bins";
import { chosenIn, type Mask } from "../../math/mask";
import { knownValues, quantile, totals } from "../../math/statistics";
import type { Result } from "../../result/analysis";
import type { Jobs } from "../../trace/jobs";
import { boundedSlowdowns, type Seconds } from "../../trace/metrics";
import type { SummaryParameters } from "./declaration";

export type Summary = ReturnType<typeof summarise>;

export function run(jobs: Jobs, { tau }: SummaryParameters): Result<Summary> {
  const summary = summarise(jobs, tau);
  const notes = [
    "Each statistic covers the jobs whose value is known.",
    `Bounded slowdown is max(1, (wait + run time) / max(run time, ${tau} s)).`,
  ];
  return { values: summary, tables: [], columns: {}, notes, model: summary };
}

export function summarise(jobs: Jobs, tau: Seconds, mask?: Mask) {
  const slowdowns = jobs.memo(
    jobs,
    "slowdowns",
    () => boundedSlowdowns(jobs.numbers("wait"), jobs.numbers("runtime"), tau),
    String(tau),
  );
  const slowdown = totals(slowdowns, mask);
  const usage = totals(jobs.numbers("coreHours"), mask);
  const waits = knownValues(jobs.numbers("wait"), mask);
  const runtimes = knownValues(jobs.numbers("runtime"), mask);
  const users = jobs.texts("user");
  return {
    jobs: mask ? chosenIn(mask).length : jobs.count,
    users: tally(users.codes, users.texts.length, mask).filter(Boolean).length,
    coreHours: usage.sum,
    meanWait: totals(waits).mean,
    medianWait: quantile(waits, 0.5),
    p95Wait: quantile(waits, 0.95),
    meanRuntime: totals(runtimes).mean,
    medianRuntime: quantile(runtimes, 0.5),
    meanBoundedSlowdown: slowdown.mean,
    jobsWithWait: waits.length,
    jobsWithRuntime: runtimes.length,
    jobsWithCoreHours: usage.count,
    jobsWithSlowdown: slowdown.count,
  };
}
