import { WEEK } from "../../math/calendar";
import { hullOf, lengthOf, totalLength } from "../../math/stretches";
import { edgeTolerance, endOf } from "../../trace/extent";
import { STATUSES } from "../../trace/fields";
import { counted, formatDuration, formatNumber, inSentence } from "../../trace/format";
import { jobIntervals } from "../../trace/job-intervals";
import { elapsedTimes } from "../../trace/jobs";
import { datesOf, isRelative, toTheMinute } from "../../trace/period";
import { ALL_RESOURCES } from "../../trace/resources";
import { MAX_PLAUSIBLE_UTILISATION, MEASURES_OF, NOTABLE_SHARE } from "./measures";
import { staleRules } from "./rules";
import type { ReportPeriod, ReportScope } from "./scope";
import { titleOf } from "./side-table";
import type { ReportStats } from "./stats";
import { firstFew, sumNotes, sumWarnings } from "./sum-notes";

const PREEMPTED = STATUSES.indexOf("preempted");

const isPartial = ({ coverage }: ReportPeriod) => coverage.share < 1;

export const periodLabel = (period: ReportPeriod) =>
  period.name + (isPartial(period) ? " (part)" : "");

export function describeDates({
  period,
  parameters: { period: typed, asOf },
  extent,
  jobs,
}: ReportScope): string {
  const { clock } = jobs;
  const dates = datesOf(period, clock) + (clock.origin === null ? "" : `, ${clock.zone} time`);
  if (typed === undefined || !isRelative(typed)) return dates;
  const reference = /^\s*this/i.test(typed)
    ? `the last submission, ${toTheMinute(extent.lastSubmission, clock)}`
    : `the log's end, ${toTheMinute(endOf(extent), clock)}`;
  return `${dates}: "${typed}" as of ${asOf ?? reference}`;
}

export function warningsOf(scope: ReportScope, stats: ReportStats): string[] {
  const { period, before, jobs } = scope;
  const { lastSubmission, closes } = scope.extent;
  const runsOn =
    period.to > lastSubmission + edgeTolerance(lengthOf(period)) && closes > lastSubmission;
  const keptUntil = hullOf(jobs.cover).to;
  const isEarlier =
    !scope.parameters.period && jobs.cover.length > 0 && keptUntil < lastSubmission - WEEK;
  return [
    ...sliceWarnings(scope),
    ...coverageWarnings(
      scope,
      period,
      `The totals cover only that part${runsOn ? ", and the jobs that kept running after it" : ""}.`,
    ),
    ...(before ? coverageWarnings(scope, before, "Changes in totals are not like for like.") : []),
    ...staleRules(scope),
    ...(isEarlier
      ? [
          `The rules keep nothing after ${toTheMinute(keptUntil, jobs.clock)}, so this may not be the log's latest period.`,
        ]
      : []),
    ...joinWarnings(scope, stats),
    ...capacityWarnings(scope, stats),
    ...memoryWarnings(stats),
    ...sumWarnings(scope, stats),
  ];
}

const sliceWarnings = ({ whole: { slice } }: ReportScope) =>
  slice
    ? [
        `This report is of a slice of the log: the jobs where ${slice.join(" and ")}. Every total and utilisation leaves out the other jobs, even those that ran in the period.`,
      ]
    : [];

/** A job that is killed for its memory has used all of it, and so looks efficient. */
function memoryWarnings({ now: { outOfMemory, jobs, memoryEfficiency } }: ReportStats): string[] {
  return memoryEfficiency >= 0 && outOfMemory > NOTABLE_SHARE * jobs
    ? [
        `${formatNumber(outOfMemory)} of ${counted(jobs, "job")} died out of memory. They raise the memory efficiency, though they asked for too little.`,
      ]
    : [];
}

function capacityWarnings({ jobs, capacities }: ReportScope, { now }: ReportStats): string[] {
  return ALL_RESOURCES.flatMap(({ id, one, many }) => {
    const { utilisation } = MEASURES_OF[id];
    const otherCause = jobs.has("wait")
      ? `jobs shared ${many}`
      : "they waited, which the log does not record";
    return now[utilisation] > MAX_PLAUSIBLE_UTILISATION
      ? `Jobs held more than the capacity of ${counted(capacities[id] ?? 0, one)}. Either that is too low, or ${otherCause}.`
      : [];
  });
}

function coverageWarnings(
  { extent, jobs: { clock, slice } }: ReportScope,
  period: ReportPeriod,
  consequence: string,
) {
  const { share, gap } = period.coverage;
  const [opens, last] = [extent.opens, extent.lastSubmission].map((time) =>
    toTheMinute(time, clock),
  );
  const log = slice ? "slice" : "log";
  const silence = gap ? `, with none in ${datesOf(gap, clock)}` : "";
  const reach = `it runs from ${opens} to its last submission at ${last}${silence}`;
  const percent = Math.min(99, Math.round(100 * share)) || "under 1";
  const partly =
    period.to <= extent.opens || period.from > extent.closes
      ? `The ${log} does not cover ${period.name}: ${reach}.`
      : `The ${log} covers ${period.name} only partly (${percent}%): ${reach}. ${consequence}`;
  if (isPartial(period)) return [partly];
  return gap
    ? [
        `No job was submitted in ${datesOf(gap, clock)}, so the ${log} may lack ${period.name.startsWith("the whole") ? "that time" : `part of ${period.name}`}.`,
      ]
    : [];
}

