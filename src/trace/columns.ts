import { type Codes, type Numbers, narrowed, narrowedCodes } from "../math/numbers";
import { gather } from "../math/order";

/** `time` is a moment on the trace's clock; it and `duration` are in seconds. A `flag` is 0 or 1. */
export type Unit =
  | "time"
  | "duration"
  | "mebibytes"
  | "count"
  | "number"
  | "ratio"
  | "share"
  | "flag"
  | "identifier"
  | "weekday";

/** Some jobs that a run has found. */
export interface FoundJobs {
  kind: string;
  sentence: string;
  /** An expression on the jobs' own fields, so that it works without the run. */
  select: string;
  /** If other jobs match `select` too, an extra test on one of the run's columns. */
  tieBreak?: string;
}

/** Unknown is NaN. */
export interface NumberColumn<Values extends Numbers = Numbers> {
  kind: "number";
  label: string;
  unit: Unit;
  values: Values;
  /** The text field within whose classes the values were worked out, if any. */
  within?: string;
  /** If the values are ranks from 1, the finding that each rank stands for. */
  findings?: FoundJobs[];
  /** The expression of a computed column. */
  formula?: string;
  /** The name of the table that it was joined from. */
  joinedFrom?: string;
}

/** Each job has an index into `texts`, or −1 for unknown. Only the texts of ids may repeat. */
export interface TextColumn {
  kind: "text";
  label: string;
  codes: Codes;
  texts: string[];
  formula?: string;
  joinedFrom?: string;
}

export type Column<Values extends Numbers = Numbers> = NumberColumn<Values> | TextColumn;

export type Cell = number | string | null;

export function numberColumn<Values extends Numbers>(
  label: string,
  unit: Unit,
  values: Values,
): NumberColumn<Values> {
  return { kind: "number", label, unit, values };
}

export function cellAt(column: Column | undefined, row: number): Cell {
  if (!column) return null;
  if (column.kind === "text") return column.texts[column.codes[row]] ?? null;
  return Number.isNaN(column.values[row]) ? null : column.values[row];
}

/** The first row whose cell is written like this, or −1. */
export function firstRowWith(column: Column | undefined, text: string): number {
  if (column?.kind !== "text")
    return String(Number(text)) === text ? (column?.values.indexOf(Number(text)) ?? -1) : -1;
  const code = column.texts.indexOf(text);
  return code < 0 ? -1 : column.codes.indexOf(code);
}

export function hasKnownValue(column: Column): boolean {
  return column.kind === "text"
    ? column.codes.some((code) => code >= 0)
    : column.values.some((value) => !Number.isNaN(value));
}

export function countKnown(column: Column): number {
  let known = 0;
  if (column.kind === "text") {
    const { codes } = column;
    if (!codes.includes(-1)) return codes.length;
    for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) known++;
  } else {
    const { values } = column;
    if (values instanceof Uint16Array || values instanceof Int32Array) return values.length;
    for (let row = 0; row < values.length; row++) if (!Number.isNaN(values[row])) known++;
  }
  return known;
}

/** The same column, in the narrowest array that holds it exactly. */
export function narrowedColumn(column: Column): Column {
  return column.kind === "text"
    ? { ...column, codes: narrowedCodes(column.codes, column.texts.length) }
    : { ...column, values: narrowed(column.values) };
}

export function pickRows<Values extends Numbers>(
  column: Column<Values>,
  rows: Uint32Array,
): Column<Values> {
  return column.kind === "text"
    ? { ...column, codes: gather(column.codes, rows) }
    : { ...column, values: gather(column.values, rows) };
}

/** Some neighbouring rows, which share the column's memory. */
export const rowsBetween = (column: Column, from: number, to: number): Column =>
  column.kind === "text"
    ? { ...column, codes: column.codes.subarray(from, to) }
    : { ...column, values: column.values.subarray(from, to) };

/** The reverse of `pickRows`: the values go to `rows`, and every other row is unknown. */
export function spreadRows(
  column: NumberColumn,
  rows: Uint32Array,
  count: number,
): NumberColumn<Float64Array> {
  const values = new Float64Array(count).fill(NaN);
  for (let i = 0; i < rows.length; i++) values[rows[i]] = column.values[i];
  return { ...column, values };
}

/** Numbers that sort as the column does, with "user 9" before "user 10" and NaN for unknown. */
export function sortKeys(column: Column): Numbers {
  if (column.kind === "number") return column.values;
  const { compare } = new Intl.Collator("en", { numeric: true });
  const ranks = new Float64Array(column.texts.length);
  [...column.texts.keys()]
    .sort((a, b) => compare(column.texts[a], column.texts[b]))
    .forEach((code, rank) => {
      ranks[code] = rank;
    });
  return new Float64Array(column.codes).map((code) => (code < 0 ? NaN : ranks[code]));
}

/** The memory behind the columns, to measure it or to hand it to another thread. */
export function buffersOf(columns: Record<string, Column>): ArrayBufferLike[] {
  const arrays = Object.values(columns).map((each) =>
    each.kind === "text" ? each.codes : each.values,
  );
  return [...new Set(arrays.map((array) => array.buffer))];
}

export interface Measure {
  label: string;
  unit: Unit;
}

/** A Map fails past 16.7 million keys. A column with this many texts has hardly any repeats. */
const MAX_LOOKED_UP = 2 ** 23;

/** Gives each distinct text a code, in order of appearance. */
export class Dictionary {
  readonly texts: string[] = [];
  readonly #codes = new Map<string, number>();

  codeOf(text: string): number {
    const known = this.#codes.get(text);
    if (known !== undefined) return known;
    // A slice of a string keeps the whole string alive, and this makes a copy.
    const copy = ` ${text}`.slice(1);
    if (this.#codes.size < MAX_LOOKED_UP) this.#codes.set(copy, this.texts.length);
    return this.texts.push(copy) - 1;
  }
}
