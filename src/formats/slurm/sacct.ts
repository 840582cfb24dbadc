import { InputError } from "../../trace/errors";
import { counted } from "../../trace/words";
import type { Part } from "../format";
import { JobDraft } from "../layouts/job-draft";
import type { RawTable } from "../table/raw-table";
import { readSize } from "../values/amounts";
import { statusCode } from "../values/statuses";
import { foldSteps } from "./steps";

/** Slurm sets the top bit of a memory request that is for each CPU. */
const PER_CPU_FLAG = 2 ** 31;
const REQUEST = /^([\d.]+[KMGT]?)([cn]?)$/i;

/** Any table with sacct's column names. The other forms of Slurm's accounting are turned into one. */
export function sacctJobs(table: RawTable, format = "Slurm sacct"): Part {
  if (!table.find("Submit", "Start") && !table.settings.columns) {
    throw new InputError(
      "has no Submit or Start column, so its jobs cannot be placed in time. Export again with: sacct -a -P -S 2025-01-01 -o JobID,User,State,Submit,Start,End,Elapsed,Timelimit,NCPUS",
    );
  }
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
      "reqmem alloctres reqtres elapsed elapsedraw timelimit timelimitraw ncpus alloccpus reqcpus nnodes allocnodes reqnodes cputime cputimeraw",
    log: { family: "slurm", exportsOverlap: true },
  });
  readSizes(draft);
  readRequestedMemory(draft);
  markUnfinished(draft);
  foldSteps(draft);
  warnOfShortenings(draft);
  return draft.finish();
}

/** Reads each distinct text of a column once. */
function byRow(
  table: RawTable,
  names: string[],
  read: (text: string) => number,
): Float64Array | undefined {
  const number = read === readCount ? Number : (value: number) => read(`${value}`);
  return table.find(...names)?.read({ number, date: () => NaN, text: read }).values;
}

/** A count may be shortened, as in `1.50K`. */
function readCount(text: string): number {
  const [, digits, prefix] = /^([\d.]+)([KM]?)$/i.exec(text) ?? [];
  return prefix
    ? Math.round(Number(digits) * (/k/i.test(prefix) ? 1024 : 1024 ** 2))
    : Number(digits);
}

function resourceIn(list: string, name: string): string | undefined {
  return new RegExp(`(?:^|,)${name}=([^,]*)`, "i").exec(list)?.[1];
}

/** GPUs are listed by type, in total, or both. Older versions have them as `gpu:a100:2`. */
function gpusIn(list: string): number {
  const total = resourceIn(list, "gres/gpu");
  if (total) return Number(total);
  const counts = [...list.matchAll(/(?:^|,)(?:gres\/gpu:[^=,]*=|gpu:(?:[^:,]*:)?)(\d+)/gi)];
  return counts.reduce((sum, [, count]) => sum + Number(count), 0);
}

function readSizes(draft: JobDraft): void {
  const sources: [string, string, (text: string) => number][] = [
    ["processors", "NCPUS AllocCPUS CPUs Cores", readCount],
    ["processors", "AllocTRES", (list) => readCount(resourceIn(list, "cpu") ?? "")],
    ["requestedProcessors", "ReqCPUS", readCount],
    ["requestedProcessors", "ReqTRES", (list) => readCount(resourceIn(list, "cpu") ?? "")],
    ["nodes", "NNodes AllocNodes Nodes", readCount],
    ["nodes", "AllocTRES", (list) => readCount(resourceIn(list, "node") ?? "")],
    ["nodes", "ReqNodes", readCount],
    ["gpus", "GPUs", readCount],
    ["gpus", "AllocTRES", gpusIn],
    ["gpus", "AllocGRES ReqGRES ReqTRES", gpusIn],
  ];
  for (const [field, names, read] of sources) {
    const isKnown = (value: number) => value > 0 || (field === "gpus" && value === 0);
    const known = draft.has(field) ? draft.numbers(field) : undefined;
    const values = known?.every(isKnown) ? undefined : byRow(draft.table, names.split(" "), read);
    if (!values) continue;
    draft.fill(field, (row) => (known && isKnown(known[row]) ? known[row] : values[row]));
    if (read === readCount) noteColumn(draft, field, names.split(" "));
  }
}

