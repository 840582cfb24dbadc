import { HOUR } from "../../math/calendar";
import type { Mask } from "../../math/mask";
import { countAtMost, gather, indicesWhere } from "../../math/order";
import { quantile, totals } from "../../math/statistics";
import type { Stretch } from "../../math/stretches";
import { STATUSES } from "../../trace/fields";
import { jobIntervals } from "../../trace/job-intervals";
import { arrivalTimes, type Jobs } from "../../trace/jobs";
import { ratio } from "./measures";

/** The amounts that add up, over classes of jobs and over periods. */
const emptySums = (classes: number) => ({
  present: new Float64Array(classes),
  jobs: new Float64Array(classes),
  jobsStarted: new Float64Array(classes),
  ended: new Float64Array(classes),
  completed: new Float64Array(classes),
  coreHours: new Float64Array(classes),
  gpuHours: new Float64Array(classes),
  cpuHours: new Float64Array(classes),
  cpuHoursHeld: new Float64Array(classes),
  memoryHours: new Float64Array(classes),
  memoryHoursHeld: new Float64Array(classes),
});

type Sums = ReturnType<typeof emptySums>;

/** Some jobs of a workload in a period. */
export interface Slice extends Stretch {
  jobs: Jobs;
  /** The jobs that were submitted or ran in the period. */
  rows: Uint32Array;
}

/** For each row of a slice, which of `count` classes it is in. */
export interface ClassCodes {
  codes: Int32Array;
  count: number;
}

const [COMPLETED, RUNNING, PENDING] = ["completed", "running", "pending"].map((status) =>
  STATUSES.indexOf(status),
);

export function sliceOf(jobs: Jobs, { from, to }: Stretch): Slice {
  const submit = jobs.numbers("submit");
  const { start, end } = jobIntervals(jobs);
  const rows = indicesWhere(
    countAtMost(submit, to),
    (job) =>
      (submit[job] >= from && submit[job] < to) ||
      (start[job] < to && (start[job] >= from || end[job] > from)),
  );
  return { jobs, from, to, rows };
}

export function narrowed(slice: Slice, mask: Mask | undefined): Slice {
  if (!mask) return slice;
  const { jobs, rows, from, to } = slice;
  return jobs.memo(mask, `slice ${from} ${to}`, () => {
    const chosen = new Uint32Array(rows.length);
    let count = 0;
    for (let i = 0; i < rows.length; i++) if (mask[rows[i]]) chosen[count++] = rows[i];
    return { ...slice, rows: chosen.subarray(0, count) };
  });
}

export const asOneClass = ({ rows }: Slice): ClassCodes => ({
  codes: new Int32Array(rows.length),
  count: 1,
});

/** A class for each of the field's texts, and a last one for the jobs that have none. */
export function byField({ jobs, rows }: Slice, field: string): ClassCodes {
  const { codes, texts } = jobs.texts(field);
  const classCodes = new Int32Array(gather(codes, rows));
  for (let i = 0; i < classCodes.length; i++) if (classCodes[i] < 0) classCodes[i] = texts.length;
  return { codes: classCodes, count: texts.length + 1 };
}

/**
 * A job counts in the period of its submission, and its hours in the period in which they were
 * used.
 */
export function sumsOf({ jobs, rows, from, to }: Slice, { codes, count }: ClassCodes): Sums {
  const sums = emptySums(count);
  const { start, end } = jobIntervals(jobs);
  const arrival = arrivalTimes(jobs);
  const status = jobs.texts("status").codes;
  const [runtime, processors, gpus, cpuTime, memory, requestedMemory] = jobs.numbersOf(
    "runtime",
    "processors",
    "gpus",
    "cpuTime",
    "memory",
    "requestedMemory",
  );
  for (let i = 0; i < rows.length; i++) {
    const job = rows[i];
    const at = codes[i];
    sums.present[at]++;
    if (arrival[job] >= from && arrival[job] < to) {
      sums.jobs[at]++;
      if (status[job] >= 0 && status[job] !== RUNNING && status[job] !== PENDING) sums.ended[at]++;
      if (status[job] === COMPLETED) sums.completed[at]++;
    }
    if (start[job] >= from && start[job] < to) sums.jobsStarted[at]++;
    const hours = (Math.min(end[job], to) - Math.max(start[job], from)) / HOUR;
    if (!(hours > 0)) continue;
    sums.coreHours[at] += hours * processors[job] || 0;
    sums.gpuHours[at] += hours * gpus[job] || 0;
    // A job that is still running has not had its CPU time and memory recorded.
    if (!(runtime[job] > 0)) continue;
    if (cpuTime[job] >= 0 && processors[job] > 0) {
      sums.cpuHours[at] += (hours * cpuTime[job]) / runtime[job];
      sums.cpuHoursHeld[at] += hours * processors[job];
    }
    if (memory[job] >= 0 && requestedMemory[job] > 0) {
      sums.memoryHours[at] += hours * memory[job];
      sums.memoryHoursHeld[at] += hours * requestedMemory[job];
    }
  }
  return sums;
}

