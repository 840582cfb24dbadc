import { bisectLeft } from "d3-array";
import { DAY, MINUTE } from "../../math/calendar";
import { Coverage } from "../../math/coverage";
import { mapped } from "../../math/numbers";
import { quantile } from "../../math/statistics";
import { hullOf } from "../../math/stretches";
import { RUNTIME_SO_FAR } from "../../trace/fields";
import { counted, formatDuration, formatTime, whole } from "../../trace/format";
import { Jobs } from "../../trace/jobs";
import type { JobData } from "../../trace/trace";

/** A scheduler gives a job a little while to end. */
const GRACE = MINUTE;
const MAX_STEPS = 100_000;

/** Warnings about features of a log that could change conclusions drawn from it. */
export function importWarnings(data: JobData, isSlice: boolean): string[] {
  const jobs = new Jobs(data);
  // The pauses in a slice are not the log's.
  const ofTime = isSlice ? [] : [uncovered, gaps];
  return [...ofTime, overCapacity, overLimits, stillRunning].flatMap((check) => check(jobs) ?? []);
}

function uncovered(jobs: Jobs): string | undefined {
  const { from, to } = hullOf(jobs.cover);
  const submit = jobs.values("submit");
  const [before, after] = [bisectLeft(submit, from), jobs.count - bisectLeft(submit, to)];
  if (before + after === 0) return undefined;
  const [first, last] = [from, to - 1].map((time) => formatTime(time, jobs.clock));
  const others = [
    before > 0 &&
      `${counted(before, "job")} submitted before, from ${formatTime(submit[0], jobs.clock)}`,
    after > 0 &&
      `${counted(after, "job")} submitted after, up to ${formatTime(submit[jobs.count - 1], jobs.clock)}`,
  ].filter(Boolean);
  return `The log covers ${first} to ${last}, and rates and charts over time keep to that. Totals also have ${others.join(", and ")}.`;
}

/** A gap is longer than a day, and than ten times the 99th percentile of inter-arrival times. */
function gaps(jobs: Jobs): string | undefined {
  const { from: opens, to } = hullOf(jobs.cover);
  const all = jobs.values("submit");
  const submit = all.subarray(bisectLeft(all, opens), bisectLeft(all, to));
  let next = 1;
  while (next < submit.length && submit[next] - submit[next - 1] <= DAY) next++;
  if (next >= submit.length) return undefined;
  const pauses = mapped(submit.subarray(1), (time, i) => time - submit[i]);
  // The rank is rounded down, or in a short log a gap would set its own threshold.
  const rank = Math.floor(0.99 * (pauses.length - 1)) / Math.max(1, pauses.length - 1);
  const threshold = Math.max(DAY, 10 * quantile(pauses.slice(), rank));
  const found = pauses.filter((pause) => pause > threshold);
  if (found.length === 0) return undefined;
  const longest = found.reduce((a, b) => Math.max(a, b));
  const from = formatTime(submit[pauses.indexOf(longest)], jobs.clock);
  return `The log has ${counted(found.length, "gap")} with no submission, the longest of ${formatDuration(longest)} from ${from}. Rates and utilisation over a gap come out low.`;
}

/** Use is averaged over steps of a minute or more, so that rounded times raise no alarm. */
function overCapacity(jobs: Jobs): string | undefined {
  const { machineSize } = jobs;
  if (!machineSize || !jobs.has("wait")) return undefined;
  const [submit, wait, runtime, processors] = jobs.valuesOf(
    "submit",
    "wait",
    "runtime",
    "processors",
  );
  const { from, to } = hullOf(jobs.cover);
  let span = 0;
  for (let job = 0; job < jobs.count && submit[job] < to; job++) {
    const end = submit[job] + wait[job] + runtime[job] - from;
    if (end > span) span = end;
  }
  const step = Math.max(MINUTE, span / MAX_STEPS);
  const use = new Coverage(Math.ceil(span / step) + 1, 1);
  for (let job = 0; job < jobs.count; job++) {
    const start = submit[job] + wait[job];
    const end = start + runtime[job];
    if (Number.isNaN(end + processors[job])) continue;
    use.add((start - from) / step, (end - from) / step, 0, 1, processors[job]);
  }
  const over = use.cells().filter((used) => Math.round(used) > machineSize);
  if (over.length === 0) return undefined;
  const peak = whole.format(over.reduce((a, b) => Math.max(a, b)));
  return `For ${formatDuration(over.length * step)} in all, jobs use more than the machine's ${counted(machineSize, "processor")}, and up to ${peak} on average over ${formatDuration(step)}. Either the capacity is wrong, or jobs shared processors or were suspended.`;
}

function overLimits(jobs: Jobs): string | undefined {
  if (!jobs.has("requestedTime")) return undefined;
  const [runtime, limit] = [jobs.values("runtime"), jobs.values("requestedTime")];
  let length = 0;
  for (let job = 0; job < jobs.count; job++) if (runtime[job] > limit[job] + GRACE) length++;
  return length > 0
    ? `${counted(length, "job")} ran over the requested time by more than a minute, so the request is no upper bound here.`
    : undefined;
}

function stillRunning(jobs: Jobs): string | undefined {
  if (!jobs.has(RUNTIME_SO_FAR)) return undefined;
  const { length } = jobs.numbers(RUNTIME_SO_FAR).filter((time) => time >= 0);
  return length > 0
    ? `${counted(length, "job")} had started and not ended. The time so far counts towards core-hours, and not in run-time statistics.`
    : undefined;
}
