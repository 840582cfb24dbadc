import { cached } from "../../math/cache";
import { HOUR } from "../../math/calendar";
import { intersection } from "../../math/mask";
import { mapped, type Numbers } from "../../math/numbers";
import { type MeasuredResource, OUT_OF_MEMORY, usedHoursOf } from "../../trace/efficiency";
import { allOf, not } from "../../trace/expression/compose";
import { matching } from "../../trace/expression/evaluate";
import type { FieldName } from "../../trace/fields";
import type { Jobs } from "../../trace/jobs";

/** What a job can ask too much of. */
export type Asked = MeasuredResource | "time";

export const WASTE_UNITS: Record<Asked, string> = {
  cores: "idle core-hours",
  gpus: "idle GPU-hours",
  memory: "idle GiB-hours",
  time: "unused hours of time limit",
};

/** A habit that wastes a resource. The patterns of one resource share no job. */
export interface Pattern {
  id: string;
  name: string;
  of: Asked;
  /** What holds for its jobs, and the expression that selects them. */
  conditions: string[];
  select: string;
  needs: FieldName[];
  /** What its jobs did, to follow "12 jobs". */
  did: string;
  /** What to look into, whatever the amounts. Empty if nothing need be wrong. */
  remedy: string;
}

/** A job that keeps up to this many cores busy is serial. */
export const SERIAL_CORES = 1.1;
/** Under this share of one core or of the GPUs, a job did not use them. */
export const NO_USE = 0.01;

const ON_CORES = ["!(gpus > 0)", "processors > 0"];
const IS_SERIAL = [
  "processors > 1",
  "cpuTime >= 0.8 * runtime",
  `cpuTime <= ${SERIAL_CORES} * runtime`,
];
const CPU_FIELDS: FieldName[] = ["cpuTime", "processors", "runtime"];
const GPU_FIELDS: FieldName[] = ["gpuUse", "gpus", "runtime"];
const DIED = `state == "${OUT_OF_MEMORY}"`;

const when = (...conditions: string[]) => ({ conditions, select: allOf(conditions) });

// They follow the checks of Princeton's Job Defense Shield. The thresholds are ours.
export const PATTERNS: Pattern[] = [
  {
    id: "no-gpu",
    name: "No GPU use",
    of: "gpus",
    ...when("gpus > 0", "runtime > 0", `gpuUse < ${NO_USE}`),
    needs: GPU_FIELDS,
    did: "held GPUs and did not use them",
    remedy: "Check that the program finds its GPUs, or run it without any.",
  },
  {
    id: "low-gpu",
    name: "Low GPU use",
    of: "gpus",
    ...when("gpus > 0", "runtime > 0", `gpuUse >= ${NO_USE}`, "gpuUse < 0.5"),
    needs: GPU_FIELDS,
    did: "used under half of the GPU time held",
    remedy: "Check whether the GPUs wait for data, or ask for fewer.",
  },
  {
    id: "no-cpu",
    name: "No CPU use",
    of: "cores",
    ...when(...ON_CORES, `cpuTime < ${NO_USE} * runtime`),
    needs: CPU_FIELDS,
    did: "used next to no CPU time",
    remedy:
      "Look for a hung program, a forgotten session, or processes started outside the scheduler, which it cannot measure.",
  },
  {
    id: "serial",
    name: "Serial job on many cores",
    of: "cores",
    ...when(...ON_CORES, "runtime > 0", ...IS_SERIAL),
    needs: CPU_FIELDS,
    did: "held several cores and kept one busy",
    remedy: "Check that the program is told how many cores it has, or ask for one.",
  },
  {
    id: "low-cpu",
    name: "Low CPU use",
    of: "cores",
    ...when(
      ...ON_CORES,
      `cpuTime >= ${NO_USE} * runtime`,
      "cpuTime < 0.5 * processors * runtime",
      not(allOf(IS_SERIAL)),
    ),
    needs: CPU_FIELDS,
    did: "used under half of the CPU time held",
    remedy: "Check whether the program waits for files, or runs as fast on fewer cores.",
  },
  {
    id: "beside-gpus",
    name: "Idle cores of GPU jobs",
    of: "cores",
    ...when("gpus > 0", "cpuTime < 0.5 * processors * runtime"),
    needs: [...CPU_FIELDS, "gpus"],
    did: "held GPUs, and used under half of the CPU time held",
    remedy: "",
  },
  {
    id: "out-of-memory",
    name: "Out of memory",
    of: "memory",
    ...when(DIED),
    needs: ["state"],
    did: "died out of memory",
    remedy: "Ask for more memory.",
  },
  {
    id: "spare-memory",
    name: "Far more memory than used",
    of: "memory",
    ...when("runtime > 0", "memory < 0.5 * requestedMemory", not(DIED)),
    needs: ["memory", "requestedMemory", "runtime"],
    did: "used under half of the memory asked for",
    remedy: "Memory that one job holds is closed to others.",
  },
  {
    id: "long-limit",
    name: "Limit far above the run time",
    of: "time",
    ...when(
      'status == "completed"',
      "runtime < 0.25 * requestedTime",
      "requestedTime - runtime > 1h",
    ),
    needs: ["status", "runtime", "requestedTime"],
    did: "completed in under a quarter of the time limit",
    remedy: "A shorter limit lets a job start sooner, in a gap between others.",
  },
];

const maskOf = cached((jobs: Jobs, expression: string) => matching(expression, jobs));

/** Each job's place in `PATTERNS`, among those of one resource, or −1. */
export const patternCodes = cached((jobs: Jobs, of: Asked) => {
  const masks = PATTERNS.map((pattern) =>
    pattern.of === of && pattern.needs.every((field: string) => jobs.has(field))
      ? intersection(pattern.conditions.map((each) => maskOf(jobs, each)))
      : undefined,
  );
  const codes = new Int8Array(jobs.count).fill(-1);
  for (const [code, mask] of masks.entries())
    if (mask) for (let job = 0; job < codes.length; job++) if (mask[job]) codes[job] = code;
  return codes;
});

const unusedLimits = cached((jobs: Jobs) => {
  const [limit, runtime] = jobs.valuesOf("requestedTime", "runtime");
  return mapped(limit, (seconds, job) => Math.max(0, seconds - runtime[job]) / HOUR);
});

/** Each job's waste, in `WASTE_UNITS`. */
export const wastedHours = (jobs: Jobs, of: Asked): Numbers =>
  of === "time" ? unusedLimits(jobs) : usedHoursOf(jobs, of).idle;
