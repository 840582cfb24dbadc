import { InputError, UsageError } from "../trace/errors";
import { TOTAL } from "../trace/words";
import { counted, formatNumber, listed } from "./format";
import type { Cell } from "./table";

export const MOST_ROWS = 50;

export interface NumberField<Key extends string> {
  key: Key;
  label: string;
  /** Finds its column among a file's headings. The first field that matches a heading takes it. */
  heading: RegExp;
  /** Other units that a heading may name, and how many of the field's own each is. */
  units?: [unit: RegExp, factor: number][];
  least: number;
  most: number;
  isWhole?: boolean;
  /** For a row that lacks it, given the fields before it. NaN leaves it to the study. */
  usual(row: Record<string, number>): number;
}

export type TableRow<Key extends string = string> = { name: string } & Record<Key, number>;

/** A small table of assumptions that several studies share. Each row has a name, and numbers. */
export interface StudyTable<Key extends string = string> {
  id: string;
  title: string;
  /** What one row is. */
  noun: string;
  fields: NumberField<Key>[];
  usual: Record<string, Cell>[];
}

type Cells = Record<string, Cell | undefined>;

const amountIn = (cell?: Cell) =>
  String(cell ?? "")
    .replace(/\p{Sc}/gu, "")
    .trim();

/** Checks cells, which may be text as typed, and fills in the empty ones. `where` names the table in an error. */
export function rowsOf<Key extends string>(table: StudyTable<Key>, cells: Cells[], where: string) {
  const { noun, fields, usual } = table;
  if (cells.length > MOST_ROWS || (cells.length === 0 && usual.length > 0))
    throw new InputError(`${where} must have from 1 to ${counted(MOST_ROWS, noun)}.`);
  const rows = cells.map((given, i) => {
    const name = String(given.name ?? "").trim() || `${noun} ${i + 1}`;
    const numbers: Record<string, number> = {};
    for (const { key, label, least, most, isWhole, usual: standIn } of fields) {
      const text = amountIn(given[key]);
      const value = text === "" ? standIn(numbers) : Number(text);
      if (
        text !== "" &&
        !(value >= least && value <= most && (!isWhole || Number.isInteger(value)))
      )
        throw new InputError(
          `In ${where}, ${name} has "${given[key]}" for ${label}. Give a ${isWhole ? "whole " : ""}number from ${least} to ${most}, with no unit or comma.`,
        );
      numbers[key] = value;
    }
    return { name, ...numbers } as TableRow<Key>;
  });
  const twice = rows.find(({ name }, i) => rows.findIndex((other) => other.name === name) < i);
  if (twice)
    throw new InputError(
      `${where} lists ${twice.name} twice. Give each ${noun} a name of its own.`,
    );
  return rows;
}

/** From the parameter that holds the table, which is JSON. */
export function rowsIn<Key extends string>(table: StudyTable<Key>, text?: string) {
  if (text === undefined) return rowsOf(table, table.usual, table.id);
  const keys = ["name", ...table.fields.map(({ key }) => key)];
  const isRow = (row: unknown) =>
    typeof row === "object" && row !== null && Object.keys(row).every((key) => keys.includes(key));
  let cells: unknown;
  try {
    cells = JSON.parse(text);
  } catch {
    cells = undefined;
  }
  if (Array.isArray(cells) && cells.every(isRow)) return rowsOf(table, cells, table.id);
  throw new UsageError(
    `${table.id} must be a JSON list of rows with the keys ${listed.format(keys)}. To use a file, give it with --input ${table.id}=FILE.`,
  );
}

export interface FileColumn {
  label: string;
  cells: Cell[];
}

/** From a file's columns, by their headings. The first column of text has the names. */
export function rowsFrom<Key extends string>(
  table: StudyTable<Key>,
  columns: FileColumn[],
  file: string,
) {
  const names = columns.find(({ cells }) => cells.some((cell) => /\p{L}/u.test(`${cell ?? ""}`)));
  const found = new Map<Key, FileColumn>();
  const ignored: string[] = [];
  for (const column of columns.filter((each) => each !== names)) {
    const field = table.fields.find(({ heading }) =>
      heading.test(column.label.replaceAll("_", " ")),
    );
    const other = field && found.get(field.key);
    if (field && other)
      throw new InputError(
        `In ${file}, both "${other.label}" and "${column.label}" could be ${field.label}. Remove or rename one.`,
      );
    if (field) found.set(field.key, column);
    else ignored.push(`"${column.label}"`);
  }
  const labelsOf = (fields: NumberField<Key>[]) => listed.format(fields.map(({ label }) => label));
  if (found.size === 0)
    throw new InputError(
      `${file} is no table of ${table.noun}s. Head its columns with some of ${labelsOf(table.fields)}.`,
    );
  // Neither a row of totals nor one of units is a row of the table.
  const isEntry = (row: number) =>
    !TOTAL.test(`${names?.cells[row]}`) &&
    columns.some((column) => (column === names ? /\S/ : /\d/).test(`${column.cells[row] ?? ""}`));
  const entries = [...columns[0].cells.keys()].filter(isEntry);
  const converted = Array.from(found, ([key, { label, cells }]) => {
    // The unit is in the heading, or in a row under it.
    const heading = `${label} ${entries.includes(0) ? "" : cells[0]}`.replaceAll("_", " ");
    const factor = (table.fields.find((field) => field.key === key)?.units ?? [])
      .filter(([unit]) => unit.test(heading))
      .reduce((product, [, each]) => product * each, 1);
    const cellAt = (row: number) => {
      const value = Number(amountIn(cells[row]));
      return value && factor !== 1 ? Number((factor * value).toPrecision(12)) : cells[row];
    };
    return { key, label, factor, cellAt };
  });
  const cells = entries.map((row) => ({
    name: names?.cells[row],
    ...Object.fromEntries(converted.map(({ key, cellAt }) => [key, cellAt(row)])),
  }));
  const blanks = converted.flatMap(({ cellAt }) =>
    entries.filter((row) => amountIn(cellAt(row)) === ""),
  );
  const lacking = table.fields.filter(({ key }) => !found.has(key));
  const remarks = [
    ...(lacking.length > 0 ? [`usual values stand in for ${labelsOf(lacking)}`] : []),
    ...(blanks.length > 0
      ? [`usual values stand in for ${counted(blanks.length, "empty cell")}`]
      : []),
    ...converted.flatMap(({ label, factor }) =>
      factor === 1 ? [] : `"${label}" is multiplied by ${formatNumber(factor)}`,
    ),
    ...(ignored.length > 0
      ? [`${listed.format(ignored)} ${ignored.length > 1 ? "are" : "is"} not used`]
      : []),
  ];
  return { rows: rowsOf(table, cells, file), remarks };
}
