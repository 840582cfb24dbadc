import { counted } from "../../trace/format";
import type { TablePreview } from "../../trace/trace";
import type { Input } from "../input";
import { checkBytes, checkColumns, checkCount, type Limits, tableBytes } from "../limits";
import { type Block, NumberStore, shifted } from "../number-store";
import type { Report } from "../report";
import { type Ambiguity, AmbiguityError, type ImportSettings } from "../settings";
import { FoldedSteps, type PackedSteps } from "../slurm/folded-steps";
import { meaningsOf, plainName } from "./names";
import {
  type CellReader,
  type PackedColumn,
  type RawCell,
  RawColumn,
  type Spans,
} from "./raw-column";

const ROWS_PREVIEWED = 6;
const LONGEST_PREVIEWED = 60;
/** A batch of wide rows ends early, when it takes this part of the memory that is left. */
const BATCHES_IN_LIMIT = 8;
/** Slurm's default limit for one job. */
const MAX_STEPS = 40_000;

export type RawRecord = Record<string, RawCell>;

export type TableInput = Pick<Input, "report" | "settings" | "limits" | "reopening">;

/** A table's rows on their way from another thread. */
export interface PackedTable {
  columns: PackedColumn[];
  lines: Block;
  steps: PackedSteps;
}

/** What one batch of a file has decided for the later ones, which may have too few rows to show it. */
export interface Decided {
  layout?: string;
  /** A date that shows each order. */
  dates?: { dmy?: string; mdy?: string };
  /** The columns of times whose numbers are not a spreadsheet's dates. */
  plainTimes?: string[];
  /** By column. */
  decimals?: Map<string, ImportSettings["decimal"]>;
  units?: Record<string, string>;
  /** What stands for full use in the column of GPU use. */
  fullUse?: number;
}

/** A file's records as columns of cells. Every format but SWF is read through one. */
export class RawTable {
  readonly columns: RawColumn[] = [];
  readonly report: Report;
  settings: ImportSettings;
  /** The file has no names, so its columns are called 1, 2, … */
  headless = false;
  /** The lines above its header. */
  preamble: string[] = [];
  delimiter?: string;
  /** Its cells are separated only by spaces, so it may not be a table at all. */
  isSpaced = false;
  /** For each field, the column and the unit that it has been read with so far. */
  readonly reading: Omit<TablePreview, "names" | "rows"> = { columns: {}, units: {} };
  readonly limits: Limits;
  readonly reopening: Input["reopening"];
  /** What the file's first batch showed, where it is read in batches. */
  decided: Decided = {};
  /** The columns that have been looked for by name. */
  readonly found = new Set<RawColumn>();
  /** Arrays that were read from it for one step of a layout, which `JobDraft` frees after that. */
  readonly temporaries: Float64Array[] = [];
  /** Set where the file is read in batches. It is given each but the last. */
  onBatch?: (batch: RawTable) => void;
  readonly #blanks: string[];
  /** The Slurm steps that never became rows. */
  steps = new FoldedSteps();
  /** The memory that its values and texts take. */
  #usage = { bytes: 0 };
  #lines = new NumberStore();
  readonly #byName = new Map<string, RawColumn>();

  constructor(
    { report, settings, limits, reopening }: TableInput,
    names: string[] = [],
    blanks: string[] = [],
  ) {
    this.report = report;
    this.settings = settings;
    this.limits = limits;
    this.reopening = reopening;
    this.#blanks = blanks;
    for (const name of names) this.#startColumn(name, blanks);
  }

  get count(): number {
    return this.#lines.length;
  }

  get names(): string[] {
    return this.columns.map(({ name }) => name);
  }

  get lines(): Float64Array {
    return this.#lines.into(new Float64Array(this.count));
  }

  /** Its batch ends before the next job, so rows must now come one by one. */
  get isFull(): boolean {
    if (!this.onBatch) return false;
    return (
      this.count >= this.limits.batchRows || this.#bytes > this.limits.bytes / BATCHES_IN_LIMIT
    );
  }

  /** Of the column of ids, or −1. */
  get idPlace(): number {
    return this.names.findIndex((name) => meaningsOf(name).some(({ field }) => field === "id"));
  }

  /** Hands over its rows as a batch, unless the row with this id is a step of the last job. */
  endBatchBefore(id: RawCell): void {
    const jobOf = (text: string) => text.trim().split(".")[0];
    const last = jobOf(this.columns[this.idPlace]?.textAt(this.count - 1) ?? "");
    const isOverdue = this.count >= 2 * this.limits.batchRows + MAX_STEPS;
    if (last && last === jobOf(`${id}`) && !isOverdue) return;
    const { headless, preamble, delimiter, isSpaced, decided, steps } = this;
    const batch = Object.assign(new RawTable(this), {
      headless,
      preamble,
      delimiter,
      isSpaced,
      decided,
      steps,
    });
    batch.columns.push(...this.columns.splice(0));
    batch.#lines = this.#lines;
    this.#lines = new NumberStore();
    this.#usage = { bytes: 0 };
    this.steps = new FoldedSteps();
    for (const { name, holdsClocks } of batch.columns)
      this.#startColumn(name, this.#blanks).holdsClocks = holdsClocks;
    this.onBatch?.(batch);
  }