/** The waits, from submission and from eligibility, of each row that started in the period. Otherwise NaN. */
export const waitsOf = (slice: Slice) => slice.jobs.memo(slice, "waits", () => findWaits(slice));

function findWaits({ jobs, rows, from, to }: Slice) {
  const { start } = jobIntervals(jobs);
  const eligible = jobs.numbers("eligible");
  const waits = gather(jobs.numbers("wait"), rows);
  const eligibleWaits = new Float64Array(rows.length).fill(NaN);
  for (let i = 0; i < rows.length; i++) {
    const job = rows[i];
    if (!(start[job] >= from && start[job] < to)) waits[i] = NaN;
    else if (waits[i] >= 0 && eligible[job] <= start[job])
      eligibleWaits[i] = start[job] - eligible[job];
  }
  return { waits, eligibleWaits };
}

/** Each class's known values, as views of one fresh array. */
function knownByClass(values: Float64Array, { codes, count }: ClassCodes): Float64Array[] {
  const next = new Uint32Array(count + 1);
  for (let i = 0; i < values.length; i++) if (values[i] >= 0) next[codes[i] + 1]++;
  for (let at = 0; at < count; at++) next[at + 1] += next[at];
  const sorted = new Float64Array(next[count]);
  const views = Array.from({ length: count }, (_, at) => sorted.subarray(next[at], next[at + 1]));
  for (let i = 0; i < values.length; i++) if (values[i] >= 0) sorted[next[codes[i]]++] = values[i];
  return views;
}

export type Usage = ReturnType<typeof usageOf>[number];

/** Each class's usage, from its sums and its waits. What the log does not record is unknown. */
export function usageOf(slice: Slice, classCodes: ClassCodes, sums = sumsOf(slice, classCodes)) {
  const { jobs } = slice;
  const { waits, eligibleWaits } = waitsOf(slice);
  const [waitsBy, eligibleWaitsBy] = [waits, eligibleWaits].map((all) =>
    knownByClass(all, classCodes),
  );
  const ifKnown = (field: string, value: number) => (jobs.has(field) ? value : NaN);
  return waitsBy.map((wait, at) => {
    const eligibleWait = eligibleWaitsBy[at];
    return {
      present: sums.present[at],
      jobs: sums.jobs[at],
      jobsStarted: ifKnown("wait", sums.jobsStarted[at]),
      coreHours: ifKnown("coreHours", sums.coreHours[at]),
      gpuHours: ifKnown("gpus", sums.gpuHours[at]),
      medianWait: quantile(wait, 0.5),
      meanWait: totals(wait).mean,
      p95Wait: quantile(wait, 0.95),
      medianEligibleWait: quantile(eligibleWait, 0.5),
      meanEligibleWait: totals(eligibleWait).mean,
      p95EligibleWait: quantile(eligibleWait, 0.95),
      completedShare: ratio(sums.completed[at], sums.ended[at]),
      cpuEfficiency: ratio(sums.cpuHours[at], sums.cpuHoursHeld[at]),
      memoryEfficiency: ratio(sums.memoryHours[at], sums.memoryHoursHeld[at]),
    };
  });
}

/** The sum of hours × `field` (such as core-hours) in each bin between the edges. */
export function hoursBetween(
  { jobs, rows, from }: Slice,
  field: string,
  edges: number[],
): Float64Array {
  const { start, end } = jobIntervals(jobs);
  const amounts = jobs.numbers(field);
  const hours = new Float64Array(edges.length - 1);
  for (let i = 0; i < rows.length; i++) {
    const job = rows[i];
    if (!(amounts[job] > 0)) continue;
    let bin = Math.max(0, countAtMost(edges, start[job]) - 1);
    for (; bin < hours.length && edges[bin] < end[job]; bin++) {
      const seconds = Math.min(end[job], edges[bin + 1]) - Math.max(start[job], edges[bin], from);
      hours[bin] += (amounts[job] * Math.max(0, seconds)) / HOUR;
    }
  }
  return hours;
}
