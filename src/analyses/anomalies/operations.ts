import { greatest, rollups } from "d3-array";
import { findOutages } from "../../engines/detection/outages";
import { findFailureBursts } from "../../engines/detection/surges";
import { findWaitRises } from "../../engines/detection/wait-rises";
import { widened } from "../../math/numbers";
import { allIndices, gather, indicesWhere, sortOrder } from "../../math/order";
import { hullOf } from "../../math/stretches";
import { classesOf } from "../../trace/classes";
import { writeLiteral } from "../../trace/expression/literals";
import { counted, formatDuration, formatTime, formatValue } from "../../trace/format";
import { jobIntervals } from "../../trace/job-intervals";
import { coveredArrivals, coveredTime, type Jobs } from "../../trace/jobs";
import { resourceOf } from "../../trace/resources";
import { dayOf, type Finding, lasting, submittedBetween } from "./findings";

const literal = (jobs: Jobs, time: number) => writeLiteral(time, "time", jobs.clock);
const percent = (jobs: Jobs, share: number) =>
  formatValue(Math.round(100 * share) / 100, "share", jobs.clock);

/** How many users some jobs have, and words such as " of 12 users" or " of user 3". */
function ownersOf(jobs: Jobs, rows: Uint32Array) {
  const { codes } = jobs.texts("user");
  const counts = rollups(
    rows.filter((row) => codes[row] >= 0),
    ({ length }) => length,
    (row) => codes[row],
  );
  const largest = greatest(counts, ([, count]) => count);
  if (!largest) return { users: NaN, whose: "" };
  const name = classesOf(jobs, "user").name(largest[0]);
  const several = counts.length > 1 ? ` of ${counted(counts.length, "user")}` : "";
  const most = largest[1] > rows.length / 2 ? ` (most of them ${name}'s)` : "";
  return {
    users: counts.length,
    whose: largest[1] === rows.length ? ` of ${name}` : several + most,
  };
}

export function outages(jobs: Jobs, strictness: number): Finding[] {
  if (!jobs.has("wait")) return [];
  const { size: field } = resourceOf(jobs);
  const size = jobs.has(field) ? jobs.numbers(field) : new Float64Array(jobs.count).fill(1);
  const [submit, start] = jobs.numbersOf("submit", "start");
  const schedule = { submit, start, end: widened(jobIntervals(jobs).end), size };
  const covered = coveredTime(jobs);
  return findOutages(schedule, hullOf(covered), strictness).flatMap((outage): Finding[] => {
    const { from, to, use, submitted, rows } = outage;
    const { users, whose } = ownersOf(jobs, rows);
    // One user's jobs may wait for a limit or for each other.
    if (users === 1 && jobs.texts("user").texts.length > 1) return [];
    if (!covered.some((stretch) => stretch.from <= from && to <= stretch.to)) return [];
    const level =
      use < 0.005 ? "Almost nothing ran" : `Use fell to ${percent(jobs, use)} of the usual`;
    return [
      {
        kind: "outage",
        what: `${level} for ${formatDuration(to - from)} from ${formatTime(from, jobs.clock)}, and ${counted(rows.length, "job")}${whose} were left waiting`,
        strength: to - from,
        from,
        to,
        rows,
        select: `submit >= ${literal(jobs, submitted.from)} && submit <= ${literal(jobs, submitted.to)} && start >= ${literal(jobs, to)}`,
        isExact: true,
        facts: { from, to, length: to - from, use, jobs: rows.length },
      },
    ];
  });
}

export function failureBursts(jobs: Jobs, strictness: number): Finding[] {
  const { codes, texts } = jobs.texts("status");
  if (!texts.includes("failed")) return [];
  const code = texts.indexOf("failed");
  const [submit, runtime] = jobs.numbersOf("submit", "runtime");
  const [field, end] = jobs.has("wait")
    ? ["end", jobs.numbers("end")]
    : ["submit + runtime", submit.map((time, row) => time + runtime[row])];
  const ended = indicesWhere(jobs.count, (row) => codes[row] >= 0 && !Number.isNaN(end[row]));
  const byEnd = gather(ended, sortOrder(gather(end, ended)));
  const failed = byEnd.filter((row) => codes[row] === code);
  return findFailureBursts(gather(end, failed), gather(end, byEnd), strictness).map((burst) => {
    const [from, to] = [end[failed[burst.from]], end[failed[burst.to - 1]]];
    const rows = failed.slice(burst.from, burst.to).sort();
    const { share, otherwise } = burst;
    return {
      kind: "failures",
      what: `${counted(rows.length, "job")}${ownersOf(jobs, rows).whose} failed ${lasting(from, to, jobs)}: ${percent(jobs, share)} of those that ended then, against ${percent(jobs, otherwise)} at other times`,
      strength: rows.length,
      from,
      to,
      rows,
      select: `status == "failed" && ${field} >= ${literal(jobs, from)} && ${field} <= ${literal(jobs, to)}`,
      isExact: true,
      facts: { from, to, jobs: rows.length, share, otherwise },
    };
  });
}

export function waitRises(jobs: Jobs, strictness: number): Finding[] {
  const submit = widened(coveredArrivals(jobs));
  return findWaitRises(submit, jobs.numbers("wait"), strictness).map((rise) => {
    const { meanBefore, meanAfter } = rise;
    const rows = allIndices(rise.to - rise.from).map((i) => rise.from + i);
    const [from, to] = [submit[rise.from], submit[rise.to - 1]];
    return {
      kind: "rise",
      what: `The mean wait rose from ${formatDuration(meanBefore)} to ${formatDuration(meanAfter)} for the ${counted(rows.length, "job")}${ownersOf(jobs, rows).whose} submitted from ${dayOf(jobs, rise.from)} to ${dayOf(jobs, rise.to - 1)}`,
      strength: (meanAfter - meanBefore) * rows.length,
      from,
      to,
      rows,
      select: submittedBetween(jobs, rise.from, rise.to - 1),
      isExact: true,
      facts: { from, to, meanBefore, meanAfter, jobs: rows.length },
    };
  });
}
