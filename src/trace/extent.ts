import { cached } from "../math/cache";
import { DAY, WEEK } from "../math/calendar";
import type { Numbers } from "../math/numbers";
import { countAtMost } from "../math/order";
import { clipped, hullOf, lengthOf, overlap, type Stretch } from "../math/stretches";
import { MANY_JOBS } from "./cover";
import { jobIntervals } from "./job-intervals";
import type { Jobs } from "./jobs";

/** The times at which a log begins and ends. */
export interface Extent {
  /** The earliest submission, ignoring jobs that had ended before the log opens. */
  firstSubmission: number;
  /** The ends of the log's cover. */
  opens: number;
  lastSubmission: number;
  /** The latest submission, start or end of any job submitted within the cover. */
  closes: number;
  /** The log has all use of the machine up to here. After it, jobs submitted later are missing. */
  fullUntil: number;
}

export interface Coverage {
  /** The share of the period in which the log has submissions. */
  share: number;
  /** The period from when the log opens, which totals are taken over. */
  counted: Stretch;
  /** The parts of the period that utilisation is taken over. */
  inUse: Stretch[];
  /** The longest stretch inside the log with no submission, if that is long enough to matter. */
  gap?: Stretch;
}

const MISSING_SHARE = 0.25;
const GAP = { shareOfPeriod: 0.1, meanPauses: 50 };

/** No log has a job at the very first and last second of a period. This much may be missing at each end. */
export const edgeTolerance = (seconds: number) => Math.min(DAY, seconds / 100);

export const extentOf = cached((jobs: Jobs): Extent => {
  const submit = jobs.values("submit");
  const { start, end } = jobIntervals(jobs);
  const { from: opens, to } = hullOf(jobs.cover);
  const lastSubmission = to - 1;
  let [firstSubmission, closes, outlasting] = [Infinity, lastSubmission, 0];
  for (let job = 0; job < jobs.count && submit[job] < to; job++) {
    if (submit[job] >= opens || end[job] >= opens)
      firstSubmission = Math.min(firstSubmission, submit[job]);
    if (start[job] > closes) closes = start[job];
    if (end[job] > closes) closes = end[job];
    if (end[job] > to) outlasting++;
  }
  // A small log, or a batch submitted at once, is taken to have no later jobs missing.
  const drains = jobs.count >= MANY_JOBS && outlasting < jobs.count / 2;
  return { firstSubmission, opens, lastSubmission, closes, fullUntil: drains ? to : closes };
});

/** The moment that relative periods count from. A job that runs on for long does not move it. */
export const endOf = ({ lastSubmission, closes }: Extent) =>
  Math.min(closes, lastSubmission + WEEK);

/** `kept` is what the rules leave of the log's cover. */
export function coverageOf(jobs: Jobs, period: Stretch, kept = jobs.cover): Coverage {
  const extent = extentOf(jobs);
  const slack = edgeTolerance(lengthOf(period));
  const within = (from: number, to: number) =>
    overlap(period, {
      from: from <= period.from + slack ? period.from : from,
      to: to >= period.to - slack ? period.to : to,
    });
  const covered = within(extent.opens, extent.lastSubmission);
  const gap = longestPause(jobs.values("submit"), covered);
  const meanPause = (extent.lastSubmission - extent.opens) / jobs.count;
  const least = Math.max(DAY, GAP.shareOfPeriod * lengthOf(period), GAP.meanPauses * meanPause);
  // A gap this long is more likely a missing export than a holiday.
  const isMissing = lengthOf(gap) > Math.max(least, MISSING_SHARE * lengthOf(period));
  return {
    share: (lengthOf(covered) - (isMissing ? lengthOf(gap) : 0)) / lengthOf(period),
    counted: within(extent.opens, Infinity),
    inUse: clipped(
      // Where the rules cut nothing off, the ends are the log's own.
      kept.map(({ from, to }) => ({
        from: from > extent.opens ? from : -Infinity,
        to: to <= extent.lastSubmission ? to : Infinity,
      })),
      within(extent.opens, extent.fullUntil),
    ),
    gap: lengthOf(gap) > least ? gap : undefined,
  };
}

const longestPause = cached((submit: Numbers, { from, to }: Stretch): Stretch => {
  let [longest, seconds, last] = [{ from, to: from }, 0, from];
  for (let job = countAtMost(submit, from); last < to; job++) {
    const next = job < submit.length && submit[job] < to ? submit[job] : to;
    if (next - last > seconds) [longest, seconds] = [{ from: last, to: next }, next - last];
    last = next;
  }
  return longest;
});
