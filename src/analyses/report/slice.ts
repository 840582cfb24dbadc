import { bisectLeft } from "d3-array";
import { cached } from "../../math/cache";
import { HOUR } from "../../math/calendar";
import { BLOCK, type Numbers } from "../../math/numbers";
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

/** The last start or end in each block of jobs, so that a period passes over the blocks before it. */
const lastInBlocks = cached((start: Numbers, end: Numbers) => {
  const last = new Float64Array(Math.ceil(start.length / BLOCK));
  for (let block = 0; block < last.length; block++) {
    let latest = -Infinity;
    for (let job = block * BLOCK; job < Math.min(start.length, (block + 1) * BLOCK); job++) {
      if (start[job] > latest) latest = start[job];
      if (end[job] > latest) latest = end[job];
    }
    last[block] = latest;
  }
  return last;
});

/** Those of the first jobs that ran in a period. */
function ranIn(jobs: Jobs, count: number, { from, to }: Stretch): number[] {
  const { start, end } = jobIntervals(jobs);
  const rows: number[] = [];
  for (const [block, last] of lastInBlocks(start, end).entries()) {
    if (last < from) continue;
    for (let job = block * BLOCK; job < Math.min(count, (block + 1) * BLOCK); job++)
      if (start[job] < to && (start[job] >= from || end[job] > from)) rows.push(job);
  }
  return rows;
}

export const sliceOf = cached((jobs: Jobs, from: number, to: number): Slice => {
  const submit = jobs.values("submit");
  const [first, last] = [from, to].map((time) => bisectLeft(submit, time));
  const earlier = ranIn(jobs, first, { from, to });
  const rows = new Uint32Array(earlier.length + Math.max(0, last - first));
  rows.set(earlier);
  for (let i = earlier.length, job = first; job < last; job++) rows[i++] = job;
  return { jobs, from, to, rows };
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
