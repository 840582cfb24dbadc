import { OUT_OF_MEMORY } from "../../trace/efficiency";
import type { Status } from "../../trace/fields";
import type { Input } from "../input";
import { eachLine } from "../lines";
import type { Part } from "../part";
import { inBatches } from "../slice/batches";
import { flattened, type JsonReading } from "../table/json-values";
import type { RawCell } from "../table/raw-column";
import { RawTable } from "../table/raw-table";
import { readDuration, readSize } from "../values/amounts";
import { readDate } from "../values/dates";
import { listOfHosts } from "../values/host-lists";
import { unixSeconds } from "../values/times";
import { type JobRecord, numberIn, recordedJobs } from "./job-records";

/** Under the names of accounting(5). */
type Entry = Record<string, RawCell>;

/** Values of `failed`: migrated or rescheduled, and killed for passing a limit of time or memory. */
const [RESTARTED, LIMIT_ENFORCED] = [[24, 25], 37];
/** An exit status above this is a signal. */
const SIGNALLED = 128;
/** From `job_number` to `category`, and to `maxvmem`. */
const [TO_CATEGORY, FEWEST_FROM_NUMBER] = [34, 38];
const NAME = 4;
const NUMBER = /^-?\d+(\.\d+)?$/;

const given = (value: RawCell) =>
  /^(NONE|undefined|UNKNOWN|-\/-|0|)$/.test(String(value ?? "")) ? null : String(value);

/** Collects the entries of any of Grid Engine's three formats: accounting, qacct and JSON. */
class Entries {
  readonly #table: RawTable;
  /** What the parts of parallel jobs used. A job's own entry comes after theirs. */
  readonly #parts = new Map<string, Usage[]>();

  constructor(table: RawTable) {
    this.#table = table;
  }

  add(entry: Entry, line: number): void {
    const table = this.#table;
    if (!given(entry.job_number)) {
      table.skip("leftOut", "malformed: no job number", line, "");
      return;
    }
    const id = [entry.job_number, given(entry.task_number)].filter(Boolean).join(".");
    const usage = usageOf(entry);
    const parts = this.#parts.get(id) ?? [];
    parts.push(usage);
    if (given(entry.pe_taskid)) {
      this.#parts.set(id, parts);
      table.skip("folded", "a part of a parallel job", line, `job ${id}, part ${entry.pe_taskid}`);
      return;
    }
    this.#parts.delete(id);
    const status = statusOf(entry, usage.end - usage.start);
    const record: JobRecord = {
      id,
      name: entry.job_name,
      user: entry.owner,
      group: entry.group,
      account: entry.account,
      project: given(entry.project),
      queue: entry.qname,
      submit: given(entry.submission_time),
      start: given(entry.start_time),
      end: given(entry.end_time),
      processors: entry.slots,
      requestedTime: limitOf(entry, "h_rt"),
      cpuTime: parts.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
      memory: peakMemory(parts),
      status,
      exitStatus: Number.parseInt(String(entry.exit_status), 10),
      host: given(entry.hostname),
      hosts: usage.start > 0 ? listOfHosts(parts.map(({ host }) => host).sort()) : null,
      state: status === "failed" && wasKilledForLimit(entry) ? OUT_OF_MEMORY : null,
      priority: numberIn(entry.priority),
    };
    table.addRecord(record, line);
  }
}

const jobsOf = (form: string) => (table: RawTable) =>
  recordedJobs(table, `Grid Engine ${form}`, { family: "grid-engine" });

/** `failed` is the system's verdict, and `exit_status` the script's. */
function statusOf(entry: Entry, runtime: number): Status | undefined {
  const [failed, exit] = [entry.failed, entry.exit_status].map((code) =>
    Number.parseInt(String(code), 10),
  );
  if (Number.isNaN(failed) && Number.isNaN(exit)) return undefined;
  if (!failed && !exit) return "completed";
  if (RESTARTED.includes(failed)) return "preempted";
  const isEnforced = wasKilledForLimit(entry);
  if (given(entry.deleted_by) && !isEnforced) return "cancelled";
  const limits = ["h_rt", "s_rt"].map((name) => limitOf(entry, name)).filter((each) => each > 0);
  // Times are rounded to the second.
  const isOutOfTime = limits.some((limit) => runtime >= limit - 1);
  if (isOutOfTime && (isEnforced || failed > 0 || exit > SIGNALLED)) return "timeout";
  // Killed well within its time, it passed a limit of memory.
  return isEnforced && limits.length === 0 ? "timeout" : "failed";
}

const wasKilledForLimit = ({ failed, deleted_by: deleter }: Entry) =>
  Number.parseInt(String(failed), 10) === LIMIT_ENFORCED || String(deleter).startsWith("execd@");

const limitOf = (entry: Entry, name: string) =>
  readDuration(new RegExp(`\\b${name}=([\\d:.]+)`).exec(String(entry.category))?.[1]);