  /** Rows that have been added to each column, numbered from a given one. */
  endRows(count: number, first: number): void {
    this.#lines.pushAll(new Float64Array(count).map((_, row) => first + row));
    this.report.read += count;
    this.checkSize();
  }

  /** A cell for each column, in order. */
  addRow(cells: ArrayLike<RawCell>, line: number): void {
    if (this.isFull) this.endBatchBefore(cells[this.idPlace]);
    const { columns } = this;
    for (let i = 0; i < columns.length; i++) columns[i].add(cells[i]);
    this.#endRow(line);
  }

  addSpans(spans: Spans): void {
    for (const [i, column] of this.columns.entries()) column.addSpans(spans, i);
    this.#lines.pushAll(spans.lines.subarray(0, spans.rows));
    this.report.read += spans.rows;
    this.checkSize();
  }

  /** It leaves the table with no rows. */
  pack(): PackedTable {
    const steps = this.steps.pack();
    return {
      columns: this.columns.map((column) => column.pack()),
      lines: this.#lines.take(),
      steps,
    };
  }

  /** Adds later rows, whose lines count from a given one. They are accounted for already. */
  append({ columns, lines, steps }: PackedTable, linesBefore: number): void {
    this.steps.append(steps, this.count);
    for (const [i, column] of this.columns.entries()) column.append(columns[i]);
    this.#lines.append(shifted(lines, linesBefore));
    this.checkSize();
  }

  /** A new key makes a new column. */
  addRecord(record: RawRecord, line: number): void {
    if (this.isFull) this.endBatchBefore(record[this.names[this.idPlace]]);
    for (const name in record)
      (this.#byName.get(name) ?? this.#startColumn(name)).add(record[name]);
    for (const column of this.columns) if (column.length === this.count) column.add(null);
    this.#endRow(line);
  }

  /** A column that is worked out from the others. */
  addColumn(name: string, cellAt: (row: number) => RawCell): void {
    const column = new RawColumn(name);
    for (let row = 0; row < this.count; row++) column.add(cellAt(row));
    this.columns.push(column);
  }

  /** Accounts for a record that does not become a row. */
  skip(fate: "folded" | "leftOut", reason: string, line: number, text: string): void {
    this.report.read++;
    this.report[fate].add(reason, line, () => text);
  }

  /** The first of these columns, preferring one with values. Ignores case, spaces and punctuation. */
  find(...names: string[]): RawColumn | undefined {
    const matches: RawColumn[] = [];
    for (const name of names) {
      const plain = plainName(name);
      for (const column of this.columns) if (plainName(column.name) === plain) matches.push(column);
    }
    for (const column of matches) this.found.add(column);
    return matches.find(({ isEmpty }) => !isEmpty) ?? matches[0];
  }

  has(...names: string[]): boolean {
    return names.every((name) => this.find(name));
  }

  /** The same cells under other names, for a format whose files have no header. */
  rename(names: string[]): void {
    for (const [i, column] of this.columns.entries()) column.name = names[i] ?? column.name;
  }

  lineAt(row: number): number {
    return this.#lines.at(row);
  }

  rowText(row: number): string {
    return this.columns.map((column) => column.textAt(row)).join(this.delimiter ?? ", ");
  }

  /** Warns of the cells that are not what the reader `expects`, as in "a date". */
  read(column: RawColumn, expects: string, reader: CellReader): Float64Array {
    const { values, unreadable } = column.read(reader);
    if (unreadable.count > 0) {
      const { first } = unreadable;
      const example = `${this.report.numbered} ${this.#lines.at(first)}: ${shortened(column.textAt(first))}`;
      this.report.warnOf(
        unreadable.count,
        `${column.name} as ${expects}`,
        (count) =>
          `${counted(count, "cell")} of ${column.name} cannot be read as ${expects}, and ${count === 1 ? "is" : "are"} unknown (${example}).`,
      );
    }
    return values;
  }

  get preview(): TablePreview {
    const rows = Array.from({ length: Math.min(ROWS_PREVIEWED, this.count) }, (_, row) =>
      this.columns.map((column) => shortened(column.textAt(row))),
    );
    return { names: this.names, rows, ...this.reading };
  }

  ask(about: Ambiguity["about"], cause: string, field?: string): AmbiguityError {
    return new AmbiguityError(cause, { about, field, preview: this.preview });
  }

  #endRow(line: number): void {
    this.#lines.push(line);
    this.report.read++;
    this.checkSize();
  }

  get #bytes(): number {
    return this.#usage.bytes + tableBytes(this.count, this.columns.length);
  }

  /** Refuses a table that is past the limits. */
  checkSize(): void {
    checkCount(this.count, this.limits);
    checkBytes(this.#bytes, this.limits);
  }

  #startColumn(name: string, blanks?: string[]): RawColumn {
    checkColumns(this.columns.length + 1, this.limits);
    const column = new RawColumn(name, blanks, this.#usage);
    column.addEmpty(this.count);
    this.columns.push(column);
    this.#byName.set(name, column);
    this.checkSize();
    return column;
  }
}

const shortened = (text: string) =>
  text.length > LONGEST_PREVIEWED ? `${text.slice(0, LONGEST_PREVIEWED)}…` : text;
