import { mean, sum } from "d3-array";
import { cached } from "../../math/cache";
import { gather, indicesWhere } from "../../math/order";
import { knownValues, quantile } from "../../math/statistics";
import { cellAt, type Unit } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { counted, formatDuration, formatNumber, formatTime } from "../../trace/format";
import { coveredArrivals, type Jobs } from "../../trace/jobs";
import { assumed, type Source } from "../frame/sources";

const LONGEST_KEPT = 0.95;
const FULL_SIZE = 0.9;
const BISECTIONS = 60;

interface Requests {
  cpu: string;
  /** The column's value for one unit. */
  perUnit?: number;
  memory: string[];
  memoryUnit: Unit;
  about: string;
}

/** The columns in which logs say what a task asks for. The first that a log has is used. */
const REQUESTS: Requests[] = [
  {
    cpu: "cpuRequest",
    memory: ["memoryRequest"],
    memoryUnit: "number",
    about: "as shares of the largest machine, which counts as one processor",
  },
  {
    cpu: "plan_cpu",
    perUnit: 100,
    memory: ["plan_mem"],
    memoryUnit: "number",
    about: "in cores, for one instance of each task",
  },
  {
    cpu: "processors",
    memory: ["requestedMemory", "memory"],
    memoryUnit: "mebibytes",
    about: "in processors",
  },
];

/** Some jobs that ran, in order. */
export interface Slice {
  jobs: Jobs;
  rows: Uint32Array;
  /** From the first arrival. */
  submit: Float64Array;
  runtime: Float64Array;
  /** In the log's own units. Memory is absent where no job of the slice has any. */
  cpu: Float64Array;
  memory?: Float64Array;
  memoryUnit: Unit;
  sources: Record<"jobs" | "cpu", Source> & { memory?: Source };
}

/** An input taken from the trace is measured, unless the trace itself is synthetic. */
export const fromTrace = (jobs: Jobs, input: string, detail: string): Source => ({
  input,
  standing: jobs.synthetic ? "synthetic" : "measured",
  detail,
});

const jobsThatRan = cached((jobs: Jobs, cpu?: Float64Array) => {
  const runtime = jobs.values("runtime");
  const all = indicesWhere(jobs.count, (row) => runtime[row] > 0 && (!cpu || cpu[row] > 0));
  // Stray submissions long before or after the rest would stretch the study over empty time.
  const arrivals = coveredArrivals(jobs);
  const covered = all.filter((row) => !Number.isNaN(arrivals[row]));
  return covered.length > 0 ? covered : all;
});

/** Narrows a slice. `that` completes "the jobs that ran and …". */
export interface Only {
  keeps(job: number): boolean;
  that: string;
}

export function sliceOf(
  jobs: Jobs,
  wanted: { jobs: number; position: number; every?: number },
  only?: Only,
): Slice {
  jobs.require("runtime", "this study");
  const requests = REQUESTS.find(({ cpu }) => jobs.has(cpu));
  const [submit, runtime] = [jobs.numbers("submit"), jobs.numbers("runtime")];
  const cpu = requests && jobs.numbers(requests.cpu);
  const all = jobsThatRan(jobs, cpu);
  if (all.length === 0)
    throw new InputError(
      "No job has both a run time above zero and a size, which this study needs. Load a log of jobs that ran.",
    );
  const ran = only ? all.filter(only.keeps) : all;
  const that = only && ran.length < all.length ? `that ran and ${only.that}` : "that ran";
  if (ran.length === 0)
    throw new InputError(`There are no jobs ${that}, and this study can take no others.`);
  const areTasks = requests === REQUESTS[0] && jobs.has("job");
  const { every = areTasks ? Math.max(1, Math.floor(ran.length / wanted.jobs)) : 1 } = wanted;
  const reach = (wanted.jobs - 1) * every + 1;
  const first = Math.round(wanted.position * Math.max(0, ran.length - reach));
  const stretch = ran.subarray(first, first + reach);
  const rows = every > 1 ? stretch.filter((_, i) => i % every === 0) : stretch;
  const [from, to] = [rows[0], rows[rows.length - 1]].map((row) => submit[row]);
  const which =
    stretch.length < ran.length
      ? `numbers ${formatNumber(first + 1)} to ${formatNumber(first + stretch.length)} of the ${counted(ran.length, "job")} ${that}`
      : `the ${counted(ran.length, "job")} ${that}`;
  const { memory, source } = memoryOf(jobs, rows, requests?.memory ?? REQUESTS[2].memory);
  return {
    jobs,
    rows,
    submit: gather(submit, rows).map((time) => time - from),
    runtime: gather(runtime, rows),
    cpu: cpu
      ? gather(cpu, rows).map((value) => value / (requests.perUnit ?? 1))
      : new Float64Array(rows.length).fill(1),
    memory,
    memoryUnit: requests?.memoryUnit ?? "mebibytes",
    sources: {
      jobs: fromTrace(
        jobs,
        "Jobs",
        `${every > 1 ? `${formatNumber(rows.length)}, one in ${formatNumber(every)} of ` : ""}${which}, submitted from ${formatTime(from, jobs.clock)} to ${formatTime(to, jobs.clock)}`,
      ),
      cpu: requests
        ? fromTrace(jobs, "Sizes", `from the log, ${requests.about}`)
        : {
            input: "Sizes",
            standing: "assumed",
            detail: "one processor each, as the log has none",
          },
      memory: source,
    },
  };
}

