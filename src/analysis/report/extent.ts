import { DAY, HOUR, WEEK } from "../../math/calendar";
import { countAtMost } from "../../math/order";
import type { Jobs } from "../../trace/jobs";
import { staysOf } from "../stays";

/** From one moment up to, but not including, another. */
export interface Stretch {
  from: number;
  to: number;
}

/** How far a log reaches. */
export interface Extent {
  firstSubmission: number;
  /** From here on it seems to hold every job. */
  opens: number;
  lastSubmission: number;
  /** The last moment at which it has a job. */
  closes: number;
}

export interface Coverage {
  /** Of the period, the share over which the log has submissions. */
  share: number;
  /** The part of the period in which it has jobs, which utilisation is taken over. */
  inUse: Stretch;
  /** The longest stretch inside the log with no submission, if that is long enough to matter. */
  gap?: Stretch;
}

/** Of the log's mean rate of arrivals. */
const THIN_ARRIVALS = 0.25;
const MISSING_SHARE = 0.25;
const GAP = { shareOfPeriod: 0.1, meanPauses: 50 };

export const lengthOf = ({ from, to }: Stretch) => Math.max(0, to - from);

export const overlap = (a: Stretch, b: Stretch): Stretch => ({
  from: Math.max(a.from, b.from),
  to: Math.min(a.to, b.to),
});

/** No log has a job at the very first and last second of a period. This much may be missing at each end. */
export const leeway = (seconds: number) => Math.min(DAY, seconds / 100);

export function extentOf(jobs: Jobs): Extent {
  const submit = jobs.numbers("submit");
  const { start, end } = staysOf(jobs);
  const [firstSubmission, lastSubmission] = [submit[0], submit[jobs.count - 1]];
  let [firstEnd, closes] = [lastSubmission, lastSubmission];
  for (let job = 0; job < jobs.count; job++) {
    if (end[job] < firstEnd) firstEnd = end[job];
    if (start[job] > closes) closes = start[job];
    if (end[job] > closes) closes = end[job];
  }
  // An export from some date also holds the few older jobs that had not ended by then.
  const earlyRate = countAtMost(submit, firstEnd) / (firstEnd - firstSubmission);
  const isThin =
    firstEnd > firstSubmission + HOUR &&
    earlyRate < (THIN_ARRIVALS * jobs.count) / (lastSubmission - firstSubmission);
  const opens = Math.max(isThin ? firstEnd : firstSubmission, jobs.opensAt ?? -Infinity);
  return { firstSubmission, opens, lastSubmission, closes };
}

/** The moment that relative periods count from. A job that runs on for long does not move it. */
export const endOf = ({ lastSubmission, closes }: Extent) =>
  Math.min(closes, lastSubmission + WEEK);

export function coverageOf(jobs: Jobs, extent: Extent, period: Stretch): Coverage {
  const slack = leeway(lengthOf(period));
  const within = (from: number, to: number) =>
    overlap(period, {
      from: from <= period.from + slack ? period.from : from,
      to: to >= period.to - slack ? period.to : to,
    });
  const covered = within(extent.opens, extent.lastSubmission);
  const gap = longestPause(jobs.numbers("submit"), covered);
  const meanPause = (extent.lastSubmission - extent.opens) / jobs.count;
  const least = Math.max(DAY, GAP.shareOfPeriod * lengthOf(period), GAP.meanPauses * meanPause);
  // So long a silence is a missing export rather than a holiday.
  const isMissing = lengthOf(gap) > Math.max(least, MISSING_SHARE * lengthOf(period));
  return {
    share: (lengthOf(covered) - (isMissing ? lengthOf(gap) : 0)) / lengthOf(period),
    inUse: within(extent.opens, extent.closes),
    gap: lengthOf(gap) > least ? gap : undefined,
  };
}

function longestPause(submit: Float64Array, { from, to }: Stretch): Stretch {
  let longest = { from, to: from };
  for (let job = countAtMost(submit, from), last = from; last < to; job++) {
    const next = Math.min(submit[job] ?? to, to);
    if (next - last > longest.to - longest.from) longest = { from: last, to: next };
    last = next;
  }
  return longest;
}
