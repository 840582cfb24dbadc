import type { Schedule } from "../../../engines/scheduling/schedule";
import { jobMark } from "../../../figures/charts/scatter";
import type { Subset } from "../../../figures/charts/subsets";
import type { Axis, Colour, Layer } from "../../../figures/figure";
import { findingsTable } from "../../../figures/findings";
import { columnsOf, type Table } from "../../../figures/table";
import { cached } from "../../../math/cache";
import { type Mask, rowsInMask } from "../../../math/mask";
import { totals } from "../../../math/statistics";
import { rowSetOf } from "../../../query/row-set";
import { cellAt } from "../../../trace/columns";
import { counted, formatDuration, formatNumber, formatTime } from "../../../trace/format";
import type { ComparedSchedule } from "./compared";
import { describeReasons, reasonsTable } from "./wait-reasons";

const MAX_LISTED = 200;

const ROLES = {
  running: { name: "Running when it came", colour: 4 },
  ahead: { name: "Ahead of it", colour: 2 },
  overtakers: { name: "Passed it", colour: 0 },
} satisfies Record<string, { name: string; colour: Colour }>;

type Role = keyof typeof ROLES;
const ROLE_IDS = Object.keys(ROLES) as Role[];

/** One job's wait in one schedule, and the jobs of its pool that contributed to it. */
export interface WaitExplanation {
  compared: ComparedSchedule;
  job: number;
  jobsByRole: Record<Role, Mask>;
}

/** Undefined unless exactly one job is selected and the schedule has it. */
export function explainWait(compared: ComparedSchedule): WaitExplanation | undefined {
  const { selected, jobs, schedule, run } = compared;
  if (selected?.count !== 1 || run.selection.count(jobs.count) !== 1) return undefined;
  const [job] = selected.first(1);
  if (!(schedule.start[job] >= schedule.submit[job])) return undefined;
  return { compared, job, jobsByRole: rolesAround(schedule, job) };
}

const rolesAround = cached(({ submit, start, end, poolOf }: Schedule, job: number) => {
  const where = (holds: (other: number) => boolean) =>
    new Uint8Array(start.length).map((_, other) =>
      Number(other !== job && poolOf[other] === poolOf[job] && holds(other)),
    );
  const [submitted, started] = [submit[job], start[job]];
  return {
    running: where((other) => other < job && start[other] <= submitted && end[other] > submitted),
    ahead: where((other) => other < job && start[other] > submitted && start[other] <= started),
    overtakers: where((other) => other > job && start[other] < started),
  };
});

export function explanationSubsets({ compared, jobsByRole }: WaitExplanation): Subset[] {
  return [
    { name: "Others", colour: "all" },
    ...ROLE_IDS.map((role) => ({ ...ROLES[role], rowSet: rowSetOf(jobsByRole[role]) })),
    { name: "This job", colour: "alert", rowSet: compared.selected },
  ];
}

/** Markers at the job's submission and at its first reserved start. */
export function explanationMarkers(
  { compared: { schedule, records, jobs }, job }: WaitExplanation,
  { from, to }: Axis,
): Layer[] {
  const moments = [
    { name: "Submitted", colour: "ink" as const, x: schedule.submit[job] },
    { name: "Reserved for", colour: 3, x: records?.reservation[job] ?? NaN },
  ];
  return moments
    .filter(({ x }) => from <= x && x <= to)
    .map(({ x, ...layer }) => ({
      ...layer,
      kind: "markers",
      marks: [{ x, note: [layer.name, formatTime(x, jobs.clock, true)] }],
    }));
}

export function explanationTables(explanations: WaitExplanation[]) {
  const { clock } = explanations[0].compared.jobs;
  const sentences = explanations.map((explanation) => [
    explanation.compared.name,
    describeWait(explanation),
  ]);
  const listed = explanations.flatMap(({ compared, jobsByRole }) =>
    ROLE_IDS.flatMap((role) =>
      Array.from(rowsInMask(jobsByRole[role]).subarray(0, MAX_LISTED), (job) => ({
        compared,
        role,
        job,
      })),
    ),
  );
  const jobsTable: Table = {
    id: "why-jobs",
    title: "The jobs that it waited for",
    hint: `The first ${MAX_LISTED} in each role, for each schedule`,
    tip: "Click a job to see why it waited",
    clock,
    sortable: true,
    columns: columnsOf({
      schedule: ["Schedule", "text"],
      role: ["Role", "text"],
      id: ["Job", "identifier"],
      user: ["User", "text"],
      width: ["Processors", "count"],
      submit: ["Submitted", "time"],
      start: ["Started", "time"],
      runtime: ["Run time", "duration"],
    }),
    rows: listed.map(({ compared: { name, jobs, rows, schedule }, role, job }) => ({
      schedule: name,
      role: ROLES[role].name,
      id: cellAt(jobs.find("id"), rows[job]),
      user: cellAt(jobs.find("user"), rows[job]),
      width: schedule.width[job],
      submit: schedule.submit[job],
      start: schedule.start[job],
      runtime: schedule.runtime[job],
    })),
    colours: listed.map(({ role }) => ROLES[role].colour),
    picks: {
      source: "schedule",
      expressions: listed.map(
        ({ compared, job }) => jobMark(compared.jobs, compared.rows[job]).select ?? "",
      ),
    },
  };
  return {
    why: {
      ...findingsTable(clock, Object.fromEntries(sentences)),
      id: "why",
      title: "Why it waited",
    },
    whyJobs: jobsTable,
    whyReasons: reasonsTable(explanations),
  };
}

function describeWait({ compared, job, jobsByRole }: WaitExplanation): string[] {
  const { name, jobs, rows, schedule, records, onNodes } = compared;
  const { wait, width, start, pools, poolOf } = schedule;
  const { processors, name: pool } = pools[poolOf[job]];
  const where = pools.length > 1 ? ` of the ${formatNumber(processors)} in ${pool}` : "";
  const who = `${jobMark(jobs, rows[job]).note?.[0]},`.replace(/^(Job [^,]*),$/, "$1");
  if (wait[job] === 0) return [`${name}: ${who} started at once.`];
  const count = (role: Role) => rowsInMask(jobsByRole[role]).length;
  const free = Math.max(0, processors - (totals(width, jobsByRole.running).sum || 0));
  const time = (moment: number) => formatTime(moment, jobs.clock, true);
  const reservation = records?.reservation[job] ?? NaN;
  const early = reservation - start[job];
  const kept =
    early === 0
      ? "and it started then"
      : `and it started ${formatDuration(Math.abs(early))} ${early > 0 ? "before" : "after"} that`;
  const reserved = Number.isNaN(reservation)
    ? "It never held a reservation."
    : `At ${time(records?.reservedAt[job] ?? NaN)} it got a reservation for ${time(reservation)}, ${kept}.`;
  return [
    `${name}: ${who} waited ${formatDuration(wait[job])}.`,
    // Free processors say little where jobs also wait for memory, GPUs and limits.
    ...(schedule.capacity
      ? onNodes
        ? describeReasons(compared, job)
        : []
      : [
          `It needed ${counted(width[job], "processor")}${where}, and ${counted(count("running"), "running job")} left ${formatNumber(free)} free.`,
        ]),
    `While it waited, ${counted(count("ahead"), "earlier job")} started, and ${counted(count("overtakers"), "later job")} overtook it.`,
    ...(records ? [reserved] : []),
  ];
}
