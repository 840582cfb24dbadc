import { binsOf, recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import { HOUR } from "../../math/calendar";
import { type Codes, mapped, type Numbers } from "../../math/numbers";
import { gather } from "../../math/order";
import { aggregate, sumsBy, tallyOf } from "../../query/aggregates";
import { quantilesBy } from "../../query/quantiles";
import { amongRows, type RowSet } from "../../query/row-set";
import {
  idleHours,
  MEASURED_RESOURCES,
  type MeasuredResource,
  meterOf,
  OUT_OF_MEMORY,
  USE_FIELDS,
} from "../../trace/efficiency";
import { STATUSES } from "../../trace/fields";
import { jobIntervals } from "../../trace/job-intervals";
import { arrivalTimes } from "../../trace/jobs";
import type { Resource } from "../../trace/resources";
import { type Amount, hoursAmount, resourceAmounts, type Sum } from "./amounts";
import { fieldClasses } from "./classes";
import { type Measure, ratio, type Utilisation } from "./measures";
import { hoursIn, type Slice } from "./slice";

/** By key, each class's total of something that adds up, over classes of jobs and over periods. */
type Totals = Record<string, Float64Array>;

/** For each row of a slice, which of `count` classes it is in. */
export interface ClassCodes {
  codes: Codes;
  count: number;
}

const [COMPLETED, RUNNING, PENDING] = ["completed", "running", "pending"].map((status) =>
  STATUSES.indexOf(status),
);

export const asOneClass = cached(
  ({ rows }: Slice): ClassCodes => ({
    codes: new Int8Array(rows.length),
    count: 1,
  }),
);

/** The classes of one field or several, and a last one for the jobs that have none. */
export const byField = cached(({ jobs, rows }: Slice, by: string): ClassCodes => {
  const { codes, parts } = fieldClasses(jobs, by);
  const table = [parts.length - 1, ...parts.slice(1).keys()];
  return { codes: recoded(gather(codes, rows), table, table.length), count: table.length };
});

/** A job and its outcome count in the period of its submission. */
export const countsOf = cached(({ jobs, rows, from, to }: Slice, { codes, count }: ClassCodes) => {
  const zeros = () => new Float64Array(count);
  const [present, submitted, jobsStarted] = [zeros(), zeros(), zeros()];
  const [ended, completed, noOutcome, outOfMemory] = [zeros(), zeros(), zeros(), zeros()];
  const [{ start }, arrival] = [jobIntervals(jobs), arrivalTimes(jobs)];
  const [{ codes: status }, state] = [jobs.texts("status"), jobs.texts("state")];
  const killed = state.texts.indexOf(OUT_OF_MEMORY);
  for (let i = 0; i < rows.length; i++) {
    const job = rows[i];
    const at = codes[i];
    present[at]++;
    if (start[job] >= from && start[job] < to) jobsStarted[at]++;
    if (!(arrival[job] >= from && arrival[job] < to)) continue;
    submitted[at]++;
    if (status[job] >= 0 && status[job] !== RUNNING && status[job] !== PENDING) ended[at]++;
    if (status[job] < 0) noOutcome[at]++;
    if (status[job] === COMPLETED) completed[at]++;
    if (killed >= 0 && state.codes[job] === killed) outOfMemory[at]++;
  }
  return { present, jobs: submitted, jobsStarted, ended, completed, noOutcome, outOfMemory };
});

/** Each class's part of an amount in the period. */
export const totalBy = (slice: Slice, { codes, count }: ClassCodes, amount: Amount) =>
  tallyOf(undefined, codes, count, amount.partsIn(slice));

/** That, and each class's jobs that ran then with and without a value. */
export const amountBy = cached((slice: Slice, { codes, count }: ClassCodes, amount: Amount) => {
  const [known, lacking] = [0, 1].map(() => new Float64Array(count));
  const [parts, hours] = [amount.partsIn(slice), hoursIn(slice)];
  for (let i = 0; i < parts.length; i++)
    if (hours[i] > 0) (Number.isNaN(parts[i]) ? lacking : known)[codes[i]]++;
  return { total: totalBy(slice, { codes, count }, amount), known, lacking };
});

/** Each class's held, used and idle hours. A job's are shared among periods as its run time is. */
const usedBy = cached((slice: Slice, { codes, count }: ClassCodes, id: MeasuredResource) => {
  const { jobs, rows } = slice;
  const [{ hoursOf, shareOf }, runtime] = [meterOf(jobs, id), jobs.values("runtime")];
  const hours = hoursIn(slice);
  const [held, used, idle] = [0, 1, 2].map(() => new Float64Array(count));
  for (let i = 0; i < rows.length; i++) {
    const share = shareOf(rows[i]);
    if (Number.isNaN(share)) continue;
    const part = hoursOf(rows[i]) * (hours[i] / (runtime[rows[i]] / HOUR));
    held[codes[i]] += part;
    used[codes[i]] += part * share;
    idle[codes[i]] += idleHours(part, share);
  }
  return { [`${id} held`]: held, [`${id} used`]: used, [`${id} idle`]: idle };
});

export function totalsOf(slice: Slice, classCodes: ClassCodes, sums: Sum[]): Totals {
  const totals: Totals = { ...countsOf(slice, classCodes) };
  for (const amount of resourceAmounts(slice.jobs))
    totals[amount.key] = totalBy(slice, classCodes, amount);
  for (const id of MEASURED_RESOURCES)
    if (slice.jobs.has(USE_FIELDS[id])) Object.assign(totals, usedBy(slice, classCodes, id));
  for (const sum of sums) {
    const parts = Object.entries(amountBy(slice, classCodes, sum));
    for (const [part, values] of parts) totals[`${sum.key} sum ${part}`] = values;
  }
  return totals;
}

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

export type Usage = Record<Exclude<Measure, "users" | Utilisation> | "present", number> &
  Record<string, number>;

/** Each class's usage, from its totals and its waits. What the log does not record is unknown. */
export function usageOf(
  slice: Slice,
  classCodes: ClassCodes,
  sums: Sum[],
  totals = totalsOf(slice, classCodes, sums),
): Usage[] {
  const { jobs } = slice;
  const waits = describedBy(classCodes, waitsOf(slice));
  const eligibleWaits = jobs.has("eligible") ? describedBy(classCodes, eligibleWaitsOf(slice)) : [];
  const hasWaits = jobs.has("wait");
  // Many logs have states, but no word for this one.
  const namesDeaths = jobs.texts("state").texts.includes(OUT_OF_MEMORY);
  const none = new Float64Array(classCodes.count).fill(NaN);
  const [cores, gpus, memory] = MEASURED_RESOURCES.map((id) => {
    const [held, used, idle] = ["held", "used", "idle"].map(
      (kind) => totals[`${id} ${kind}`] ?? none,
    );
    return {
      efficiency: held.map((hours, at) => ratio(used[at], hours)),
      idle: held.map((hours, at) => (hours > 0 ? idle[at] : NaN)),
    };
  });
  const usages = waits.map((wait, at): Usage => {
    const eligibleWait = eligibleWaits[at] ?? { mean: NaN, median: NaN, p95: NaN };
    const total = (key: string) => (totals[key] ?? none)[at];
    return {
      present: total("present"),
      jobs: total("jobs"),
      jobsStarted: hasWaits ? total("jobsStarted") : NaN,
      coreHours: total("coreHours"),
      gpuHours: total("gpuHours"),
      memoryHours: total("memoryHours"),
      nodeHours: total("nodeHours"),
      medianWait: wait.median,
      meanWait: wait.mean,
      p95Wait: wait.p95,
      medianEligibleWait: eligibleWait.median,
      meanEligibleWait: eligibleWait.mean,
      p95EligibleWait: eligibleWait.p95,
      completedShare: ratio(total("completed"), total("ended")),
      cpuEfficiency: cores.efficiency[at],
      memoryEfficiency: memory.efficiency[at],
      outOfMemory: namesDeaths ? total("outOfMemory") : NaN,
      gpuUse: gpus.efficiency[at],
      idleCoreHours: cores.idle[at],
      idleGpuHours: gpus.idle[at],
      idleMemoryHours: memory.idle[at],
    };
  });
  for (const sum of sums) {
    const [total, known, lacking] = ["total", "known", "lacking"].map(
      (part) => totals[`${sum.key} sum ${part}`],
    );
    for (const [at, usage] of usages.entries()) {
      usage[sum.key] = lacking[at] > 0 && known[at] === 0 ? NaN : total[at];
      usage[sum.lacking] = lacking[at];
    }
  }
  return usages;
}

/** A resource's hours in each bin between the edges, for a slice's rows. */
export const hoursBetween = aggregate(
  ({ jobs, rows, from }: Slice, { size, unitSize }: Resource, edges: number[]) => {
    const { start, end } = jobIntervals(jobs);
    const amounts = jobs.values(size);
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
            hours[bin] += (amounts[job] * Math.max(0, seconds)) / unitSize / HOUR;
          }
        }
      },
    };
  },
);

/** 1 for each row that was submitted in the period. */
const submittedIn = cached(({ jobs, rows, from, to }: Slice) => {
  const arrival = arrivalTimes(jobs);
  const submitted = new Uint16Array(rows.length);
  for (let i = 0; i < rows.length; i++)
    submitted[i] = Number(arrival[rows[i]] >= from && arrival[rows[i]] < to);
  return submitted;
});

/** Each class's `present`, `jobs` and hours of a resource: what charts show, which follows a brush. */
export function sizesOf(
  selected: RowSet | undefined,
  slice: Slice,
  { codes, count }: ClassCodes,
  resource: Resource,
): Record<string, number>[] {
  const [present, jobs, hours] = [
    undefined,
    submittedIn(slice),
    hoursAmount(resource).partsIn(slice),
  ].map((weights) => tallyOf(amongRows(selected, slice.rows), codes, count, weights));
  return Array.from(present, (_, at) => ({
    present: present[at],
    jobs: jobs[at],
    [resource.hours]: hours[at],
  }));
}
