import { widened } from "../../math/numbers";
import { countAtMost, gather, sortOrder } from "../../math/order";
import { runningSum } from "../../math/random";
import {
  type Column,
  hasKnownValue,
  type NumberColumn,
  numberColumn,
  pickRows,
  type TextColumn,
} from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { FIELDS, fieldColumn, RUNTIME_SO_FAR, type Status, statusColumn } from "../../trace/fields";
import { counted } from "../../trace/format";
import { concatenate } from "../assemble/concatenate";
import { textColumn, withTexts } from "../layouts/other-columns";
import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";
import { numbersOf } from "../values/numbers";
import { statusCode } from "../values/statuses";

/** The trace opens at second 600, which is 19:00 on 1 May 2011 in New York. */
const OPENS_AT = 600;
export const CLOCK = { origin: 1_304_290_800 - OPENS_AT, zone: "America/New_York" };
export const MICROSECONDS = 1e6;
/** 2^63 − 1 stands for a time after the trace. */
const AFTER_THE_TRACE = 9e18 / MICROSECONDS;

const [SUBMIT, SCHEDULE, LAST_ENDING] = [0, 1, 6];
/** By event type. Type 6, lost, ends an attempt in a way that nobody knows. */
const ENDINGS: Record<number, Status> = {
  2: "preempted",
  3: "failed",
  4: "completed",
  5: "cancelled",
};

const EVENT_NAMES = "SUBMIT SCHEDULE EVICT FAIL FINISH KILL LOST".split(" ");

/** Each column's place and label. */
export const TASK_EVENTS = {
  format: "Google 2011 task events",
  numbers: {
    time: [0, ""],
    job: [2, "Google job"],
    task: [3, "Task index"],
    machine: [4, ""],
    event: [5, ""],
    schedulingClass: [7, "Scheduling class"],
    priority: [8, "Priority"],
    cpuRequest: [9, "CPU request"],
    memoryRequest: [10, "Memory request"],
    diskRequest: [11, "Disk request"],
  },
  texts: { user: 6 },
} as const;
const JOB_EVENTS = {
  format: "Google 2011 job events",
  numbers: {
    time: [0, ""],
    job: [2, "Google job"],
    event: [3, ""],
    schedulingClass: [5, "Scheduling class"],
  },
  texts: { user: 4, name: 6, executable: 7 },
} as const;

/** A part's rows are events. They become jobs only when all the parts are joined. */
export function googleEvents(table: RawTable): Part {
  if (table.columns.length < 8)
    throw new InputError(
      "has fewer than the 8 fields of Google's job events. Choose another format.",
    );
  const { format, numbers, texts } = table.columns.length >= 13 ? TASK_EVENTS : JOB_EVENTS;
  const columns = Object.fromEntries([
    ...Object.entries(numbers).map(([name, [i, label]]) => [
      name,
      numberColumn(
        label,
        name === "job" ? "identifier" : "number",
        numbersOf(table, table.columns[i]),
      ),
    ]),
    ...Object.entries(texts).map(([name, i]) => [
      name,
      textColumn(FIELDS[name as "user"].label, table.columns[i]),
    ]),
  ]);
  const log = { family: "google", machines: [], layout: "", join };
  return { kind: "jobs", format, columns, lines: table.lines, ...CLOCK, log, report: table.report };
}

interface Attempt {
  /** The event that opened it. */
  row: number;
  submit: number;
  start: number;
  end: number;
  status?: Status;
  /** The event that scheduled it, and the type of the one that ended it. */
  startRow?: number;
  ending?: number;
}

