import type { Chosen } from "../../math/chosen";
import { knownQuantiles, totals } from "../../math/statistics";
import type { Result } from "../../result/analysis";
import { gpuHoursOf, type Jobs } from "../../trace/jobs";
import { boundedSlowdowns, type Seconds } from "../../trace/metrics";
import { tallyOf } from "../charts/shades";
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

export function summarise(jobs: Jobs, tau: Seconds, chosen?: Chosen) {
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
  ].map((values) => chosen?.sum(values) ?? totals(values));
  const gpuTime = jobs.has("gpus")
    ? (chosen?.sum(gpuHoursOf(jobs)) ?? totals(gpuHoursOf(jobs)))
    : { sum: NaN, count: 0 };
  const quantiles = (values: Float64Array, ...shares: number[]) =>
    chosen?.quantiles(values, shares) ?? knownQuantiles(values, shares);
  const [medianWait, p95Wait] = quantiles(waits, 0.5, 0.95);
  const { codes, texts } = jobs.texts("user");
  return {
    jobs: chosen?.count ?? jobs.count,
    users: tallyOf(jobs, chosen, codes, texts.length).filter(Boolean).length,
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