/** So that the report shows what the field was read from. */
function noteColumn({ table }: JobDraft, field: string, names: string[]): void {
  const column = table.find(...names);
  if (column && table.settings.columns?.[field] === undefined)
    table.reading.columns[field] ??= column.name;
}

function readRequestedMemory(draft: JobDraft): void {
  const { table } = draft;
  const amounts = byRow(table, ["ReqMem"], (text) => {
    const [, amount = ""] = REQUEST.exec(text) ?? [];
    return readSize(/\d$/.test(amount) ? `${amount}M` : amount);
  });
  const scopes = byRow(table, ["ReqMem"], (text) => "cn".indexOf(text.slice(-1).toLowerCase()));
  if (amounts && scopes) {
    const [allocated, requested, nodes] = ["processors", "requestedProcessors", "nodes"].map(
      (field) => draft.numbers(field),
    );
    noteColumn(draft, "requestedMemory", ["ReqMem"]);
    draft.fill("requestedMemory", (row) => {
      const cpus = allocated[row] || requested[row];
      if (amounts[row] >= PER_CPU_FLAG) return (amounts[row] - PER_CPU_FLAG) * cpus;
      return amounts[row] * (scopes[row] < 0 ? 1 : scopes[row] === 0 ? cpus : nodes[row]);
    });
  } else {
    const listed = byRow(table, ["ReqTRES", "AllocTRES"], (list) =>
      readSize(resourceIn(list, "mem")),
    );
    if (listed) draft.fill("requestedMemory", (row) => listed[row]);
  }
}

/** Before 22.05, a job cancelled while it waited shows the moment of that as its start. */
function markUnfinished(draft: JobDraft): void {
  const { table, status, neverStarted } = draft;
  const hasNodes =
    byRow(table, ["NodeList"], (list) => +!/^(none( ass.*)?|\(null\))$/i.test(list)) ??
    byRow(table, ["AllocTRES"], () => 1)?.map((allocated) => allocated || 0);
  const [start, end, runtime] = ["start", "end", "runtime"].map((field) =>
    draft.has(field) ? draft.numbers(field) : undefined,
  );
  const cancelled = statusCode("cancelled");
  for (let row = 0; row < table.count; row++) {
    const elapsed = runtime?.[row] ?? (end?.[row] ?? NaN) - (start?.[row] ?? NaN);
    const looksUnplaced =
      hasNodes?.[row] === 0
        ? status[row] !== statusCode("completed")
        : hasNodes?.[row] !== 1 && status[row] === cancelled;
    if (elapsed === 0 && looksUnplaced) neverStarted[row] = 1;
    const lacksOnlyEnd = start && end && start[row] > 0 && Number.isNaN(end[row]);
    if (lacksOnlyEnd && !draft.source("status")) status[row] = statusCode("running");
  }
}

function warnOfShortenings(draft: JobDraft): void {
  const { report } = draft.table;
  const cut = ["id", "name", "user", "group", "account", "partition", "qos"].flatMap((field) => {
    const column = draft.source(field);
    const isFixedWidth = draft.table.delimiter === undefined;
    return isFixedWidth && column?.texts.some((text) => /^[^.]*[^+]\+$/.test(text))
      ? column.name
      : [];
  });
  if (cut.length > 0) {
    report.warnings.push(
      `sacct has cut values of ${cut.join(", ")} short, so different ones may look alike. Export with -P.`,
    );
  }
  const arrays = draft.source("id")?.texts.filter((id) => id.includes("_[")).length;
  if (arrays) {
    report.warnings.push(
      `Array tasks that share a row, as in 12_[1-3], count as one job: ${counted(arrays, "row")}.`,
    );
  }
}