function join(all: Part[]): Part {
  const ofTasks = all.filter(({ format }) => format === TASK_EVENTS.format);
  const parts = ofTasks.length > 0 ? ofTasks : all;
  for (const { lines, report } of all.filter((part) => !parts.includes(part))) {
    for (const line of lines) report.leftOut.add("a job event, where task events say more", line);
  }
  const { time: microseconds, event, machine, ...others } = concatenate(parts, CLOCK.origin);
  const time = widened((microseconds as NumberColumn).values).map((value) => value / MICROSECONDS);
  const [job, task] = [others.job, others.task].map(
    (column) => (column as NumberColumn | undefined)?.values,
  );
  const idAt = (row: number) => (task ? `${job?.[row]}-${task[row]}` : `${job?.[row]}`);
  const ends = runningSum(Float64Array.from(parts, ({ lines }) => lines.length));
  const lines = Float64Array.from(parts.flatMap((part) => [...part.lines]));
  const attempts = attemptsOf(
    time,
    widened((event as NumberColumn).values),
    idAt,
    (row, fate, reason) =>
      parts[countAtMost(ends, row)].report[fate].add(reason, lines[row], () => `job ${idAt(row)}`),
  );
  if (attempts.length === 0)
    throw new InputError(
      "has no submit or schedule event. Open it together with the parts before it.",
    );

  const rows = Uint32Array.from(attempts, ({ row }) => row);
  const last = time.reduce(
    (latest, each) => (each > latest && each < AFTER_THE_TRACE ? each : latest),
    0,
  );
  const of = (value: (attempt: Attempt) => number) => Float64Array.from(attempts, value);
  /** Time 0 stands for any time before the trace. */
  const since = (from: number, to: number) =>
    from > 0 ? Math.round((to - from) * MICROSECONDS) / MICROSECONDS : NaN;
  const columns: Record<string, Column> = {
    id: task
      ? {
          kind: "text",
          label: FIELDS.id.label,
          codes: new Int32Array(rows.keys()),
          texts: Array.from(rows, idAt),
        }
      : { ...pickRows(others.job, rows), label: FIELDS.id.label },
    submit: numberColumn(
      FIELDS.submit.label,
      "time",
      of(({ submit, start }) => (Number.isNaN(submit) ? start : submit)),
    ),
    wait: numberColumn(
      FIELDS.wait.label,
      "duration",
      of(({ submit, start }) => since(submit, start)),
    ),
    runtime: numberColumn(
      FIELDS.runtime.label,
      "duration",
      of(({ start, end }) => since(start, end)),
    ),
    status: statusColumn(new Int32Array(of(({ status }) => (status ? statusCode(status) : -1)))),
    [RUNTIME_SO_FAR]: numberColumn(
      "Run time so far",
      "duration",
      of(({ start, status }) => (status === "running" ? since(start, last) : NaN)),
    ),
    ...Object.fromEntries(
      Object.entries(others)
        .filter(([name]) => task || name !== "job")
        .map(([name, column]) => [name, pickRows(column, rows)]),
    ),
    hosts: fieldColumn(
      "hosts",
      of(({ startRow = -1 }) => (machine as NumberColumn | undefined)?.values[startRow] ?? NaN),
    ),
    state: withTexts(
      fieldColumn(
        "state",
        of(({ ending = NaN }) => ending),
      ) as TextColumn,
      (type) => EVENT_NAMES[Number(type)] ?? "",
    ),
  };
  const early = attempts.filter(({ row }) => time[row] === 0).length;
  if (early > 0) {
    parts[0].report.warnings.push(
      `${counted(early, "job")} came before the trace began. They have submit 0 and no wait, and count in no statistic of arrivals.`,
    );
  }
  const known = Object.entries(columns).filter(([, column]) => hasKnownValue(column));
  return {
    ...parts[0],
    columns: Object.fromEntries(known),
    lines: gather(lines, rows),
    isSortedAndUnique: true,
    opensAt: OPENS_AT,
  };
}

/** A job is one attempt: from a submission to whatever ends it. They come out in order of submission. */
function attemptsOf(
  time: Float64Array,
  event: Float64Array,
  idAt: (row: number) => string,
  account: (row: number, fate: "folded" | "leftOut", reason: string) => void,
): Attempt[] {
  const attempts: Attempt[] = [];
  const open = new Map<string, Attempt>();
  for (const row of sortOrder(time)) {
    const [id, type, now] = [idAt(row), event[row], time[row]];
    const attempt = open.get(id);
    const isSeen = now >= 0 && now < AFTER_THE_TRACE;
    if (isSeen && (type === SUBMIT ? attempt?.submit !== now : type === SCHEDULE && !attempt)) {
      if (attempt) attempt.status = undefined;
      const [submit, start] = type === SUBMIT ? [now, NaN] : [NaN, now];
      const opened: Attempt = {
        row,
        submit,
        start,
        end: NaN,
        status: type === SUBMIT ? "pending" : "running",
        startRow: type === SUBMIT ? undefined : row,
      };
      attempts.push(opened);
      open.set(id, opened);
    } else if (!attempt)
      account(row, "leftOut", "an event of a job that was submitted in no part at hand");
    else {
      account(row, "folded", "a later event of a job");
      if (isSeen && type === SCHEDULE && Number.isNaN(attempt.start))
        Object.assign(attempt, { start: now, startRow: row, status: "running" });
      if (!isSeen || !(type > SCHEDULE && type <= LAST_ENDING)) continue;
      Object.assign(attempt, { end: now, ending: type, status: ENDINGS[type] });
      open.delete(id);
    }
  }
  return attempts;
}
