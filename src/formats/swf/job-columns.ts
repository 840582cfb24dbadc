import { type Numbers, narrowed } from "../../math/numbers";
import { gather } from "../../math/order";
import { type Column, hasKnownValue, numberColumn } from "../../trace/columns";
import { fieldColumn, isField, STATUSES, statusColumn } from "../../trace/fields";
import { counted } from "../../trace/format";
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

/** Turns the chosen rows, or all, into job fields in their own units. It takes over their memory. */
export function jobColumns(rows: SwfRows, order: Uint32Array | undefined, report: Report) {
  const scratch = new Scratch((order ?? rows.id).length);
  const known = new Map<SwfField, Numbers>();
  for (const field of SWF_FIELDS) {
    if (field === "status" || allUnknown(rows[field])) continue;
    const written = order ? gather(rows[field], order) : rows[field];
    const most = ZERO_IS_UNKNOWN.includes(field) ? 0 : -Number.MIN_VALUE;
    const negatives = hasAtMost(written, most) ? markUnknown(written, most, scratch.values) : -1;
    known.set(field, negatives < 0 ? written : scratch.take());
    report.warnOf(
      Math.max(0, negatives),
      `negative ${field}`,
      (count) => `A negative ${field} is read as unknown for ${counted(count, "job")}.`,
    );
  }

  const processors = orElse(known.get("processors"), known.get("requestedProcessors"), scratch);
  const requested = orElse(known.get("requestedProcessors"), processors, scratch);
  if (processors) known.set("processors", processors);

  const columns: Record<string, Column> = {};
  for (const field of SWF_FIELDS) {
    const [divisor, width] = [
      PER_PROCESSOR[field],
      field === "requestedMemory" ? requested : processors,
    ];
    let values = known.get(field);
    if (values && divisor) values = width && toWholeJob(values, width, divisor, scratch);
    const column =
      field === "status"
        ? statusOf(order ? gather(rows.status, order) : rows.status, report)
        : values && columnOf(field, values);
    if (column && hasKnownValue(column)) columns[field] = column;
  }
  return columns;
}

/** One column at full width, in which each is worked out in turn. */
class Scratch {
  readonly #length: number;
  #values?: Float64Array;

  constructor(length: number) {
    this.#length = length;
  }

  get values(): Float64Array {
    this.#values ??= new Float64Array(this.#length);
    return this.#values;
  }

  take(): Numbers {
    const values = narrowed(this.values);
    if (values === this.#values) this.#values = undefined;
    return values;
  }
}

function hasAtMost(values: Numbers, most: number): boolean {
  for (let job = 0; job < values.length; job++) if (!(values[job] > most)) return true;
  return false;
}

/** Values up to `most` become NaN. Returns how many were negative but not SWF's −1. */
function markUnknown(written: Numbers, most: number, values: Float64Array): number {
  let negatives = 0;
  for (let job = 0; job < values.length; job++) {
    const value = written[job];
    if (value < 0 && value !== UNKNOWN) negatives++;
    values[job] = value > most ? value : NaN;
  }
  return negatives;
}

function orElse(first: Numbers | undefined, second: Numbers | undefined, scratch: Scratch) {
  if (!first || !second || !hasAtMost(first, 0)) return first ?? second;
  const { values } = scratch;
  for (let job = 0; job < values.length; job++) values[job] = first[job] || second[job];
  return scratch.take();
}

function toWholeJob(perProcessor: Numbers, processors: Numbers, divisor: number, scratch: Scratch) {
  const { values } = scratch;
  for (let job = 0; job < values.length; job++)
    values[job] = (perProcessor[job] * processors[job]) / divisor;
  return scratch.take();
}

function columnOf(field: SwfField, values: Numbers): Column {
  if (isField(field)) return fieldColumn(field, values);
  return field === "thinkTime"
    ? numberColumn("Think time", "duration", values)
    : numberColumn("Preceding job", "identifier", values);
}

function statusOf(written: Numbers, report: Report): Column {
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
  report.warnOf(
    unlisted,
    "statuses",
    (count) =>
      `The status of ${counted(count, "job")} is not 0, 1 or 5, and is read as unknown. If the column holds exit codes, the jobs shown as failed (0) are the ones that succeeded.`,
  );
  return statusColumn(codes);
}
