import { bisectLeft } from "d3-array";
import { binsOf, recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import { HOUR } from "../../math/calendar";
import { type Codes, mapped, type Numbers } from "../../math/numbers";
import { gather } from "../../math/order";
import type { Stretch } from "../../math/stretches";
import { aggregate, sumsBy, tallyOf } from "../../query/aggregates";
import { quantilesBy } from "../../query/quantiles";
import { amongRows, type RowSet } from "../../query/row-set";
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
  codes: Codes;
  count: number;
}

const [COMPLETED, RUNNING, PENDING] = ["completed", "running", "pending"].map((status) =>
  STATUSES.indexOf(status),
);

export const sliceOf = cached((jobs: Jobs, from: number, to: number): Slice => {
  const submit = jobs.values("submit");
  const { start, end } = jobIntervals(jobs);
  const [first, last] = [from, to].map((time) => bisectLeft(submit, time));
  const rows = new Uint32Array(Math.max(first, last));
  let count = 0;
  for (let job = 0; job < first; job++)
    if (start[job] < to && (start[job] >= from || end[job] > from)) rows[count++] = job;
  for (let job = first; job < last; job++) rows[count++] = job;
  return { jobs, from, to, rows: rows.slice(0, count) };
});

export const narrowed = cached(
  (selected: RowSet | undefined, slice: Slice): Slice =>
    selected ? { ...slice, rows: selected.first(Infinity, slice.rows) } : slice,
);

export const asOneClass = cached(
  ({ rows }: Slice): ClassCodes => ({
    codes: new Int8Array(rows.length),
    count: 1,
  }),
);

/** A class for each of the field's texts, and a last one for the jobs that have none. */
export const byField = cached(({ jobs, rows }: Slice, field: string): ClassCodes => {
  const { codes, texts } = jobs.texts(field);
  const table = [texts.length, ...texts.keys()];
  return { codes: recoded(gather(codes, rows), table, table.length), count: table.length };
});

/**
 * A job counts in the period of its submission, and its hours in the period in which they were
 * used.
 */