function memoryOf(jobs: Jobs, rows: Uint32Array, fields: string[]) {
  for (const field of fields) {
    const values = gather(jobs.numbers(field), rows).map((value) => (value > 0 ? value : NaN));
    const known = knownValues(values);
    if (known.length === 0) continue;
    const median = quantile(known, 0.5);
    const lacking = rows.length - known.length;
    const detail = `the log's column ${field}${lacking > 0 ? `, with the median for ${counted(lacking, "job")} without it` : ""}`;
    return {
      memory: values.map((value) => value || median),
      source: fromTrace(jobs, "Memory", detail),
    };
  }
  return {};
}

export function jobName({ jobs, rows }: Pick<Slice, "jobs" | "rows">, task: number): string {
  return `Job ${cellAt(jobs.find("id"), rows[task]) ?? `number ${rows[task] + 1}`}`;
}

/** Sizes relative to their 90th percentile, capped at 1. */
export function relativeSizes(sizes: Float64Array): Float64Array {
  const full = quantile(knownValues(sizes), FULL_SIZE) || 1;
  return sizes.map((size) => Math.min(1, size / full));
}

/** The run times, capped and scaled to a mean of `length`. A length of 0 leaves them as recorded. */
export function runtimesOf({ jobs, runtime }: Slice, length: number) {
  if (length === 0) return { runtime, source: fromTrace(jobs, "Run times", "as recorded") };
  const longest = quantile(knownValues(runtime), LONGEST_KEPT);
  const cut = runtime.map((seconds) => Math.min(seconds, longest));
  const factor = length / (mean(cut) ?? 1);
  const source: Source = {
    input: "Run times",
    standing: "assumed",
    detail: `from the log, capped at ${formatDuration(longest)} and scaled to a mean of ${formatDuration(length)}`,
  };
  return { runtime: cut.map((seconds) => seconds * factor), source };
}

/**
 * Scales the gaps between arrivals so that, if no task waited, the total size of the running tasks
 * would average `demand` up to the last arrival. Work after that does not count, so one very long
 * task cannot thin out all the others. A `demand` of 0 keeps the gaps.
 */
export function arrivalsOf(
  { jobs, submit }: Slice,
  { runtime, size }: Record<"runtime" | "size", Float64Array>,
  demand: number,
) {
  const span = submit[submit.length - 1];
  if (demand === 0 || span === 0)
    return {
      submit,
      source: fromTrace(jobs, "Arrivals", span > 0 ? "as recorded" : "all at once"),
    };
  const demandOver = (window: number) =>
    sum(size, (each, i) => each * Math.min(runtime[i] / window, 1 - submit[i] / span));
  let long = sum(size, (each, i) => each * runtime[i]) / demand;
  let short = 0;
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = (short + long) / 2;
    if (demandOver(middle) > demand) short = middle;
    else long = middle;
  }
  if (short === 0)
    return {
      submit: submit.map(() => 0),
      source: assumed("Arrivals", "all at once, since so few jobs cannot keep up the offered load"),
    };
  return {
    submit: submit.map((time) => (time * long) / span),
    source: assumed(
      "Arrivals",
      `the log's pattern, rescaled from ${formatDuration(span)} to ${formatDuration(long)} to give the chosen load`,
    ),
  };
}

/** Each task's class by the first of these fields that the log has, and the classes' names. */
export function classesBy({ jobs, rows }: Slice, fields: string[]) {
  const field = fields.find((name) => jobs.has(name));
  const column = field === undefined ? undefined : jobs.find(field);
  return { field, ...numbered(Array.from(rows, (row) => `${cellAt(column, row) ?? "unknown"}`)) };
}

/** Numbers the distinct keys in order of appearance. */
export function numbered(keys: string[]) {
  const names = [...new Set(keys)];
  const codeOf = new Map(names.map((name, code) => [name, code]));
  return { names, codes: keys.map((key) => codeOf.get(key) ?? 0) };
}

/** Every job that ran. */
export const wholeOf = cached((jobs: Jobs) => sliceOf(jobs, { jobs: jobs.count, position: 0 }));
