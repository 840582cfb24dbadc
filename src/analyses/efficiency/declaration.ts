import { declareAnalysis } from "../../contracts/analysis";
import { by, JOB_TRACE, resource } from "../../contracts/common-parameters";
import { z } from "../../trace/zod";

export const VALUES = {
  idleCoreHours: { label: "Idle core-hours", unit: "number" },
  cpuEfficiency: { label: "CPU efficiency", unit: "share" },
  idleGpuHours: { label: "Idle GPU-hours, at least", unit: "number" },
  gpuUse: { label: "GPU use, at most", unit: "share" },
  idleMemoryHours: { label: "Idle GiB-hours", unit: "number" },
  memoryEfficiency: { label: "Memory efficiency", unit: "share" },
  outOfMemory: { label: "Died out of memory", unit: "count" },
} as const;

const parameters = z.object({ by, resource });
export type EfficiencyParameters = z.output<typeof parameters>;

export const efficiency = declareAnalysis({
  id: "efficiency",
  title: "Efficiency",
  question: "Who leaves cores, GPUs and memory idle, and what request would have served?",
  inputs: JOB_TRACE,
  parameters,
  values: VALUES,
  columns: {},
  keeps: "live",
  reads: ({ by }) => [
    ...["runtime", "requestedTime", "processors", "cpuTime", "gpus", "gpuUse"],
    ...["requestedMemory", "memory", "status", "state", "nodes", "hosts", by],
  ],
});
