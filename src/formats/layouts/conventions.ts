import { sum } from "d3-array";
import { calendarOf, DAY, HOUR } from "../../math/calendar";
import { narrowed } from "../../math/numbers";
import { gather, indicesWhere } from "../../math/order";
import {
  type Column,
  hasKnownValue,
  narrowedColumn,
  numberColumn,
  pickRows,
} from "../../trace/columns";
import { RUNTIME_SO_FAR } from "../../trace/fields";
import { counted, TOTAL } from "../../trace/format";
import { NoJobsError } from "../part";
import type { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { SLURM_NO_VALUE } from "../values/numbers";
import { statusCode } from "../values/statuses";

/** What these steps need of a `JobDraft`. */
interface JobDraft {
  table: RawTable;
  status: Float64Array;
  neverStarted: Uint8Array;
  dropped: Uint8Array;
  source(field: string): RawColumn | undefined;
  has(field: string): boolean;
  numbers(field: string): Float64Array;
  find(field: string): Float64Array | undefined;
  drop(row: number, fate: "folded" | "leftOut", reason: string): void;
}

const AMOUNTS = ["wait", "runtime", "cpuTime", "gpus"];
const ZERO_IS_UNKNOWN = [
  "processors",
  "requestedProcessors",
  "nodes",
  "requestedTime",
  "memory",
  "requestedMemory",
];
/** Many formats write this for unknown, so it is not worth a warning. */
const UNKNOWN = -1;

/** Applies the conventions common to all job tables, and drops the rows that are not jobs. */
export function applyConventions(
  draft: JobDraft,
  localDates: boolean,
  columnsOf: (finished: (column: Column, name: string) => Column) => Record<string, Column>,
) {
  const { table, dropped, status } = draft;
  const { zone } = table.settings;
  dropTotals(draft);
  clearSentinelValues(draft);
  if (localDates && zone) resolveRepeatedHour(draft, zone);
  const negatives = new Map<string, number>();
  const dropNegatives = (field: string, unwarned: number) => {
    const values = draft.numbers(field);
    const least = ZERO_IS_UNKNOWN.includes(field) ? Number.MIN_VALUE : 0;
    for (let row = 0; row < values.length; row++) {
      if (!(values[row] < least)) continue;
      if (values[row] < 0 && values[row] !== unwarned && !dropped[row])
        negatives.set(field, (negatives.get(field) ?? 0) + 1);
      values[row] = NaN;
    }
  };
  const [wait, runtime] = [draft.numbers("wait"), draft.numbers("runtime")];
  for (const values of [wait, runtime]) {
    for (let row = 0; row < values.length; row++) if (values[row] === UNKNOWN) values[row] = NaN;
  }
  fillInTimes(draft);
  for (const field of [...AMOUNTS, ...ZERO_IS_UNKNOWN]) {
    if (draft.has(field))
      dropNegatives(field, field === "wait" || field === "runtime" ? NaN : UNKNOWN);
  }
  for (const [field, count] of negatives) {
    table.report.warnOf(
      count,
      `negative ${field}`,
      (count) => `A negative ${field} is read as unknown for ${counted(count, "job")}.`,
    );
  }
  if (draft.has("requestedProcessors")) {
    const [allocated, requested] = [
      draft.numbers("processors"),
      draft.numbers("requestedProcessors"),
    ];
    for (let row = 0; row < allocated.length; row++) allocated[row] ||= requested[row];
  }

  limitRunaways(draft);

  const running = statusCode("running");
  const soFar = status.includes(running) ? new Float64Array(table.count).fill(NaN) : undefined;
  for (let row = 0; soFar && row < soFar.length; row++) {
    if (status[row] === running) [soFar[row], runtime[row]] = [runtime[row], NaN];
  }

  const kept = indicesWhere(table.count, (row) => !dropped[row]);
  if (kept.length === 0) {
    const cause = table.report.firstDropped;
    throw new NoJobsError(
      cause
        ? `has no job that can be read (${cause}). Check that it is a log of jobs that were submitted.`
        : "has no rows of jobs. Check that the whole log was copied, and the period that it was exported for.",
    );
  }
  // One column at a time, so that the jobs are never held twice at full width.
  const hasDropped = kept.length < table.count + table.steps.count;
  const finished = (column: Column, name: string) =>
    narrowedColumn(
      hasDropped ? withoutUnused(pickRows(narrowedColumn(column), kept), name) : column,
    );
  const all = columnsOf(finished);
  if (soFar) all[RUNTIME_SO_FAR] = finished(numberColumn("Run time so far", "duration", soFar), "");
  const columns = Object.entries(all).filter(([, column]) => hasKnownValue(column));
  return { columns: Object.fromEntries(columns), lines: gather(narrowed(table.lines), kept) };
}

/** Whether all the times that a row has are the sums of the other rows'. */
function addsUpTimes(draft: JobDraft, row: number): boolean {
  const columns = ["submit", "start", "end", "wait", "runtime"].flatMap((field) => {
    const values = draft.find(field);
    return values && values[row] > 0 ? [values] : [];
  });
  return columns.length > 0 && columns.every((each) => Math.abs(sum(each) / each[row] - 2) < 1e-6);
}

/**
 * A spreadsheet's row of totals has that word in a first column that otherwise has none. Among
 * names, where a job may be called so, it must be the last row and add up.
 */
export function dropTotals(draft: JobDraft): void {
  const [first] = draft.table.columns;
  if (!first?.texts.length) return;
  const isOnlyWord =
    (first.hasNumbers || first.hasDates) && first.texts.every((text) => TOTAL.test(text));
  for (let row = isOnlyWord ? 0 : first.length - 1; row < first.length; row++) {
    const isTotal = !draft.dropped[row] && TOTAL.test(first.textAt(row));
    if (isTotal && (isOnlyWord || addsUpTimes(draft, row)))
      draft.drop(row, "leftOut", "a row of totals");
  }
}

/** Clears Slurm's "no value" markers. A job with no start keeps its submission, or it would be lost. */
function clearSentinelValues(draft: JobDraft): void {
  const none = new Float64Array(0);
  const [submit, start, end, eligible, wait, runtime, limit] =
    "submit start end eligible wait runtime requestedTime"
      .split(" ")
      .map((field) => draft.find(field) ?? none);
  const isNever = (time: number) => Math.abs(time - SLURM_NO_VALUE) < DAY;
  for (let row = 0; row < draft.table.count; row++) {
    if (limit[row] >= SLURM_NO_VALUE) limit[row] = NaN;
    if (isNever(submit[row])) {
      if (!(start[row] < SLURM_NO_VALUE - DAY)) continue;
      submit[row] = NaN;
    }
    if (isNever(eligible[row])) eligible[row] = NaN;
    if (isNever(start[row])) start[row] = wait[row] = runtime[row] = NaN;
    if (isNever(end[row])) end[row] = runtime[row] = NaN;
  }
}

/** Slurm's database can miss a job's end, and then has it running for years. */
function limitRunaways(draft: JobDraft): void {
  if (!draft.has("requestedTime")) return;
  const [runtime, limit] = [draft.numbers("runtime"), draft.numbers("requestedTime")];
  const end = draft.source("end") && draft.numbers("end");
  const running = statusCode("running");
  let count = 0;
  for (let row = 0; row < runtime.length; row++) {
    const isUnended = draft.status[row] === running || (end && Number.isNaN(end[row]));
    if (!isUnended || draft.dropped[row]) continue;
    if (!(runtime[row] - limit[row] > Math.max(HOUR, Math.min(limit[row], DAY)))) continue;
    runtime[row] = limit[row];
    count++;
  }
  draft.table.report.warnOf(
    count,
    "runaways",
    (count) =>
      `The log has ${counted(count, "job")} still running far past the time limit, so the end was probably never recorded (a runaway job). Only the time up to the limit counts.`,
  );
}

/** A log's own wait and run time win over differences of its timestamps. */
function fillInTimes(draft: JobDraft): void {
  const hasStarts = draft.has("start");
  const [submit, start, end, wait, runtime] = ["submit", "start", "end", "wait", "runtime"].map(
    (field) => draft.numbers(field),
  );
  const pending = statusCode("pending");
  for (let row = 0; row < submit.length; row++) {
    if (draft.dropped[row]) continue;
    const lacksStart =
      hasStarts && Number.isNaN(start[row]) && !(runtime[row] > 0 || wait[row] >= 0);
    if (draft.neverStarted[row] || draft.status[row] === pending || lacksStart) {
      start[row] = end[row] = wait[row] = runtime[row] = NaN;
    }
    if (Number.isNaN(start[row]))
      start[row] = wait[row] >= 0 ? submit[row] + wait[row] : end[row] - runtime[row];
    if (Number.isNaN(wait[row])) wait[row] = difference(start[row], submit[row]);
    if (Number.isNaN(runtime[row])) runtime[row] = difference(end[row], start[row]);
    if (Number.isNaN(submit[row]))
      submit[row] = wait[row] >= 0 ? start[row] - wait[row] : start[row];
    if (!(submit[row] >= 0)) draft.drop(row, "leftOut", "no submission or start time");
  }
}

/** To the microsecond: a Unix time in a double holds little more, and the rest is noise. */
const difference = (later: number, earlier: number) => Math.round((later - earlier) * 1e6) / 1e6;

/** When clocks go back, an hour repeats. Uses the second one where the job's other times require it. */
function resolveRepeatedHour(draft: JobDraft, zone: string): void {
  const calendar = calendarOf({ origin: 0, zone });
  const [submit, start, end, runtime] = ["submit", "start", "end", "runtime"].map(
    (field) => draft.find(field) ?? new Float64Array(0),
  );
  let ambiguous = 0;
  for (let row = 0; row < submit.length; row++) {
    const endsLate = end[row] - start[row] - runtime[row] > HOUR / 4;
    if (start[row] < submit[row] || endsLate) start[row] = calendar.secondOccurrence(start[row]);
    if (end[row] < start[row]) end[row] = calendar.secondOccurrence(end[row]);
    const second = calendar.secondOccurrence(submit[row]);
    if (second > submit[row] && !(start[row] < second) && !draft.dropped[row]) ambiguous++;
  }
  draft.table.report.warnOf(
    ambiguous,
    "repeated hour",
    (count) =>
      `For ${counted(count, "job")}, the submission falls in the hour that came twice as clocks went back. The first is taken.`,
  );
}

/** The texts of dropped rows, such as the names of steps, would otherwise be classes with no job. It reuses the codes. */
function withoutUnused(column: Column, name: string): Column {
  if (column.kind === "number" || name === "status") return column;
  const recoded = new Int32Array(column.texts.length).fill(-1);
  const texts: string[] = [];
  const { codes } = column;
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    if (code < 0) continue;
    if (recoded[code] < 0) recoded[code] = texts.push(column.texts[code]) - 1;
    codes[row] = recoded[code];
  }
  const isWhole = (text: string) => /^(0|[1-9]\d{0,14})$/.test(text);
  if (name !== "id" || !texts.every(isWhole)) return { ...column, codes, texts };
  return numberColumn(
    column.label,
    "identifier",
    new Float64Array(codes).map((code) => Number(texts[code])),
  );
}
