import { InputError } from "../../trace/errors";
import { fieldColumn } from "../../trace/fields";
import { JobDraft } from "../layouts/job-draft";
import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";
import { readSize } from "../values/amounts";
import { statusCode } from "../values/statuses";
import { expandArrays } from "./arrays";
import {
  fillFrom,
  readColumn,
  readCount,
  readListedCounts,
  readListedMemoryAndGpus,
} from "./resources";
import { foldSteps } from "./steps";
import { readUsage } from "./usage";

/** Slurm sets the top bit of a memory request that is for each CPU. */
export const PER_CPU_FLAG = 2 ** 31;
const REQUEST = /^([\d.]+[KMGT]?)([cn]?)$/i;
/** What `SLURM_TIME_FORMAT=relative` prints, as in `25 Apr 10:22`, `Ystday 10:22` and `10:22:33`. */
const RELATIVE_TIME = /^((\d\d? )?[a-z]{3,6} )?\d\d:\d\d(:\d\d)?$/i;

type IdParts = Record<"job" | "array" | "task" | "het" | "offset", number> & { tasks: string };

/** As sacct writes it. `tasks` lists those of an array that have not started. */
export function jobId({ job, array, task, tasks, het, offset }: IdParts): string | number {
  if (array > 0 && (task >= 0 || tasks)) return `${array}_${task >= 0 ? task : `[${tasks}]`}`;
  return het > 0 ? `${het}+${offset}` : job;
}

/** Any table with sacct's column names. Its JSON and the job-completion log are turned into one. */
export function sacctJobs(table: RawTable, format = "Slurm sacct"): Part {
  requireTimes(table);
  const draft = new JobDraft(table, {
    format,
    columns: {
      cpuTime: "TotalCPU",
      memory: "MaxRSS",
      requestedMemory: "",
      processors: "",
      nodes: "",
      requestedProcessors: "",
      gpus: "",
    },
    units: { duration: "s", requestedTime: "min", memory: "B" },
    redundant:
      "reqmem alloctres reqtres elapsed elapsedraw timelimit timelimitraw ncpus alloccpus reqcpus nnodes allocnodes reqnodes cputime cputimeraw tresusageintot",
    log: { family: "slurm", exportsOverlap: true },
  });
  draft.apply(
    counts("processors", "NCPUS AllocCPUS CPUs Cores"),
    counts("requestedProcessors", "ReqCPUS"),
    counts("nodes", "NNodes AllocNodes Nodes"),
    counts("gpus", "GPUs"),
    readListedCounts,
    counts("nodes", "ReqNodes"),
    readRequestedMemory,
    readListedMemoryAndGpus,
    () => draft.leaveOutSuspension(),
    markUnfinished,
    readCancellations,
    () => readUsage(draft, foldSteps(draft)),
    warnOfCutValues,
  );
  return expandArrays(draft.finish(), table.limits);
}

function requireTimes(table: RawTable): void {
  if (table.settings.columns) return;
  if (!table.find("Submit", "Start")) {
    throw new InputError(
      "has no Submit or Start column, so its jobs cannot be placed in time. Export again with: sacct -a -P -S now-90days -o JobID,User,State,Submit,Start,End,Elapsed,Timelimit,NCPUS",
    );
  }
  for (const name of ["Submit", "Start"]) {
    const relative = table.find(name)?.texts.find((text) => RELATIVE_TIME.test(text));
    if (!relative) continue;
    throw new InputError(
      `has times with no year, such as ${relative}, so its jobs cannot be placed in time. Export again with SLURM_TIME_FORMAT=standard before sacct.`,
    );
  }
}

const counts = (field: string, names: string) => (draft: JobDraft) => {
  if (draft.table.find(...names.split(" "))?.isEmpty ?? true) return;
  fillFrom(draft, field, names, readCount);
  noteColumn(draft, field, names);
};

/** So that the report shows what the field was read from. */
function noteColumn({ table }: JobDraft, field: string, names: string): void {
  const column = table.find(...names.split(" "));
  if (column && table.settings.columns?.[field] === undefined)
    table.reading.columns[field] ??= column.name;
}

