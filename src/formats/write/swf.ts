import { widened } from "../../math/numbers";
import { numberColumn } from "../../trace/columns";
import { RUNTIME_SO_FAR } from "../../trace/fields";
import { counted } from "../../trace/format";
import { elapsedTimes, Jobs } from "../../trace/jobs";
import type { Fact, TraceInfo } from "../../trace/trace";
import { KILOBYTES_IN_A_MEBIBYTE, STATUS, SWF_FIELDS, type SwfField, UNKNOWN } from "../swf/layout";
import { numbered, rowNumbers } from "./anonymise";
import { rowsInPieces } from "./pieces";

const STATUS_CODES = new Map([
  ["completed", STATUS.completed],
  ["failed", STATUS.failed],
  ["cancelled", STATUS.cancelled],
  ["timeout", STATUS.failed],
  ["preempted", STATUS.cancelled],
]);

/** A log read from SWF keeps its ids and times. Any other is renumbered as the standard requires. */
export function writeSwf(jobs: Jobs, info: TraceInfo, warn: (message: string) => void) {
  return pieces(info.format === "SWF" ? jobs : standardised(jobs, warn), info);
}

/** Time starts at zero, jobs and names count from 1, and processors are whole. */
function standardised(jobs: Jobs, warn: (message: string) => void): Jobs {
  const data = jobs.pack([...SWF_FIELDS, RUNTIME_SO_FAR]);
  const { columns, clock } = data;
  const replace = (field: SwfField, values: Float64Array) => {
    if (columns[field] || field === "id") columns[field] = numberColumn(field, "number", values);
  };
  const submit = jobs.numbers("submit");
  // The header's start time is in whole seconds.
  const zero = (clock.origin === null ? submit[0] : Math.floor(submit[0])) || 0;
  replace(
    "submit",
    submit.map((time) => Number((time - zero).toFixed(6))),
  );
  replace("id", rowNumbers(jobs.count));
  if (columns.precedingJob) {
    const numberOf = new Map(Array.from(jobs.numbers("id"), (id, row) => [id, row + 1]));
    numberOf.delete(NaN);
    replace(
      "precedingJob",
      jobs.numbers("precedingJob").map((id) => numberOf.get(id) ?? NaN),
    );
  }
  for (const field of SWF_FIELDS) {
    const column = columns[field];
    if (column?.kind === "text" && field !== "status") replace(field, numbered(column));
  }
  const { length: fractional } = jobs.numbers("processors").filter((count) => count % 1 > 0);
  if (fractional > 0)
    warn(
      `SWF has whole processors only, so those of ${counted(fractional, "job")} are rounded up.`,
    );
  for (const field of ["processors", "requestedProcessors"] as const)
    replace(field, jobs.numbers(field).map(Math.ceil));
  const origin = clock.origin === null ? null : clock.origin + zero;
  return new Jobs({ ...data, clock: { ...clock, origin }, cover: undefined });
}

function* pieces(jobs: Jobs, info: TraceInfo): Iterable<string> {
  for (const { key, value } of headerOf(jobs, info)) {
    yield `; ${key}: ${value.replaceAll("\n", "\n;       ")}\n`;
  }
  const columns = SWF_FIELDS.map((field) => written(jobs, field));
  for (const rows of rowsInPieces(jobs.count)) {
    const line = (row: number) =>
      columns.map((values) => (Number.isNaN(values[row]) ? UNKNOWN : values[row])).join(" ");
    yield `${rows.map(line).join("\n")}\n`;
  }
}

/** An SWF log's own header, credit included, with the counts, clock and machine of what is written. */
function headerOf(
  { count, clock, machineSize }: Jobs,
  { facts, format, synthetic }: TraceInfo,
): Fact[] {
  const sourceFacts = format === "SWF" || synthetic ? facts : [];
  const isAsStated = (key: string, value: unknown) =>
    sourceFacts.some((fact) => fact.key === key && fact.value.split(/\s/)[0] === `${value}`);
  const fresh = Object.entries({
    Version: "2.2",
    MaxJobs: count,
    MaxRecords: count,
    UnixStartTime: clock.origin,
    TimeZoneString:
      clock.zone === "UTC" && !sourceFacts.some(({ key }) => key === "TimeZoneString")
        ? null
        : clock.zone,
    MaxProcs: machineSize,
  })
    .filter(([key, value]) => value !== null && !isAsStated(key, value))
    .map(([key, value]) => ({ key, value: String(value) }));
  return [...fresh, ...sourceFacts.filter((fact) => !fresh.some(({ key }) => key === fact.key))];
}

function written(jobs: Jobs, field: SwfField): Float64Array {
  const column = jobs.find(field);
  if (field === "runtime") return widened(elapsedTimes(jobs));
  if (column?.kind === "text") {
    const numbers = column.texts.map((text) =>
      field === "status" ? (STATUS_CODES.get(text) ?? NaN) : Number(text),
    );
    return new Float64Array(column.codes).map((code) => numbers[code] ?? NaN);
  }
  const allocated = jobs.numbers("processors");
  const requested = jobs.numbers("requestedProcessors");
  const perProcessor = (factor: number, processors: (job: number) => number) =>
    jobs
      .numbers(field)
      .map((whole, job) => Number(((whole * factor) / processors(job)).toPrecision(15)));
  if (column && field === "cpuTime") return perProcessor(1, (job) => allocated[job]);
  if (column && field === "memory")
    return perProcessor(KILOBYTES_IN_A_MEBIBYTE, (job) => allocated[job]);
  if (column && field === "requestedMemory") {
    return perProcessor(KILOBYTES_IN_A_MEBIBYTE, (job) => requested[job] || allocated[job]);
  }
  return jobs.numbers(field);
}
