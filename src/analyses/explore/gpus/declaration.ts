import { declareAnalysis } from "../../../contracts/analysis";
import { JOB_TRACE } from "../../../contracts/common-parameters";
import { z } from "../../../trace/zod";

export const VALUES = {
  gpuJobs: { label: "Jobs with GPUs", unit: "count" },
  gpuHours: { label: "GPU-hours", unit: "number" },
  multiGpuJobs: { label: "GPU jobs with more than one", unit: "share" },
  multiGpuTime: { label: "Their share of GPU time", unit: "share" },
  gpuUse: { label: "Mean GPU use", unit: "share" },
} as const;

export const gpus = declareAnalysis({
  id: "gpus",
  title: "GPUs",
  question: "Which jobs hold the GPUs, how do they end, and what do they hold beside them?",
  inputs: JOB_TRACE,
  parameters: z.object({}),
  values: VALUES,
  columns: {},
  keeps: "live",
  reads: () => ["runtime", "gpus", "gpuUse", "gpuModel", "processors", "requestedMemory", "status"],
});
