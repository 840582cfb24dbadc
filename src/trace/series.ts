import type { Codes } from "../math/numbers";
import type { Jobs } from "./jobs";

// A series has the column `time` and a column for each measure. Where one file holds several, such
// as one for each machine, the text column `series` names them. Rows are by series, then by time.

/** An interval longer than this many typical ones means that a sample is missing. */
export const GAP_FACTOR = 1.5;

export interface SeriesRows {
  /** An index into the texts of `series`, or −1. */
  code: number;
  first: number;
  end: number;
}

export function measuresOf(samples: Jobs): string[] {
  return samples.names().filter((name) => name !== "time" && samples.find(name)?.kind === "number");
}

/** The rows of each series. */
export function seriesRowsOf(codes: Codes): SeriesRows[] {
  const stretches: SeriesRows[] = [];
  for (let first = 0, end = 1; first < codes.length; first = end++) {
    while (end < codes.length && codes[end] === codes[first]) end++;
    stretches.push({ code: codes[first], first, end });
  }
  return stretches;
}

/** The median step, and the gaps. Gaps are judged by the 90th percentile: some series mix two steps. */
export function cadenceOf(time: Float64Array, stretches: SeriesRows[]) {
  const intervals = new Float64Array(time.length - stretches.length);
  let count = 0;
  for (const { first, end } of stretches) {
    for (let row = first + 1; row < end; row++) intervals[count++] = time[row] - time[row - 1];
  }
  intervals.sort();
  const at = (share: number) => intervals[Math.floor(share * (count - 1))] ?? NaN;
  const longestStep = GAP_FACTOR * at(0.9);
  const gaps = intervals.filter((interval) => interval > longestStep);
  return { step: at(0.5), longestStep, gaps: gaps.length, longestGap: gaps.at(-1) ?? NaN };
}

/** The series that a job trace gives, by the name that a parameter takes. */
export const TRACE_MEASURES = {
  arrivals: "Arrivals",
  load: "Busy processors",
  queue: "Waiting jobs",
};

export const isJobTrace = (dataset: Jobs) => dataset.unit("submit") === "time";

export const sampleColumns = (samples: Jobs) => ["time", "series", ...measuresOf(samples)];
