import { type Column, numberColumn } from "../../trace/columns";
import { FIELDS, isField, type Status, statusColumn } from "../../trace/fields";
import { free } from "../number-store";
import type { Log, Part } from "../part";
import { isDetail } from "../table/detail-names";
import { plainName } from "../table/names";
import type { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { readDuration } from "../values/amounts";
import { readStatuses } from "../values/statuses";
import type { Times } from "../values/times";
import { type ColumnMapping, type ColumnNames, chooseColumns } from "./choose-columns";
import { applyConventions } from "./conventions";
import { addDetails, type DetailMakers, takenDetails } from "./details";
import { addOtherColumns, textColumn } from "./other-columns";
import { readValues } from "./source-values";

/** What a format knows about its tables. The rest is worked out as for any table. */
export interface Preset {
  format: string;
  columns?: ColumnNames;
  /** Also guesses fields from composed names, such as `gpus_req`. */
  guessesNames?: boolean;
  /** What its own status words mean, in lower case. */
  statusWords?: Record<string, Status>;
  statusOfCode?(code: number): Status | undefined;
  /** The units of bare numbers, by field or by kind: `time`, `duration` or `mebibytes`. */
  units?: Record<string, string>;
  /** Columns that say nothing more than the fields do. */
  redundant?: string;
  /** False if its files are never parts of one log. */
  log?: Partial<Log> | false;
  /** A table that a reader has made, whose columns are not for the user to choose. */
  internal?: boolean;
}

/** The units of the job fields themselves. */
export const FIELD_UNITS = { duration: "s", mebibytes: "MiB" };

/** A table's columns as job fields, which a format can correct before `finish` makes the jobs. */
export class JobDraft {
  readonly table: RawTable;
  /** Indices into `STATUSES`, or NaN. */
  readonly status: Float64Array;
  /** Marks the jobs that never started, whatever their times say. */
  readonly neverStarted: Uint8Array;
  readonly dropped: Uint8Array;
  readonly details: DetailMakers = {};
  readonly #preset: Preset;
  readonly #chosen: Map<string, ColumnMapping>;
  readonly #numbers: Map<string, Float64Array>;
  readonly #times: Pick<Times, "dated" | "local">[];

  constructor(table: RawTable, preset: Preset) {
    this.table = table;
    this.#preset = preset;
    this.neverStarted = new Uint8Array(table.count);
    this.dropped = new Uint8Array(table.count);
    if (preset.internal) table.settings = { zone: table.settings.zone, dateOrder: "mdy" };
    this.#chosen = chooseColumns(table, preset.columns, preset.guessesNames);
    const { numbers, times } = readValues({
      table,
      chosen: this.#chosen,
      units: preset.units ?? {},
    });
    this.#numbers = numbers;
    this.#times = times.map(({ dated, local }) => ({ dated, local }));
    const status = this.source("status");
    this.status = status ? readStatuses(table, status, preset) : this.#unknown();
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

  /** Like `numbers`, but it adds no field that the table lacks. */
  find(field: string): Float64Array | undefined {
    return this.#numbers.get(field);
  }

  /** Gives a value to the rows that have none, unless the user has said what the field is. */
  fill(field: string, valueAt: (row: number) => number): void {
    if (this.table.settings.columns?.[field] !== undefined) return;
    const values = this.numbers(field);
    for (let row = 0; row < values.length; row++)
      if (!(values[row] > 0)) values[row] = valueAt(row);
  }

  /** Like `fill`. It may keep the array. */
  fillWith(field: string, others: Float64Array): void {
    if (this.table.settings.columns?.[field] !== undefined) return;
    const values = this.#numbers.get(field);
    if (!values) this.#numbers.set(field, others);
    for (let row = 0; values && row < values.length; row++)
      if (!(values[row] > 0)) values[row] = others[row];
  }

  /** Whether `fill` would find a row to give a value to. */
  lacks(field: string): boolean {
    const values = this.#numbers.get(field);
    for (let row = 0; values && row < values.length; row++) if (!(values[row] > 0)) return true;
    return !values;
  }

  /** Where the run time comes from the start and the end, takes off the time that a job was suspended. */
  leaveOutSuspension(): void {
    const suspended = this.table
      .find("Suspended", "time_suspended", "suspended_time")
      ?.read({ number: (seconds) => seconds, date: () => NaN, text: readDuration }).values;
    if (!suspended || !this.has("start") || !this.has("end")) return;
    const [start, end, runtime] = ["start", "end", "runtime"].map((field) => this.numbers(field));
    for (let row = 0; row < runtime.length; row++) {
      if (Number.isNaN(runtime[row]) && suspended[row] > 0)
        runtime[row] = Math.max(0, end[row] - start[row] - suspended[row]);
    }
  }

  /** Takes a layout's steps in turn. What one has read from the table is gone after it. */
  apply(...steps: ((draft: JobDraft) => void)[]): void {
    for (const step of steps) {
      step(this);
      const kept = [...this.#numbers.values()];
      for (const values of this.table.temporaries.splice(0))
        if (!kept.includes(values)) free(values);
    }
  }

  drop(row: number, fate: "folded" | "leftOut", reason: string): void {
    const { table } = this;
    this.dropped[row] = 1;
    table.report[fate].add(reason, table.lineAt(row), () => table.rowText(row));
  }

  finish(more: Record<string, Column> = {}): Part {
    const { table } = this;
    const { format, redundant = "", log = {}, internal, columns: named = {} } = this.#preset;
    const localDates = this.#times.some(({ local }) => local);
    const columns = applyConventions(this, localDates, (finished) => {
      for (const name of ["start", "end"]) this.#release(name);
      const fields = Object.keys(FIELDS).flatMap((name) => {
        if (isDetail(name)) return [];
        const column = more[name] ?? this.#fieldColumn(name);
        const made = column && finished(column, name);
        if (made?.kind === "number" && made.values !== this.find(name)) this.#release(name);
        return made ? [[name, made] as const] : [];
      });
      const used = [...this.#chosen.values()].flatMap(({ column, isGuess }) =>
        isGuess ? [] : column,
      );
      const redundantNames = redundant.split(" ");
      const isRedundant = ({ name }: RawColumn) => redundantNames.includes(plainName(name));
      const others = table.columns.filter(
        (column) => !used.includes(column) && !isRedundant(column),
      );
      const extras = Object.entries(more).flatMap(([name, column]) =>
        isField(name) ? [] : [[name, finished(column, name)] as const],
      );
      const [all, keys] = [Object.fromEntries([...fields, ...extras]), new Map()];
      addOtherColumns(table, others, all, { finished, keys, taken: takenDetails(table) });
      const status = this.source("status");
      addDetails(all, { table, named, makers: this.details, keys, status, finished });
      return all;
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

  #release(field: string): void {
    const values = this.find(field);
    if (values) free(values);
    this.#numbers.delete(field);
  }

  #unknown(): Float64Array {
    return new Float64Array(this.table.count).fill(NaN);
  }

  #fieldColumn(name: string): Column | undefined {
    if (!isField(name)) return undefined;
    const { label, unit } = FIELDS[name];
    const source = this.source(name);
    if (name === "status") return statusColumn(codesOf(this.status));
    if (name === "id") return source && idColumn(source, !this.#preset.internal);
    if (unit === "text") return source && textColumn(label, source);
    return this.has(name) ? numberColumn(label, unit, this.numbers(name)) : undefined;
  }
}

function codesOf(statuses: Float64Array): Int8Array {
  const codes = new Int8Array(statuses.length);
  for (let row = 0; row < codes.length; row++) codes[row] = statuses[row] >= 0 ? statuses[row] : -1;
  return codes;
}

/** Numeric if all ids are whole, else text. A spreadsheet's 12.0 is 12, but a scheduler's is not. */
function idColumn(source: RawColumn, mayHaveZeros: boolean): Column {
  const { label } = FIELDS.id;
  const isWhole = (value: number, decimals: number) =>
    (mayHaveZeros || decimals <= 0) && Number.isInteger(value);
  const { values, unreadable } = source.read({
    number: (value, decimals) => (isWhole(value, decimals) ? value : undefined),
    date: () => undefined,
    text: () => undefined,
  });
  if (unreadable.count === 0) return numberColumn(label, "identifier", values);
  free(values);
  return textColumn(label, source);
}
