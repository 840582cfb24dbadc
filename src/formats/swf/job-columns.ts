import type { Numbers } from "../../math/numbers";
import { gather } from "../../math/order";
import { type Column, hasKnownValue, numberColumn } from "../../trace/columns";
import { fieldColumn, isField, STATUSES, statusColumn } from "../../trace/fields";
import { counted } from "../../trace/format";
import { workedOut } from "../number-store";
import type { Report } from "../report";
import {
  allUnknown,
  KILOBYTES_IN_A_MEBIBYTE,
  STATUS,
  SWF_FIELDS,
  type SwfField,
  type SwfRows,
  UNKNOWN,
} from "./layout";

const ZERO_IS_UNKNOWN: SwfField[] = [
  "processors",
  "requestedProcessors",
  "requestedTime",
  "memory",
  "requestedMemory",
];

/** The fields that SWF has for each processor. */
const PER_PROCESSOR: Partial<Record<SwfField, number>> = {
  cpuTime: 1,
  memory: KILOBYTES_IN_A_MEBIBYTE,
  requestedMemory: KILOBYTES_IN_A_MEBIBYTE,
};

/** Turns the chosen rows, or all, into job fields in their own units. */
export function jobColumns(rows: SwfRows, order: Uint32Array | undefined, report: Report) {
  const written = (field: SwfField) => (order ? gather(rows[field], order) : rows[field]);
  const negatives = new Map<SwfField, number>();
  /** With NaN for unknown, and times the `width` for a field that is per processor. */
  function read(field: SwfField, width?: Numbers): Numbers | undefined {
    if (allUnknown(rows[field])) return undefined;
    const values = written(field);
    const least = ZERO_IS_UNKNOWN.includes(field) ? Number.MIN_VALUE : 0;
    const divisor = PER_PROCESSOR[field];
    if (!divisor && !hasLess(values, least)) return values;
    const known = workedOut(width ? [values, width] : [values], (block, processors) => {
      negatives.set(field, (negatives.get(field) ?? 0) + markUnknown(block, least));
      if (divisor && processors) toWholeJob(block, processors, divisor);
    });
    return divisor && !width ? undefined : known;
  }

  const [allocated, requested] = [read("processors"), read("requestedProcessors")];
  const processors = orElse(allocated, requested);
  const known = new Map([
    ["processors", processors],
    ["requestedProcessors", requested],
  ]);
  const widths = new Map([
    ["cpuTime", processors],
    ["memory", processors],
    ["requestedMemory", orElse(requested, processors)],
  ]);
  const statuses = statusesOf(written("status"));
  const columns: Record<string, Column> = {};
  for (const field of SWF_FIELDS) {
    const isRead = known.has(field) || field === "status";
    const values = isRead ? known.get(field) : read(field, widths.get(field));
    const column = field === "status" ? statuses.column : values && columnOf(field, values);
    if (column && hasKnownValue(column)) columns[field] = column;
    report.warnOf(
      negatives.get(field) ?? 0,
      `negative ${field}`,
      (count) => `A negative ${field} is read as unknown for ${counted(count, "job")}.`,
    );
  }
  report.warnOf(
    statuses.unlisted,
    "statuses",
    (count) =>
      `The status of ${counted(count, "job")} is not 0, 1 or 5, and is read as unknown. If the column holds exit codes, the jobs shown as failed (0) are the ones that succeeded.`,
  );
  return columns;
}

function hasLess(values: Numbers, least: number): boolean {
  if (values instanceof Uint16Array) return least > 0 && values.includes(0);
  for (let job = 0; job < values.length; job++) if (!(values[job] >= least)) return true;
  return false;
}

/** Values below `least` become NaN. Returns how many were negative but not SWF's −1. */
function markUnknown(values: Float64Array, least: number): number {
  let negatives = 0;
  for (let job = 0; job < values.length; job++) {
    if (values[job] >= least) continue;
    if (values[job] < 0 && values[job] !== UNKNOWN) negatives++;
    values[job] = NaN;
  }
  return negatives;
}

function orElse(first: Numbers | undefined, second: Numbers | undefined) {
  if (!first || !second || !hasLess(first, 0)) return first ?? second;
  return workedOut([first, second], (values, others) => {
    for (let job = 0; job < values.length; job++) values[job] ||= others[job];
  });
}

function toWholeJob(values: Float64Array, processors: Float64Array, divisor: number): void {
  for (let job = 0; job < values.length; job++)
    values[job] = (values[job] * processors[job]) / divisor;
}

function columnOf(field: SwfField, values: Numbers): Column {
  if (isField(field)) return fieldColumn(field, values);
  return field === "thinkTime"
    ? numberColumn("Think time", "duration", values)
    : numberColumn("Preceding job", "identifier", values);
}

function statusesOf(written: Numbers): { column: Column; unlisted: number } {
  const codeOf = new Int32Array(STATUS.cancelled + 1).fill(-1);
  for (const name of ["completed", "failed", "cancelled"] as const)
    codeOf[STATUS[name]] = STATUSES.indexOf(name);
  const codes = new Int8Array(written.length);
  let unlisted = 0;
  for (let job = 0; job < codes.length; job++) {
    const status = written[job];
    codes[job] = status === UNKNOWN ? -1 : (codeOf[status] ?? -1);
    if (codes[job] < 0 && status !== UNKNOWN) unlisted++;
  }
  return { column: statusColumn(codes), unlisted };
}