export const sumsOf = cached(
  ({ jobs, rows, from, to }: Slice, { codes, count }: ClassCodes): Sums => {
    const sums = emptySums(count);
    const { start, end } = jobIntervals(jobs);
    const arrival = arrivalTimes(jobs);
    const status = jobs.texts("status").codes;
    const [runtime, processors, gpus, cpuTime, memory, requestedMemory] = jobs.valuesOf(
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
        if (status[job] >= 0 && status[job] !== RUNNING && status[job] !== PENDING)
          sums.ended[at]++;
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
  },
);

/** The wait of each row that started in the period, and otherwise NaN. */
export const waitsOf = cached(({ jobs, rows, from, to }: Slice) => {
  const [{ start }, wait] = [jobIntervals(jobs), jobs.values("wait")];
  return mapped(rows, (job) => (start[job] >= from && start[job] < to ? wait[job] : NaN));
});

/** Like `waitsOf`, from the moment at which a job became eligible. */
const eligibleWaitsOf = cached((slice: Slice) => {
  const { jobs, rows } = slice;
  const [{ start }, eligible, waits] = [
    jobIntervals(jobs),
    jobs.values("eligible"),
    waitsOf(slice),
  ];
  return mapped(rows, (job, i) =>
    waits[i] >= 0 && eligible[job] <= start[job] ? start[job] - eligible[job] : NaN,
  );
});

/** Each class's mean, median and 95th percentile. */
function describedBy({ codes, count }: ClassCodes, waits: Numbers) {
  const means = sumsBy(undefined, codes, count, waits);
  return quantilesBy(undefined, waits, [0.5, 0.95], codes, count).map(
    ({ quantiles: [median, p95] }, at) => ({ mean: means[at].mean, median, p95 }),
  );
}

export type Usage = ReturnType<typeof usageOf>[number];

/** Each class's usage, from its sums and its waits. What the log does not record is unknown. */
export function usageOf(slice: Slice, classCodes: ClassCodes, sums = sumsOf(slice, classCodes)) {
  const { jobs } = slice;
  const waits = describedBy(classCodes, waitsOf(slice));
  const eligibleWaits = jobs.has("eligible") ? describedBy(classCodes, eligibleWaitsOf(slice)) : [];
  const ifKnown = (field: string, value: number) => (jobs.has(field) ? value : NaN);
  return waits.map((wait, at) => {
    const eligibleWait = eligibleWaits[at] ?? { mean: NaN, median: NaN, p95: NaN };
    return {
      present: sums.present[at],
      jobs: sums.jobs[at],
      jobsStarted: ifKnown("wait", sums.jobsStarted[at]),
      coreHours: ifKnown("coreHours", sums.coreHours[at]),
      gpuHours: ifKnown("gpus", sums.gpuHours[at]),
      medianWait: wait.median,
      meanWait: wait.mean,
      p95Wait: wait.p95,
      medianEligibleWait: eligibleWait.median,
      meanEligibleWait: eligibleWait.mean,
      p95EligibleWait: eligibleWait.p95,
      completedShare: ratio(sums.completed[at], sums.ended[at]),
      cpuEfficiency: ratio(sums.cpuHours[at], sums.cpuHoursHeld[at]),
      memoryEfficiency: ratio(sums.memoryHours[at], sums.memoryHoursHeld[at]),
    };
  });
}

/** The sum of hours × `field` (such as core-hours) in each bin between the edges, for a slice's rows. */
export const hoursBetween = aggregate(
  ({ jobs, rows, from }: Slice, field: string, edges: number[]) => {
    const { start, end } = jobIntervals(jobs);
    const amounts = jobs.values(field);
    const firstBins = binsOf(gather(start, rows), edges.with(0, -Infinity));
    return {
      length: rows.length,
      size: edges.length - 1,
      add(places, hours) {
        for (let i = 0; i < places.length; i++) {
          const job = rows[places[i]];
          let bin = firstBins[places[i]];
          if (bin < 0 || !(amounts[job] > 0)) continue;
          for (; bin < hours.length && edges[bin] < end[job]; bin++) {
            const seconds =
              Math.min(end[job], edges[bin + 1]) - Math.max(start[job], edges[bin], from);
            hours[bin] += (amounts[job] * Math.max(0, seconds)) / HOUR;
          }
        }
      },
    };
  },
);

/** Each row's core-hours in the period, and 1 if it was submitted in it. */
const amountsOf = cached(({ jobs, rows, from, to }: Slice) => {
  const [{ start, end }, arrival, processors] = [
    jobIntervals(jobs),
    arrivalTimes(jobs),
    jobs.values("processors"),
  ];
  const [coreHours, submitted] = [new Float64Array(rows.length), new Uint16Array(rows.length)];
  for (let i = 0; i < rows.length; i++) {
    const job = rows[i];
    const hours = (Math.min(end[job], to) - Math.max(start[job], from)) / HOUR;
    if (hours > 0) coreHours[i] = hours * processors[job];
    submitted[i] = Number(arrival[job] >= from && arrival[job] < to);
  }
  return { coreHours, submitted };
});

export type Size = Pick<Usage, "present" | "jobs" | "coreHours">;

/** The part of each class's usage that charts show, which follows a brush. */
export function sizesOf(
  selected: RowSet | undefined,
  slice: Slice,
  { codes, count }: ClassCodes,
): Size[] {
  const { coreHours, submitted } = amountsOf(slice);
  const [present, jobs, hours] = [undefined, submitted, coreHours].map((weights) =>
    tallyOf(amongRows(selected, slice.rows), codes, count, weights),
  );
  const isKnown = slice.jobs.has("coreHours");
  return Array.from(present, (_, at) => ({
    present: present[at],
    jobs: jobs[at],
    coreHours: isKnown ? hours[at] : NaN,
  }));
}
