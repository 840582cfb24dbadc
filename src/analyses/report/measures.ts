import type { Unit } from "../../trace/columns";
import type { ResourceId } from "../../trace/resources";

/** What a report says of a period, or of one class of jobs in it. */
export const MEASURES = {
  jobs: { label: "Jobs submitted", unit: "count" },
  jobsStarted: { label: "Jobs started", unit: "count" },
  users: { label: "Active users", unit: "count" },
  coreHours: { label: "Core-hours", unit: "number" },
  gpuHours: { label: "GPU-hours", unit: "number" },
  memoryHours: { label: "GiB-hours", unit: "number" },
  nodeHours: { label: "Node-hours", unit: "number" },
  utilisation: { label: "Utilisation", unit: "share" },
  gpuUtilisation: { label: "GPU utilisation", unit: "share" },
  memoryUtilisation: { label: "Memory utilisation", unit: "share" },
  nodeUtilisation: { label: "Node utilisation", unit: "share" },
  medianWait: { label: "Median wait", unit: "duration" },
  meanWait: { label: "Mean wait", unit: "duration" },
  p95Wait: { label: "95th percentile wait", unit: "duration" },
  medianEligibleWait: { label: "Median wait once eligible", unit: "duration" },
  meanEligibleWait: { label: "Mean wait once eligible", unit: "duration" },
  p95EligibleWait: { label: "95th percentile wait once eligible", unit: "duration" },
  completedShare: { label: "Completed", unit: "share" },
  cpuEfficiency: { label: "CPU efficiency", unit: "share" },
  memoryEfficiency: { label: "Memory efficiency", unit: "share" },
  outOfMemory: { label: "Died out of memory", unit: "count" },
  gpuUse: { label: "GPU use", unit: "share" },
  idleCoreHours: { label: "Idle core-hours", unit: "number" },
  idleGpuHours: { label: "Idle GPU-hours", unit: "number" },
  idleMemoryHours: { label: "Idle GiB-hours", unit: "number" },
} as const satisfies Record<string, { label: string; unit: Unit }>;

export type Measure = keyof typeof MEASURES;
export type Utilisation = Extract<Measure, `${string}tilisation`>;

/** NaN where unknown. The user's sums are among them, under their keys. */
export type Measures = Record<Measure, number> & Record<string, number>;

export const UNKNOWN_MEASURES = Object.fromEntries(
  Object.keys(MEASURES).map((name) => [name, NaN]),
) as Measures;

/** The measures that are particular to each resource. */
export const MEASURES_OF: Record<
  ResourceId,
  { utilisation: Utilisation; efficiency?: Measure; idle?: Measure }
> = {
  cores: { utilisation: "utilisation", efficiency: "cpuEfficiency", idle: "idleCoreHours" },
  gpus: { utilisation: "gpuUtilisation", efficiency: "gpuUse", idle: "idleGpuHours" },
  memory: {
    utilisation: "memoryUtilisation",
    efficiency: "memoryEfficiency",
    idle: "idleMemoryHours",
  },
  nodes: { utilisation: "nodeUtilisation" },
};

/** Unknown, and not infinite, where there is nothing to divide by. */
export const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : NaN);

export const relativeChange = (now: number, before: number) => ratio(now - before, before);

/** Utilisation above this cannot be explained by the rounding of times. */
export const MAX_PLAUSIBLE_UTILISATION = 1.001;

/** Over this share of the jobs, an exception is pointed out. */
export const NOTABLE_SHARE = 0.05;
