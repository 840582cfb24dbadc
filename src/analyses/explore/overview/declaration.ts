import { declareAnalysis } from "../../../contracts/analysis";
import {
  along,
  bins,
  by,
  JOB_TRACE,
  resource,
  scaleOf,
  tau,
  weight,
} from "../../../contracts/common-parameters";
import { z } from "../../../trace/zod";

const parameters = z.object({
  tau,
  by,
  scale: scaleOf("Scale"),
  bins,
  weight,
  along: along("time"),
  resource,
});
export type SummaryParameters = z.output<typeof parameters>;

export const summary = declareAnalysis({
  id: "summary",
  title: "Summary",
  question: "What is in this workload?",
  view: "explore",
  inputs: JOB_TRACE,
  parameters,
  values: {
    jobs: { label: "Jobs", unit: "count" },
    users: { label: "Users", unit: "count" },
    coreHours: { label: "Core-hours", unit: "number" },
    gpuHours: { label: "GPU-hours", unit: "number" },
    meanWait: { label: "Mean wait", unit: "duration" },
    medianWait: { label: "Median wait", unit: "duration" },
    p95Wait: { label: "95th percentile wait", unit: "duration" },
    meanRuntime: { label: "Mean run time", unit: "duration" },
    medianRuntime: { label: "Median run time", unit: "duration" },
    meanBoundedSlowdown: { label: "Mean bounded slowdown", unit: "number" },
    jobsWithWait: { label: "Jobs with a wait", unit: "count" },
    jobsWithRuntime: { label: "Jobs with a run time", unit: "count" },
    jobsWithCoreHours: { label: "Jobs with core-hours", unit: "count" },
    jobsWithGpuHours: { label: "Jobs with GPU-hours", unit: "count" },
    jobsWithSlowdown: { label: "Jobs with a slowdown", unit: "count" },
  },
  columns: {},
  keeps: "live",
  reads: ({ by }) => ["submit", "wait", "runtime", "processors", "gpus", "user", by],
});
