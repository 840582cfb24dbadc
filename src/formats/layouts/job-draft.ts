import { type Column, numberColumn } from "../../trace/columns";
import { FIELDS, isField, statusColumn } from "../../trace/fields";
import { SOURCE_FIELDS } from "../../trace/source-fields";
import type { Log, Part } from "../format";
import { plainName, unitInName } from "../table/names";
import type { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { durationReader, sizeReader } from "../values/amounts";
import { numberReader, numbersOf } from "../values/numbers";
import { statusReader } from "../values/statuses";
import { dateOrderOf, type Times, timesOf } from "../values/times";
import { type Chosen, type ColumnNames, chooseColumns } from "./choose-columns";
import { agree, type Clues, guessUnit } from "./durations";
import { addOtherColumns, textColumn } from "./other-columns";
import { settle } from "./settle";

/** What a format knows about its tables. The rest is worked out as for any table. */
export interface Preset {
  format: string;
  columns?: ColumnNames;
  /** Of bare numbers: for a field, or for each `time`, `duration` or `mebibytes`. */
  units?: Record<string, string>;
  /** Columns that say nothing more than the fields do. */
  redundant?: string;
  /** False if its files are never parts of one log. */
  log?: Partial<Log> | false;
  /** A table that a reader has made, whose columns are not for the user to choose. */
  internal?: boolean;
}

/** The units of the job fields themselves. */
export const OWN_UNITS = { duration: "s", mebibytes: "MiB" };

const TIME_FIELDS = ["submit", "start", "end", "eligible"];

/** A table's columns as job fields, which a format can mend before they settle into jobs. */
export class JobDraft {
  readonly table: RawTable;
  /** Indices into `STATUSES`, or NaN. */
  readonly status: Float64Array;
  /** Marks the jobs that never started, whatever their times say. */
  readonly neverStarted: Uint8Array;
  readonly dropped: Uint8Array;
  readonly #preset: Preset;
  readonly #chosen: Map<string, Chosen>;
  readonly #numbers = new Map<string, Float64Array>();
  readonly #times: Times[] = [];

  constructor(table: RawTable, preset: Preset) {
    this.table = table;
    this.#preset = preset;
    this.neverStarted = new Uint8Array(table.count);
    this.dropped = new Uint8Array(table.count);
    if (preset.internal) table.settings = { zone: table.settings.zone, dateOrder: "mdy" };
    this.#chosen = chooseColumns(table, preset.columns);
    this.#readTimes();
    this.#readAmounts();
    const status = this.source("status");
    this.status = status ? table.read(status, "a status", statusReader) : this.#unknown();
  }

  source(field: string): RawColumn | undefined {
    return this.#chosen.get(field)?.column;
  }

  has(field: string): boolean {
    return this.#numbers.has(field);
  }

  /** To read or to change. All NaN at first, if the table has no such column. */
  numbers(field: string): Float64Array {
    const values = this.#numbers.get(field) ?? this.#unknown();
    this.#numbers.set(field, values);
    return values;
  }

  /** Gives a value to the rows that have none, unless the user has said what the field is. */
  fill(field: string, valueAt: (row: number) => number): void {
    if (this.table.settings.columns?.[field] !== undefined) return;
    const values = this.numbers(field);
    for (let row = 0; row < values.length; row++)
      if (!(values[row] > 0)) values[row] = valueAt(row);
  }

  drop(row: number, fate: "folded" | "leftOut", reason: string): void {
    const { table } = this;
    this.dropped[row] = 1;
    table.report[fate].add(reason, table.lineAt(row), () => table.rowText(row));
  }

  finish(more: Record<string, Column> = {}): Part {
    const { table } = this;
    const { format, redundant = "", log = {}, internal } = this.#preset;
    const localDates = this.#times.some(({ local }) => local);
    const columns = settle(this, localDates, () => {
      const fields = Object.keys(FIELDS).flatMap((name) => {
        const column = more[name] ?? this.#fieldColumn(name);
        return column ? [[name, column] as const] : [];
      });
      const used = [...this.#chosen.values()].map(({ column }) => column);
      const isRedundant = ({ name }: RawColumn) => redundant.split(" ").includes(plainName(name));
      const others = table.columns.filter(
        (column) => !used.includes(column) && !isRedundant(column),
      );
      return addOtherColumns(table, others, { ...Object.fromEntries(fields), ...more });
    });
    const { cluster } = columns.columns;
    const machines = cluster?.kind === "text" ? cluster.texts : [];
    const layout = table.names.map(plainName).sort().join();
    return {
      ...columns,
      kind: "jobs",
      format,
      origin: this.#times.some(({ dated }) => dated) ? 0 : null,
      localDates,
      log: log ? { family: format, machines, layout, ...log } : undefined,
      preview: internal ? undefined : table.preview,
      report: table.report,
    };
  }

  #unknown(): Float64Array {
    return new Float64Array(this.table.count).fill(NaN);
  }

  #fieldColumn(name: string): Column | undefined {
    if (!isField(name)) return undefined;
    const { label, unit } = FIELDS[name];
    const source = this.source(name);
    if (name === "status")
      return statusColumn(new Int32Array(this.status.map((code) => (code >= 0 ? code : -1))));
    if (name === "id") return source && idColumn(source);
    if (unit === "text") return source && textColumn(label, source);
    return this.has(name) ? numberColumn(label, unit, this.numbers(name)) : undefined;
  }

  #statedUnit(field: string, { column, unit }: Chosen): string | undefined {
    const { units = {} } = this.#preset;
    return (
      this.table.settings.units?.[field] ??
      units[field] ??
      unit ??
      unitInName(column.name, field) ??
      units[SOURCE_FIELDS[field].unit]
    );
  }

  #readTimes(): void {
    const { table } = this;
    const chosen = this.#chosen;
    const time = chosen.get("time");
    chosen.delete("time");
    if (time && !chosen.has("submit") && !chosen.has("start")) chosen.set("submit", time);
    this.#noteChoice();
    const fields = [...chosen].filter(([field]) => TIME_FIELDS.includes(field));
    const order = dateOrderOf(
      table,
      fields.map(([, { column }]) => column),
    );
    for (const [field, source] of fields) {
      const times = timesOf(table, source.column, {
        field,
        order,
        unit: this.#statedUnit(field, source),
      });
      this.#numbers.set(field, times.values);
      if (times.values.some((value) => value > 0)) this.#times.push(times);
      if (times.unit) table.reading.units[field] = times.unit;
    }
    if (new Set(this.#times.map(({ dated }) => dated)).size > 1) {
      throw table.ask(
        "columns",
        "has dates in some of its columns of times and bare numbers in others.",
      );
    }
  }

  #readAmounts(): void {
    const { table } = this;
    const between = (from: string, to: string) => {
      const [earlier, later] = [this.#numbers.get(from), this.#numbers.get(to)];
      return earlier && later?.map((time, row) => time - earlier[row]);
    };
    const timeUnit = this.#times[0]?.unit;
    this.#placeWalltime(() => between("start", "end"));
    const clues: Record<string, () => Clues> = {
      wait: () => ({ span: between("submit", "start") }),
      runtime: () => ({ span: between("start", "end") }),
      requestedTime: () => ({ within: this.#numbers.get("runtime") ?? between("start", "end") }),
    };
    for (const [field, { unit: kind }] of Object.entries(FIELDS)) {
      const source = this.#chosen.get(field);
      if (!source || !["count", "duration", "mebibytes"].includes(kind)) continue;
      const { column } = source;
      let unit = this.#statedUnit(field, source);
      if (kind === "count") this.#numbers.set(field, numbersOf(table, column, true));
      else if (kind === "duration") {
        unit ??= guessUnit(table, column, field, { timeUnit, ...clues[field]?.() });
        this.#numbers.set(
          field,
          table.read(column, "a duration", durationReader(numberReader(table, column), unit)),
        );
      } else {
        unit ??= this.#unitOfSizes(field, source);
        if (unit)
          this.#numbers.set(
            field,
            table.read(column, "a size", sizeReader(numberReader(table, column), unit)),
          );
        else this.#chosen.delete(field);
      }
      if (unit) table.reading.units[field] = unit;
    }
    this.#noteChoice();
  }

  /** Some call the run time so, and some the limit. The timestamps tell which. */
  #placeWalltime(runtimes: () => Float64Array | undefined): void {
    const source = this.#chosen.get("runtime");
    if (!source || source.certain || plainName(source.column.name) !== "walltime") return;
    const span = runtimes();
    const { values } = source.column.read(
      durationReader(numberReader(this.table, source.column), "s"),
    );
    const isExact =
      span && values.every((value, row) => !(Math.abs(value - span[row]) > 60 + 0.1 * value));
    if (!span || isExact || (this.#chosen.has("requestedTime") && agree(values, span))) return;
    this.#chosen.delete("runtime");
    if (!this.#chosen.has("requestedTime")) this.#chosen.set("requestedTime", source);
  }

  /** Bytes, kilobytes and megabytes are all usual, so bare sizes are taken only under a field's own name. */
  #unitOfSizes(field: string, { column, certain }: Chosen): string | undefined {
    if (!column.hasNumbers) return "B";
    if (certain)
      throw this.table.ask(
        "units",
        `has numbers in ${column.name} whose unit is ambiguous.`,
        field,
      );
    const isOwnName = plainName(column.name) === plainName(field);
    const outcome = isOwnName
      ? "is read as MiB"
      : `stays a column of its own until it is chosen as ${field}`;
    this.table.report.warnings.push(`${column.name} names no unit, and ${outcome}.`);
    return isOwnName ? "MiB" : undefined;
  }

  #noteChoice(): void {
    const names = [...this.#chosen].map(([field, { column }]) => [field, column.name]);
    this.table.reading.columns = Object.fromEntries(names);
  }
}

/** Numbers if all are written as plain whole ones, and otherwise text. */
function idColumn(source: RawColumn): Column {
  const { label } = FIELDS.id;
  const isWhole = (value: number, decimals: number) => decimals <= 0 && Number.isInteger(value);
  const { values, unreadable } = source.read({
    number: (value, decimals) => (isWhole(value, decimals) ? value : undefined),
    date: () => undefined,
    text: () => undefined,
  });
  return unreadable.count === 0
    ? numberColumn(label, "identifier", values)
    : textColumn(label, source);
}
