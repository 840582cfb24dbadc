import { bisectLeft } from "d3-array";
import { calendarOf, DAY, HOUR } from "../math/calendar";
import type { Numbers } from "../math/numbers";
import type { Stretch } from "../math/stretches";
import type { JobData } from "./trace";

/** Fewer jobs than this say little about where a log begins and ends. */
export const MANY_JOBS = 100;

/**
 * A margin is a sparse stretch at either end of a log. It has at most these shares of the jobs and
 * of the active hours, and this share of the rest's activity.
 */
const MARGIN = { jobs: 0.05, hours: 0.1, activity: 0.1 };
/** The shortest margins, as shares of the rest of a log with many jobs. A few old jobs are common. */
const MIN_MARGIN = { early: 0.25, late: 1 };
/** Even in a small log, a date this far from the rest is an error. */
const IMPLAUSIBLE_GAP = 5 * 365 * DAY;
/**
 * An export is taken to begin at a round time if one lies this close before the first job end, as a
 * share of the log's length.
 */
const ROUNDING = 0.02;
/** A lead-in has under this share of the rest's arrival rate, and at least this share of its length. */
const LEAD_IN = { rate: 0.25, length: 0.005, jobsAfter: 10 };

/**
 * The stretch of time in which a log seems to hold every submission. `endOf` is NaN for a job
 * that has not run to an end. docs/methods.md gives the rules in words.
 */
export function findCover(
  submit: Numbers,
  endOf: (job: number) => number,
  { clock, opensAt = -Infinity }: Pick<JobData, "clock" | "opensAt">,
): Stretch {
  const known = Math.min(bisectLeft(submit, opensAt), submit.length - 1);
  const marginsFrom = (row: number) => withoutMargins(submit.subarray(row)).map((i) => row + i);
  const [first, end] = marginsFrom(known);
  const to = submit[end - 1] + 1;
  if (opensAt > -Infinity && first === known) return { from: Math.min(opensAt, submit[first]), to };

  /**
   * Where the lead-in ends, if there is one. An export of the jobs that ran after some moment
   * begins with a sparse lead-in: the older jobs that lasted until then.
   */
  function endOfLeadIn(row: number): number | undefined {
    const from = submit[row];
    let firstEnd = Infinity;
    for (let job = 0; job < end && submit[job] < firstEnd; job++)
      if (endOf(job) >= from && endOf(job) < firstEnd) firstEnd = endOf(job);
    const opening = bisectLeft(submit, firstEnd);
    const [before, after] = [opening - row, end - opening];
    const isLeadIn =
      firstEnd - from > Math.max(HOUR, LEAD_IN.length * (to - firstEnd)) &&
      after >= LEAD_IN.jobsAfter &&
      before / (firstEnd - from) < (LEAD_IN.rate * after) / (to - firstEnd);
    if (!isLeadIn) return undefined;
    const wall = calendarOf(clock).toWall(firstEnd);
    const most = Math.min(ROUNDING * (to - firstEnd), firstEnd - from);
    return firstEnd - ([wall % DAY, wall % HOUR].find((past) => past <= most) ?? 0);
  }

  // A lead-in looks like a margin too, and tells more exactly where the log begins.
  const opens = endOfLeadIn(known);
  if (opens !== undefined) {
    const opening = bisectLeft(submit, opens);
    if (first <= opening || marginsFrom(opening)[0] === opening) return { from: opens, to };
  }
  return { from: endOfLeadIn(first) ?? submit[first], to };
}

/** The rows that are left without the few jobs that lie far before or after all others. */
function withoutMargins(submit: Numbers): [first: number, end: number] {
  // Activity is counted in hours with a submission, so that one burst cannot outweigh the log.
  const { length } = submit;
  const firstRows = [];
  for (
    let row = 0;
    row < length;
    row = bisectLeft(submit, HOUR * (Math.floor(submit[row] / HOUR) + 1), row + 1)
  )
    firstRows.push(row);
  const few = Math.min(3, (length - 1) >> 1);
  const spare = Math.max(few, Math.floor(MARGIN.jobs * length));
  const cuts = 1 + Math.max(few, Math.floor(MARGIN.hours * firstRows.length));
  const early = firstRows.filter((row) => row <= spare).slice(0, cuts);
  const late = [...firstRows.filter((row) => row >= length - spare && row > spare), length]
    .reverse()
    .slice(0, cuts);
  const core = submit[late[late.length - 1] - 1] - submit[early[early.length - 1]] + HOUR;
  const activeHours = firstRows.length - (early.length - 1) - (late.length - 1);

  /** How many active hours to cut: the number that removes the most time beyond their allowance. */
  const cutOf = (side: keyof typeof MIN_MARGIN, lengths: number[]) => {
    const least = length >= MANY_JOBS ? Math.max(DAY, MIN_MARGIN[side] * core) : Infinity;
    const gains = lengths.map(
      (seconds, hours) => seconds - (hours * core) / activeHours / MARGIN.activity,
    );
    const best = gains.reduce((found, gain, hours) => (gain > gains[found] ? hours : found), 0);
    return lengths[best] > Math.min(least, IMPLAUSIBLE_GAP) ? best : 0;
  };
  return [
    early[
      cutOf(
        "early",
        early.map((row) => submit[row] - submit[0]),
      )
    ],
    late[
      cutOf(
        "late",
        late.map((row) => submit[length - 1] - submit[row - 1]),
      )
    ],
  ];
}
