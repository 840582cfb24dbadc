import { bisectLeft } from "d3-array";
import { cached } from "../../math/cache";
import { HOUR } from "../../math/calendar";
import type { Stretch } from "../../math/stretches";
import type { RowSet } from "../../query/row-set";
import { jobIntervals } from "../../trace/job-intervals";
import type { Jobs } from "../../trace/jobs";

/** Some jobs of a workload in a period. */
export interface Slice extends Stretch {
  jobs: Jobs;
  /** The jobs that were submitted or ran in the period. */
  rows: Uint32Array;
}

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

/** The hours that each row ran in the period. */
export const hoursIn = cached(({ jobs, rows, from, to }: Slice) => {
  const { start, end } = jobIntervals(jobs);
  const hours = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const seconds = Math.min(end[rows[i]], to) - Math.max(start[rows[i]], from);
    if (seconds > 0) hours[i] = seconds / HOUR;
  }
  return hours;
});
