import { FIELDS } from "../../trace/fields";
import { SOURCE_FIELDS } from "../../trace/source-fields";
import { plainName, unitInName } from "../table/names";
import type { RawTable } from "../table/raw-table";
import { durationReader, sizeReader } from "../values/amounts";
import { numberReader, numbersOf } from "../values/numbers";
import { dateOrderOf, type Times, timesOf } from "../values/times";
import type { ColumnMapping } from "./choose-columns";
import { agree, guessUnit, type UnitHints } from "./durations";

const TIME_FIELDS = ["submit", "start", "end", "eligible"];

/** A table, what its columns are taken for, and the units that its format gives bare numbers. */
interface Source {
  table: RawTable;
  /** Corrected here, where a column's values show that its name misleads. */
  chosen: Map<string, ColumnMapping>;
  units: Record<string, string>;
}

type Numbers = Map<string, Float64Array>;

/** Each numeric field in the product's units, and the columns of times that are not all zero. */
export function readValues(source: Source): { numbers: Numbers; times: Times[] } {
  const { table, chosen } = source;
  const noteChoice = () => {
    const names = [...chosen].map(([field, { column }]) => [field, column.name]);
    table.reading.columns = Object.fromEntries(names);
  };
  const time = chosen.get("time");
  chosen.delete("time");
  if (time && !chosen.has("submit") && !chosen.has("start")) chosen.set("submit", time);
  noteChoice();
  const numbers: Numbers = new Map();
  const times = readTimes(source, numbers);
  readAmounts(source, numbers, times[0]?.unit);
  noteChoice();
  return { numbers, times };
}

function statedUnit({ table, units }: Source, field: string, { column, unit }: ColumnMapping) {
  return (
    table.settings.units?.[field] ??
    units[field] ??
    unit ??
    unitInName(column.name, field) ??
    (plainName(column.name) === "timelimitraw" ? "min" : undefined) ??
    units[SOURCE_FIELDS[field].unit]
  );
}

function readTimes(source: Source, numbers: Numbers): Times[] {
  const { table, chosen } = source;
  const fields = [...chosen].filter(([field]) => TIME_FIELDS.includes(field));
  const columns = fields.map(([, { column }]) => column);
  const order = dateOrderOf(table, columns);
  const all = fields.flatMap(([field, choice]) => {
    const unit = statedUnit(source, field, choice);
    const times = timesOf(table, choice.column, { field, order, unit });
    numbers.set(field, times.values);
    if (times.unit) table.reading.units[field] = times.unit;
    return times.values.some((value) => value > 0) ? times : [];
  });
  if (new Set(all.map(({ dated }) => dated)).size > 1) {
    throw table.ask(
      "columns",
      "has dates in some of its columns of times and bare numbers in others.",
    );
  }
  return all;
}

function readAmounts(source: Source, numbers: Numbers, timeUnit?: string): void {
  const { table, chosen } = source;
  const between = (from: string, to: string) => {
    const [earlier, later] = [numbers.get(from), numbers.get(to)];
    return earlier && later?.map((time, row) => time - earlier[row]);
  };
  placeWalltime(source, () => between("start", "end"));
  const hints: Record<string, () => UnitHints> = {
    wait: () => ({ span: between("submit", "start") }),
    runtime: () => ({ span: between("start", "end") }),
    requestedTime: () => ({ within: numbers.get("runtime") ?? between("start", "end") }),
  };
  for (const [field, { unit: kind }] of Object.entries(FIELDS)) {
    const choice = chosen.get(field);
    if (!choice || !["count", "duration", "mebibytes"].includes(kind)) continue;
    const { column } = choice;
    let unit: string | undefined = statedUnit(source, field, choice);
    if (kind === "count") numbers.set(field, numbersOf(table, column, true));
    else if (kind === "duration") {
      unit ??= table.decided.units?.[field];
      unit ??= guessUnit(table, column, field, { timeUnit, ...hints[field]?.() });
      if (column.hasNumbers) table.decided.units = { ...table.decided.units, [field]: unit };
      const reader = durationReader(numberReader(table, column), unit);
      numbers.set(field, table.read(column, "a duration", reader));
    } else {
      unit ??= unitOfSizes(table, field, choice);
      const reader = unit && sizeReader(numberReader(table, column), unit);
      if (reader) numbers.set(field, table.read(column, "a size", reader));
      else chosen.delete(field);
    }
    if (unit) table.reading.units[field] = unit;
  }
}

/** "Walltime" is the run time at some sites and the limit at others. The timestamps tell which. */
function placeWalltime({ table, chosen }: Source, runtimes: () => Float64Array | undefined): void {
  const choice = chosen.get("runtime");
  if (!choice || choice.certain || plainName(choice.column.name) !== "walltime") return;
  const span = runtimes();
  const { values } = choice.column.read(durationReader(numberReader(table, choice.column), "s"));
  const isExact =
    span && values.every((value, row) => !(Math.abs(value - span[row]) > 60 + 0.1 * value));
  if (!span || isExact || (chosen.has("requestedTime") && agree(values, span))) return;
  chosen.delete("runtime");
  if (!chosen.has("requestedTime")) chosen.set("requestedTime", choice);
}

/** Bare sizes may be bytes, KB or MB, so they are read as MiB only under the field's exact name. */
function unitOfSizes(table: RawTable, field: string, { column, certain }: ColumnMapping) {
  if (!column.hasNumbers) return "B";
  if (certain) {
    throw table.ask("units", `has numbers in ${column.name} whose unit is ambiguous.`, field);
  }
  const isFieldName = plainName(column.name) === plainName(field);
  const outcome = isFieldName
    ? "is read as MiB"
    : `stays a column of its own until it is chosen as ${field}`;
  table.report.warnings.push(`${column.name} names no unit, and ${outcome}.`);
  return isFieldName ? "MiB" : undefined;
}
