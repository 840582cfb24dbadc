import { elapsedTimes, type Jobs } from "../../trace/jobs";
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

export function* writeSwf(jobs: Jobs, info: TraceInfo): Iterable<string> {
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
  const own = format === "SWF" || synthetic ? facts : [];
  const isAsStated = (key: string, value: unknown) =>
    own.some((fact) => fact.key === key && fact.value.split(/\s/)[0] === `${value}`);
  const fresh = Object.entries({
    Version: "2.2",
    MaxJobs: count,
    MaxRecords: count,
    UnixStartTime: clock.origin,
    TimeZoneString:
      clock.zone === "UTC" && !own.some(({ key }) => key === "TimeZoneString") ? null : clock.zone,
    MaxProcs: machineSize,
  })
    .filter(([key, value]) => value !== null && !isAsStated(key, value))
    .map(([key, value]) => ({ key, value: String(value) }));
  return [...fresh, ...own.filter((fact) => !fresh.some(({ key }) => key === fact.key))];
}

function written(jobs: Jobs, field: SwfField): Float64Array {
  const column = jobs.find(field);
  if (field === "id" && column?.kind !== "number") return rowNumbers(jobs.count);
  if (field === "runtime") return elapsedTimes(jobs);
  if (column?.kind === "text") {
    const areNumbers = column.texts.every(
      (text) => Number(text) >= 0 && `${Number(text)}` === text,
    );
    if (field !== "status" && !areNumbers) return numbered(column);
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