type Usage = Record<"start" | "end" | "cpuTime" | "memory", number> & { host: string };

function usageOf(entry: Entry): Usage {
  const [start, end] = [entry.start_time, entry.end_time].map((time) => {
    const number = Number(time);
    return number > 0 ? unixSeconds(number) : (readDate(String(time))?.mdy ?? NaN);
  });
  const cpuTime = Number.parseFloat(String(entry.cpu));
  const host = given(entry.hostname) ?? "";
  return { start, end, cpuTime, host, memory: readSize(String(entry.maxvmem)) || 0 };
}

/** Parts that run at once add up, and those that follow each other do not. */
function peakMemory(parts: Usage[]): number {
  const changes = parts.flatMap(({ start, end, memory }) => [
    { time: start || 0, memory },
    { time: end > start ? end : (start || Number.MAX_VALUE) + 0.5, memory: -memory },
  ]);
  let [held, peak] = [0, 0];
  for (const { memory } of changes.sort((a, b) => a.time - b.time || a.memory - b.memory)) {
    held += memory;
    peak = Math.max(peak, held);
  }
  return peak;
}

export async function readAccounting(input: Input): Promise<Part> {
  const table = new RawTable(input);
  const entries = new Entries(table);
  const finish = inBatches(input, table, jobsOf("accounting"));
  await eachLine(
    input,
    () => table.count,
    (text, line) => {
      if (text.trim().length <= 1 || text.startsWith("#")) return;
      const entry = entryOf(text.split(":"));
      if (entry) entries.add(entry, line);
      else table.skip("leftOut", "malformed: not the fields of an accounting entry", line, text);
    },
  );
  return finish();
}

/** Colons in the name or the category shift later fields, so those are found by their patterns. */
function entryOf(fields: string[]): Entry | undefined {
  const areNumbers = (...places: number[]) => places.every((place) => NUMBER.test(fields[place]));
  const isTime = (place: number) => /^(0|\d{9,})$/.test(fields[place]);
  let at = NAME + 1;
  const fits = () =>
    areNumbers(at, at + 2, at + 6, at + 7, at + 29) && [3, 4, 5].every((i) => isTime(at + i));
  while (at + FEWEST_FROM_NUMBER <= fields.length && !fits()) at++;
  let wait = at + TO_CATEGORY + 1;
  while (
    wait < fields.length &&
    !(areNumbers(wait, wait + 2) && /^(NONE|\d+\.\S*[a-z]\S*|)$/i.test(fields[wait + 1]))
  )
    wait++;
  if (wait >= fields.length) return undefined;
  return {
    qname: fields[0],
    hostname: fields[1],
    group: fields[2],
    owner: fields[3],
    job_name: fields.slice(NAME, at).join(":"),
    job_number: fields[at],
    account: fields[at + 1],
    priority: fields[at + 2],
    submission_time: fields[at + 3],
    start_time: fields[at + 4],
    end_time: fields[at + 5],
    failed: fields[at + 6],
    exit_status: fields[at + 7],
    project: fields[at + 26],
    slots: numberIn(fields[at + 29]),
    task_number: fields[at + 30],
    cpu: fields[at + 31],
    category: fields.slice(at + TO_CATEGORY, wait).join(":"),
    pe_taskid: fields[wait + 1],
    maxvmem: fields[wait + 2],
    // Only Univa's entries go this far.
    deleted_by: fields[wait + 6],
  };
}

const QACCT_NAMES = new Map([
  ["jobname", "job_name"],
  ["jobnumber", "job_number"],
  ["taskid", "task_number"],
  ["qsub_time", "submission_time"],
]);

export async function readQacct(input: Input): Promise<Part> {
  const table = new RawTable(input);
  const entries = new Entries(table);
  const finish = inBatches(input, table, jobsOf("qacct"));
  let [entry, first]: [Entry, number] = [Object.create(null), 1];
  const close = () => {
    // The table of totals at the end has a rule too.
    if (entry.job_number || entry.owner) entries.add(entry, first);
    entry = Object.create(null);
  };
  await eachLine(
    input,
    () => table.count,
    (text, line) => {
      const [, key, value] = /^(\w+)\s+(.*)$/.exec(text) ?? [];
      if (key) entry[QACCT_NAMES.get(key) ?? key] = value.trim();
      else if (text.startsWith("====")) {
        close();
        first = line;
      }
    },
  );
  close();
  return finish();
}

export function gridEngineJson(table: RawTable): JsonReading {
  const entries = new Entries(table);
  return {
    take(record, line) {
      const entry = flattened(record);
      // Up to 9.0.5, `eusage` is called `usage`.
      for (const key of ["cpu", "maxvmem"])
        entry[key] = entry[`usage.eusage.${key}`] ?? entry[`usage.usage.${key}`];
      entry.pe_taskid ??= entry.pe_task_id;
      entries.add(entry, line);
    },
    jobsOf: jobsOf("JSON lines"),
  };
}