function joinWarnings({ join, jobs, inputs }: ReportScope, { keys = [] }: ReportStats): string[] {
  if (!join)
    return inputs
      .filter(({ name }) => name === "table")
      .map(
        (table) =>
          `${titleOf(table)} is not joined, since neither its headings nor its keys show what in the log it is about. To join it, choose the field under Matches (the parameter on).`,
      );
  const { title, on, groups, ambiguous, faults } = join;
  const [field, group] = [inSentence(jobs.label(on)), inSentence(join.label)];
  const unmatched = [...faults.keys()]
    .filter((code) => keys[code].present > 0)
    .map((code) => jobs.texts(on).texts[code]);
  if (groups.length + ambiguous.length === 0)
    return [
      `No key of ${title} matches any ${field} in the log. Choose its key column, and the field that it matches.`,
    ];
  return [
    ambiguous.length > 0 &&
      `${title} gives more than one ${group} for the ${field} ${firstFew(ambiguous)}. Such a key is left unmatched, so that nothing counts twice.`,
    unmatched.length > 0 &&
      `${title} gives no ${group} for ${counted(unmatched.length, `${field} key`)} of this period (${firstFew(unmatched)}). See Unmatched keys.`,
  ].filter((warning) => warning !== false);
}

/** How the numbers are defined, and what the log lacks. */
export function notesOf(scope: ReportScope, { now }: ReportStats) {
  const { period, before, jobs, resource, capacities, parameters, rules } = scope;
  const hoursName = inSentence(resource.hoursLabel);
  const { start, end } = jobIntervals(jobs);
  const [wait, runtime, sizes] = jobs.valuesOf("wait", "runtime", resource.size);
  const elapsed = elapsedTimes(jobs);
  const status = jobs.texts("status").codes;
  function countJobs(test: (job: number) => boolean): number {
    const { rows } = period.slice;
    let count = 0;
    for (let i = 0; i < rows.length; i++) if (test(rows[i])) count++;
    return count;
  }
  const crossing = countJobs(
    (job) => start[job] < period.slice.from || (start[job] < period.to && end[job] > period.to),
  );
  const noWait = countJobs((job) => Number.isNaN(wait[job]) && end[job] >= 0);
  const running = countJobs((job) => Number.isNaN(runtime[job]) && elapsed[job] >= 0);
  const noStatus = countJobs((job) => status[job] < 0);
  const noHours = countJobs((job) => Number.isNaN(sizes[job] * elapsed[job]));
  const capacity = capacities[resource.id];
  const { inUse } = period.coverage;
  const over =
    totalLength(inUse) < lengthOf(period)
      ? `the ${formatDuration(totalLength(inUse))} of the period that the log covers${rules.length > 0 ? " and the rules keep" : ""}`
      : "the period";
  const lacking = Object.entries({
    [resource.id === "cores" ? "run times or sizes" : "processors"]: now.coreHours,
    GPUs: now.gpuHours,
    waits: now.medianWait,
    "times of eligibility": now.medianEligibleWait,
    outcomes: now.completedShare,
    "CPU times": now.cpuEfficiency,
    "memory used together with memory requested": now.memoryEfficiency,
  }).flatMap(([name, value]) => (Number.isNaN(value) ? name : []));
  return [
    "A job and its outcome count in the period in which it was submitted, and its wait in the period in which it started.",
    countJobs((job) => status[job] === PREEMPTED) > 0 &&
      "Each attempt of a requeued job is a job, and all but the last show as preempted.",
    `Hours count in the period in which they were used, so periods add up. Split at this period's start or end: ${counted(crossing, "job")}.`,
    noWait > 0 &&
      `Assumed to have started on submission, since no wait is recorded: ${counted(noWait, "job")}.`,
    running > 0 && `Still running, and counted with the time so far: ${counted(running, "job")}.`,
    noHours > 0 &&
      `With no ${hoursName} (never started, or no run time or size): ${counted(noHours, "job")}.`,
    ...sumNotes(scope),
    capacity === undefined
      ? `Utilisation needs the machine's capacity, which the log does not state. Give its number of ${resource.many}.`
      : `Utilisation is the ${hoursName} used, divided by those that ${formatNumber(capacity)} ${resource.many} (${resource.id !== "cores" || parameters.capacity ? "as given" : jobs.machineSizeSource}) offer in ${over}, with no allowance for downtime.`,
    now.memoryUtilisation >= 0 && "Memory utilisation counts the memory that jobs asked for.",
    now.nodeUtilisation >= 0 &&
      (jobs.has("hosts")
        ? "In node utilisation a node that jobs share counts once, though each job has its node-hours."
        : "The log does not name each job's nodes, so in node utilisation a shared node counts once for each job."),
    now.completedShare >= 0 &&
      `Completed is a share of the jobs that have ended${noStatus > 0 ? `, excluding ${counted(noStatus, "job")} with no known status` : ""}.`,
    now.cpuEfficiency >= 0 &&
      "CPU efficiency is CPU time divided by allocated core time, for the ended jobs that record it.",
    now.memoryEfficiency >= 0 &&
      "Memory efficiency is peak memory divided by requested memory, weighted by run time, for the ended jobs that record both.",
    now.gpuUse >= 0 &&
      "GPU use is weighted by GPU-hours, for the ended jobs that record it. Slurm records a job's peak, so there the use is at most this, and the idle time at least this.",
    [now.idleCoreHours, now.idleGpuHours, now.idleMemoryHours].some((idle) => idle >= 0) &&
      "Idle hours are those that a job held and did not use, for the ended jobs that record their use.",
    lacking.length > 0 && now.jobs >= 0 && `Not recorded for this period: ${lacking.join(", ")}.`,
    !before && "The log covers too little of this period or the one before, so no change is given.",
  ].filter((note) => note !== false);
}
