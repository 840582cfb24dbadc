import { cached } from "../math/cache";
import { HOUR } from "../math/calendar";
import { mapped } from "../math/numbers";
import type { Jobs } from "./jobs";
import { cpuEfficiency, memoryEfficiency } from "./metrics";
import { RESOURCES } from "./resources";

/** The resources whose use a log can record. */
export const MEASURED_RESOURCES = ["cores", "gpus", "memory"] as const;
export type MeasuredResource = (typeof MEASURED_RESOURCES)[number];

/** The field that records each one's use. */
export const USE_FIELDS = { cores: "cpuTime", gpus: "gpuUse", memory: "memory" } as const;

/**
 * Gives a job's hours of a resource, and the share of them that it used. That is unknown unless it
 * has ended and records its use. The efficiency of some jobs is their used over their held hours.
 */
export function meterOf(jobs: Jobs, id: MeasuredResource) {
  const { size, unitSize } = RESOURCES[id];
  const [runtime, sizes, uses] = jobs.valuesOf("runtime", size, USE_FIELDS[id]);
  const [isCores, isMemory] = [id === "cores", id === "memory"];
  return {
    hoursOf: (job: number) => (sizes[job] * runtime[job]) / unitSize / HOUR,
    shareOf(job: number): number {
      const share = isCores
        ? cpuEfficiency(uses[job], sizes[job], runtime[job])
        : isMemory
          ? memoryEfficiency(uses[job], sizes[job])
          : uses[job];
      return sizes[job] * runtime[job] > 0 && share >= 0 ? share : NaN;
    },
  };
}

export const idleHours = (held: number, share: number) => Math.max(0, held - held * share);

export const idleHoursOf = cached((jobs: Jobs, id: MeasuredResource) => {
  const [{ hoursOf, shareOf }, idle] = [meterOf(jobs, id), new Float64Array(jobs.count)];
  for (let job = 0; job < idle.length; job++) idle[job] = idleHours(hoursOf(job), shareOf(job));
  return idle;
});

/** Each job's hours of a resource: those that it held, used and left idle. All are unknown where its use is. */
export const usedHoursOf = cached((jobs: Jobs, id: MeasuredResource) => {
  const { hoursOf, shareOf } = meterOf(jobs, id);
  const idle = idleHoursOf(jobs, id);
  const held = mapped(idle, (hours, job) => (hours >= 0 ? hoursOf(job) : NaN));
  return { held, used: mapped(held, (hours, job) => hours * shareOf(job)), idle };
});

/** A log may have a column of numbers under that name. */
export const hasStates = (jobs: Jobs) => jobs.find("state")?.kind === "text" && jobs.has("state");

/** Values of `state`. Every reader writes these two as Slurm does. */
export const OUT_OF_MEMORY = "OUT_OF_MEMORY";
export const NODE_FAIL = "NODE_FAIL";
