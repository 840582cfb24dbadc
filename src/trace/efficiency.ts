import { cached } from "../math/cache";
import { HOUR } from "../math/calendar";
import type { Numbers } from "../math/numbers";
import type { Jobs } from "./jobs";
import { cpuEfficiency, memoryEfficiency } from "./metrics";
import { RESOURCES } from "./resources";

/** The resources whose use a log can record. */
export const MEASURED_RESOURCES = ["cores", "gpus", "memory"] as const;
export type MeasuredResource = (typeof MEASURED_RESOURCES)[number];

/** The field that records each one's use. */
export const USE_FIELDS = { cores: "cpuTime", gpus: "gpuUse", memory: "memory" } as const;

/**
 * Each ended job's hours of a resource: those that it held, used and left idle. All are unknown
 * where its use is. The efficiency of some jobs is the sum of `used` over the sum of `held`.
 */
export function usedHours(id: MeasuredResource, valuesOf: (field: string) => Numbers) {
  const { size, unitSize } = RESOURCES[id];
  const [runtime, sizes, uses] = ["runtime", size, USE_FIELDS[id]].map(valuesOf);
  const [held, used, idle] = [0, 1, 2].map(() => new Float64Array(runtime.length));
  for (let job = 0; job < held.length; job++) {
    const share =
      id === "cores"
        ? cpuEfficiency(uses[job], sizes[job], runtime[job])
        : id === "memory"
          ? memoryEfficiency(uses[job], sizes[job])
          : uses[job];
    const hours = (sizes[job] * runtime[job]) / unitSize / HOUR;
    held[job] = hours > 0 && share >= 0 ? hours : NaN;
    used[job] = held[job] * share;
    idle[job] = Math.max(0, hours - used[job]);
  }
  return { held, used, idle };
}

export const usedHoursOf = cached((jobs: Jobs, id: MeasuredResource) =>
  usedHours(id, (field) => jobs.values(field)),
);

/** A log may have a column of numbers under that name. */
export const hasStates = (jobs: Jobs) => jobs.find("state")?.kind === "text" && jobs.has("state");

/** Values of `state`. Every reader writes these two as Slurm does. */
export const OUT_OF_MEMORY = "OUT_OF_MEMORY";
export const NODE_FAIL = "NODE_FAIL";
