import { gather, isAscending } from "../../math/order";
import { type Column, hasKnownValue, numberColumn } from "../../trace/columns";
import {
  FIELDS,
  fieldColumn,
  isField,
  numbersAsTexts,
  STATUSES,
  statusColumn,
} from "../../trace/fields";
import { counted } from "../../trace/format";
import {
  allUnknown,
  isCoded,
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

/** Turns the chosen rows into job fields in their own units. It takes over their memory. */
export function jobColumns(rows: SwfRows, order: Uint32Array, warnings: string[]) {
  const known = new Map<SwfField, Float64Array>();
  const named = new Map<SwfField, Column>();
  const isInOrder = order.length === rows.id.length && isAscending(order);
  for (const field of SWF_FIELDS) {
    if (field === "status" || allUnknown(rows[field])) continue;
    const values = isInOrder ? rows[field] : gather(rows[field], order);
    const negatives = markUnknown(values, ZERO_IS_UNKNOWN.includes(field));
    if (isCoded(field)) named.set(field, numbersAsTexts(FIELDS[field].label, values));
    else known.set(field, values as Float64Array);
    if (negatives)
      warnings.push(`A negative ${field} is read as unknown for ${counted(negatives, "job")}.`);
  }

  const processors = orElse(known.get("processors"), known.get("requestedProcessors"));
  const requested = orElse(known.get("requestedProcessors"), processors);
  if (processors) known.set("processors", processors);
  toWholeJob(known.get("cpuTime"), processors, 1);
  toWholeJob(known.get("memory"), processors, KILOBYTES_IN_A_MEBIBYTE);
  toWholeJob(known.get("requestedMemory"), requested, KILOBYTES_IN_A_MEBIBYTE);

  const columns: Record<string, Column> = {};
  for (const field of SWF_FIELDS) {
    const values = known.get(field);
    const column =
      field === "status"
        ? statusOf(rows.status, order, warnings)
        : (named.get(field) ?? (values && columnOf(field, values)));
    if (column && hasKnownValue(column)) columns[field] = column;
  }
  return columns;
}

/** Marks unknown values in place. Returns how many were negative but not SWF's −1. */
function markUnknown(values: Float64Array | Int32Array, zeroIsUnknown: boolean): number {
  const unknown = values instanceof Int32Array ? UNKNOWN : NaN;
  const most = zeroIsUnknown ? 0 : -Number.MIN_VALUE;
  let negatives = 0;
  for (let job = 0; job < values.length; job++) {
    const value = values[job];
    if (value > most) continue;
    if (value < 0 && value !== UNKNOWN) negatives++;
    values[job] = unknown;
  }
  return negatives;
}

function orElse(first: Float64Array | undefined, second: Float64Array | undefined) {
  if (!first || !second) return first ?? second;
  return first.includes(NaN) ? first.map((value, job) => value || second[job]) : first;
}

function toWholeJob(
  perProcessor: Float64Array | undefined,
  processors: Float64Array | undefined,
  divisor: number,
): void {
  if (!processors) perProcessor?.fill(NaN);
  if (!processors || !perProcessor) return;
  for (let job = 0; job < perProcessor.length; job++)
    perProcessor[job] = (perProcessor[job] * processors[job]) / divisor;
}

function columnOf(field: SwfField, values: Float64Array): Column {
  if (isField(field)) return fieldColumn(field, values);
  return field === "thinkTime"
    ? numberColumn("Think time", "duration", values)
    : numberColumn("Preceding job", "identifier", values);
}

function statusOf(
  written: Float64Array | Int32Array,
  order: Uint32Array,
  warnings: string[],
): Column {
  const codeOf = new Int32Array(STATUS.cancelled + 1).fill(-1);
  for (const name of ["completed", "failed", "cancelled"] as const)
    codeOf[STATUS[name]] = STATUSES.indexOf(name);
  const codes = new Int32Array(order.length);
  let unlisted = 0;
  for (let job = 0; job < order.length; job++) {
    codes[job] = codeOf[written[order[job]]] ?? -1;
    if (codes[job] < 0 && written[order[job]] !== UNKNOWN) unlisted++;
  }
  if (unlisted) {
    warnings.push(
      `The status of ${counted(unlisted, "job")} is not 0, 1 or 5, and is read as unknown. If the column holds exit codes, the jobs shown as failed (0) are the ones that succeeded.`,
    );
  }
  return statusColumn(codes);
}