function readRequestedMemory(draft: JobDraft): void {
  const { table } = draft;
  const amounts = readColumn(table, "ReqMem", (text) => {
    const [, amount = ""] = REQUEST.exec(text) ?? [];
    return readSize(/\d$/.test(amount) ? `${amount}M` : amount);
  });
  const scopes = readColumn(table, "ReqMem", (text) => "cn".indexOf(text.slice(-1).toLowerCase()));
  if (!amounts || !scopes) return;
  const [allocated, requested, nodes] = ["processors", "requestedProcessors", "nodes"].map(
    (field) => draft.numbers(field),
  );
  noteColumn(draft, "requestedMemory", "ReqMem");
  draft.fill("requestedMemory", (row) => {
    const cpus = allocated[row] || requested[row];
    if (amounts[row] >= PER_CPU_FLAG) return (amounts[row] - PER_CPU_FLAG) * cpus;
    return amounts[row] * (scopes[row] < 0 ? 1 : scopes[row] === 0 ? cpus : nodes[row]);
  });
}

/**
 * Before 22.05, a job cancelled while it waited shows the moment of that as its start. And the row
 * of an attempt that was requeued may have the state that the job went back to.
 */
export function markUnfinished(draft: JobDraft): void {
  const { table, status, neverStarted } = draft;
  const hasNodes =
    readColumn(table, "NodeList", (list) => +!/^(none( ass.*)?|\(null\))$/i.test(list)) ??
    readColumn(table, "AllocTRES tres_alloc", () => 1)?.map((allocated) => allocated || 0);
  const [start, end, runtime] = ["start", "end", "runtime"].map((field) => draft.find(field));
  const [completed, cancelled, pending] = (["completed", "cancelled", "pending"] as const).map(
    statusCode,
  );
  for (let row = 0; row < table.count; row++) {
    const span = (end?.[row] ?? NaN) - (start?.[row] ?? NaN);
    const elapsed = runtime && runtime[row] >= 0 ? runtime[row] : span;
    const looksUnplaced =
      hasNodes?.[row] === 0
        ? status[row] !== completed
        : hasNodes?.[row] !== 1 && status[row] === cancelled;
    if (elapsed === 0 && looksUnplaced) neverStarted[row] = 1;
    if (status[row] === pending && span > 0 && elapsed > 0 && hasNodes?.[row] !== 0)
      status[row] = statusCode("preempted");
    const lacksOnlyEnd = start && end && start[row] > 0 && Number.isNaN(end[row]);
    if (lacksOnlyEnd && !draft.source("status")) status[row] = statusCode("running");
  }
}

/** How long each job waited, of those that were cancelled before they started. */
function readCancellations(draft: JobDraft): void {
  const { table, status, neverStarted } = draft;
  const [submit, start, end] = ["submit", "start", "end"].map((field) => draft.find(field));
  const waits = new Map<number, number>();
  const cancelled = statusCode("cancelled");
  for (let row = 0; submit && end && row < table.count; row++) {
    const neverRan = neverStarted[row] || Number.isNaN(start?.[row]);
    if (neverRan && status[row] === cancelled && end[row] >= submit[row])
      waits.set(row, end[row] - submit[row]);
  }
  draft.details.cancelledAfter = () => {
    if (waits.size === 0) return undefined;
    const values = new Float64Array(table.count).fill(NaN);
    for (const [row, seconds] of waits) values[row] = seconds;
    return fieldColumn("cancelledAfter", values);
  };
}

function warnOfCutValues(draft: JobDraft): void {
  const { table } = draft;
  if (table.delimiter !== undefined) return;
  const columns = ["id", "name", "user", "group", "account", "partition", "qos"].map((field) =>
    draft.source(field),
  );
  const cut = [...columns, table.find("AllocTRES", "ReqTRES"), table.find("NodeList")].flatMap(
    (column) =>
      column?.texts.some((text) => /^(?!None)[^.]*[^+]\+$/.test(text)) ? column.name : [],
  );
  if (cut.length > 0) {
    table.report.warnings.push(
      `sacct has cut values of ${cut.join(", ")} short, so different ones may look alike, and what was cut off is unknown. Export with -P.`,
    );
  }
}
