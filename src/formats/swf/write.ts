import type { Jobs } from "../../trace/jobs";
import type { Fact, TraceInfo } from "../../trace/trace";
import { rowsInPieces } from "../format";
import { KILOBYTES_IN_A_MEBIBYTE, STATUS, SWF_FIELDS, type SwfField, UNKNOWN } from "./layout";

const STATUS_CODES = new Map([
  ["completed", STATUS.completed],
  ["failed", STATUS.failed],
  ["cancelled", STATUS.cancelled],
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

/** The log's own header, credit included, with the counts of what is written. */
function headerOf(jobs: Jobs, { facts }: TraceInfo): Fact[] {
  const fresh = [
    { key: "Version", value: "2.2" },
    { key: "MaxJobs", value: String(jobs.count) },
    { key: "MaxRecords", value: String(jobs.count) },
  ];
  return [...fresh, ...facts.filter((fact) => !fresh.some(({ key }) => key === fact.key))];
}

function written(jobs: Jobs, field: SwfField): Float64Array {
  const column = jobs.find(field);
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
