import { cached } from "../../math/cache";
import { HOUR } from "../../math/calendar";
import { mapped, type Numbers } from "../../math/numbers";
import type { TextColumn } from "../../trace/columns";
import { idleHoursOf, type MeasuredResource, OUT_OF_MEMORY } from "../../trace/efficiency";
import { allOf, not } from "../../trace/expression/compose";
import type { FieldName } from "../../trace/fields";
import type { Jobs } from "../../trace/jobs";
import { type Misplacement, misplacedIn, selectMisplaced } from "./placement";

/** What a job can ask too much of. */
export type Asked = MeasuredResource | "nodes" | "time";
/** What a job can waste: what it asks for, and the GPUs that it leaves with no cores or memory. */
export type Wasted = Asked | "stranded";

export const WASTE_UNITS: Record<Wasted, string> = {
  cores: "idle core-hours",
  gpus: "idle GPU-hours",
  memory: "idle GiB-hours",
  nodes: "spare node-hours",
  stranded: "stranded GPU-hours",
  time: "unused hours of time limit",
};

/** A habit that wastes a resource. The patterns of one resource share no job. */
export interface Pattern {
  id: string;
  name: string;
  of: Wasted;
  /** The expression that selects its jobs, unless that depends on the log's nodes. */
  select?: string;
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
const DIED = `state == "${OUT_OF_MEMORY}"`;

const when = (...conditions: string[]) => ({ select: allOf(conditions) });

// They follow the checks of Princeton's Job Defense Shield. The thresholds are ours.
export const PATTERNS: Pattern[] = [
  {
    id: "no-gpu",
    name: "No GPU use",
    of: "gpus",
    ...when("gpus > 0", "runtime > 0", `gpuUse < ${NO_USE}`),
    did: "held GPUs and did not use them",
    remedy: "Check that the program finds its GPUs, or run it without any.",
  },
  {
    id: "low-gpu",
    name: "Low GPU use",
    of: "gpus",
    ...when("gpus > 0", "runtime > 0", `gpuUse >= ${NO_USE}`, "gpuUse < 0.5"),
    did: "used under half of the GPU time held",
    remedy: "Check whether the GPUs wait for data, or ask for fewer.",
  },
  {
    id: "no-cpu",
    name: "No CPU use",
    of: "cores",
    ...when(...ON_CORES, `cpuTime < ${NO_USE} * runtime`),
    did: "used next to no CPU time",
    remedy:
      "Look for a hung program, a forgotten session, or processes started outside the scheduler, which it cannot measure.",
  },
  {
    id: "serial",
    name: "Serial job on many cores",
    of: "cores",
    ...when(...ON_CORES, "runtime > 0", ...IS_SERIAL),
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
    did: "used under half of the CPU time held",
    remedy:
      "Check whether the program waits for files or, if it has several cores, runs as fast on fewer.",
  },
  {
    id: "beside-gpus",
    name: "Idle cores of GPU jobs",
    of: "cores",
    ...when("gpus > 0", "cpuTime < 0.5 * processors * runtime"),
    did: "held GPUs, and used under half of the CPU time held",
    remedy: "",
  },
  {
    id: "out-of-memory",
    name: "Out of memory",
    of: "memory",
    ...when(DIED),
    did: "died out of memory",
    remedy: "Ask for more memory.",
  },
  {
    id: "spare-memory",
    name: "Far more memory than used",
    of: "memory",
    ...when("runtime > 0", "memory < 0.5 * requestedMemory", not(DIED)),
    did: "used under half of the memory asked for",
    remedy: "Ask for less, since memory that one job holds is closed to others.",
  },
  {
    id: "spread",
    name: "Spread over too many nodes",
    of: "nodes",
    did: "would have fitted on half as many nodes",
    remedy:
      "Ask for fewer nodes, or set a limit on them, since a scheduler may otherwise scatter the tasks. That leaves whole nodes for others.",
  },
  {
    id: "stranding",
    name: "GPUs stranded by cores or memory",
    of: "stranded",
    did: "held all of a node's cores or memory, and at most half of its GPUs",
    remedy:
      "Ask for the same share of a node's cores and memory as of its GPUs, so that others can use the rest.",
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
    did: "completed in under a quarter of the time limit",
    remedy: "A shorter limit lets a job start sooner, in a gap between others.",
  },
];

const codesOf = (...ids: string[]) => ids.map((id) => PATTERNS.findIndex((each) => each.id === id));
const codeFor = ({ texts }: TextColumn, text: string) =>
  texts.includes(text) ? texts.indexOf(text) : NaN;

/** These say what the patterns' expressions do, in one pass. A test holds the two together. */
const CLASSIFIERS: Record<Exclude<Wasted, Misplacement>, (jobs: Jobs, codes: Int8Array) => void> = {
  gpus(jobs, codes) {
    const [none, low] = codesOf("no-gpu", "low-gpu");
    const [gpus, runtime, use] = jobs.valuesOf("gpus", "runtime", "gpuUse");
    for (let job = 0; job < codes.length; job++)
      if (gpus[job] > 0 && runtime[job] > 0 && use[job] < 0.5)
        codes[job] = use[job] < NO_USE ? none : low;
  },
  cores(jobs, codes) {
    const [none, serial, low, beside] = codesOf("no-cpu", "serial", "low-cpu", "beside-gpus");
    const [processors, runtime, cpuTime] = jobs.valuesOf("processors", "runtime", "cpuTime");
    const gpus = jobs.has("gpus") ? jobs.values("gpus") : undefined;
    for (let job = 0; job < codes.length; job++) {
      const used = cpuTime[job];
      const ran = runtime[job];
      const isLow = used < 0.5 * processors[job] * ran;
      if (gpus && gpus[job] > 0) codes[job] = isLow ? beside : -1;
      else if (processors[job] > 0 && used < NO_USE * ran) codes[job] = none;
      else if (processors[job] > 1 && ran > 0 && used >= 0.8 * ran && used <= SERIAL_CORES * ran)
        codes[job] = serial;
      else if (isLow) codes[job] = low;
    }
  },
  memory(jobs, codes) {
    const [died, spare] = codesOf("out-of-memory", "spare-memory");
    const [runtime, memory, asked] = jobs.valuesOf("runtime", "memory", "requestedMemory");
    const state = jobs.texts("state");
    const killed = codeFor(state, OUT_OF_MEMORY);
    for (let job = 0; job < codes.length; job++)
      if (state.codes[job] === killed) codes[job] = died;
      else if (runtime[job] > 0 && memory[job] < 0.5 * asked[job]) codes[job] = spare;
  },
  time(jobs, codes) {
    const [[long], status] = [codesOf("long-limit"), jobs.texts("status")];
    const [runtime, limit] = jobs.valuesOf("runtime", "requestedTime");
    const completed = codeFor(status, "completed");
    for (let job = 0; job < codes.length; job++)
      if (
        status.codes[job] === completed &&
        runtime[job] < 0.25 * limit[job] &&
        limit[job] - runtime[job] > HOUR
      )
        codes[job] = long;
  },
};

const EVIDENCE: Record<Wasted, FieldName[]> = {
  cores: ["cpuTime"],
  gpus: ["gpuUse"],
  memory: ["memory", "state"],
  nodes: ["hosts"],
  stranded: ["hosts"],
  time: ["requestedTime"],
};

/** Whether these jobs record anything that could show such waste. */
export const canShow = (jobs: Jobs, of: Wasted) => EVIDENCE[of].some((field) => jobs.has(field));

const isMisplacement = (of: Wasted) => of === "nodes" || of === "stranded";

const classified = cached((jobs: Jobs, of: Wasted, log: Jobs) => {
  const counts = isMisplacement(of) ? misplacedIn(jobs, log, of) : [];
  const codes = new Int8Array(jobs.count).fill(-1);
  if (!isMisplacement(of)) CLASSIFIERS[of](jobs, codes);
  const code = PATTERNS.findIndex((pattern) => pattern.of === of);
  for (let job = 0; job < counts.length; job++) if (counts[job] > 0) codes[job] = code;
  return codes;
});

/**
 * Each job's place in `PATTERNS`, among those of one resource, or −1. `log` is what the jobs are a
 * part of, and shows the sizes of nodes.
 */
export const patternCodes = (jobs: Jobs, of: Wasted, log = jobs) =>
  classified(jobs, of, isMisplacement(of) ? log : jobs);

/** The expression that selects a pattern's jobs in a log. Empty if it would be too long. */
export const selectPattern = ({ of, select = "" }: Pattern, log: Jobs) =>
  isMisplacement(of) ? selectMisplaced(log, of) : select;

const unusedLimits = cached((jobs: Jobs) => {
  const [limit, runtime] = jobs.valuesOf("requestedTime", "runtime");
  return mapped(limit, (seconds, job) => Math.max(0, seconds - runtime[job]) / HOUR);
});

const timesHours = cached((counts: Numbers, runtime: Numbers) =>
  mapped(counts, (count, job) => (count * runtime[job]) / HOUR),
);

/** Each job's waste, in `WASTE_UNITS`. */
export function wastedHours(jobs: Jobs, of: Wasted, log = jobs): Numbers {
  if (isMisplacement(of)) return timesHours(misplacedIn(jobs, log, of), jobs.values("runtime"));
  return of === "time" ? unusedLimits(jobs) : idleHoursOf(jobs, of);
}
