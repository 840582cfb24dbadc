import type { Cell } from "../trace/columns";
import { InputError } from "../trace/errors";
import { counted } from "../trace/format";

export const MAX_ROWS = 50;

export interface NumberField<Key extends string> {
  key: Key;
  label: string;
  /** Finds its column among a file's headings. The first field that matches a heading takes it. */
  heading: RegExp;
  /** Other units that a heading may name, and how many of the field's own each is. */
  units?: [unit: RegExp, factor: number][];
  min: number;
  max: number;
  isWhole?: boolean;
  /** A study does without it, so a file that lacks it needs no remark. */
  isOptional?: boolean;
  /** The default for an empty cell, given the row's earlier fields. NaN lets the study decide. */
  defaults(row: Record<string, number>): number;
}

export type TableRow<Key extends string = string> = { name: string } & Record<Key, number>;

/** A small table of assumptions that several studies share. Each row has a name, and numbers. */
export interface StudyTable<Key extends string = string, Id extends string = string> {
  id: Id;
  title: string;
  /** What one row is. */
  noun: string;
  fields: NumberField<Key>[];
  defaults: Record<string, Cell>[];
}

type Cells = Record<string, Cell | undefined>;

export const amountIn = (cell?: Cell) =>
  String(cell ?? "")
    .replace(/\p{Sc}/gu, "")
    .trim();

/** Checks cells, which may be text as typed, and fills in the empty ones. `where` names the table in an error. */
export function rowsOf<Key extends string>(table: StudyTable<Key>, cells: Cells[], where: string) {
  const { noun, fields, defaults } = table;
  if (cells.length > MAX_ROWS || (cells.length === 0 && defaults.length > 0))
    throw new InputError(`${where} must have from 1 to ${counted(MAX_ROWS, noun)}.`);
  const rows = cells.map((given, i) => {
    const name = String(given.name ?? "").trim() || `${noun} ${i + 1}`;
    const numbers: Record<string, number> = {};
    for (const { key, label, min, max, isWhole, defaults: fallback } of fields) {
      const text = amountIn(given[key]);
      const value = text === "" ? fallback(numbers) : Number(text);
      if (text !== "" && !(value >= min && value <= max && (!isWhole || Number.isInteger(value))))
        throw new InputError(
          `In ${where}, ${name} has "${given[key]}" for ${label}. Give a ${isWhole ? "whole " : ""}number from ${min} to ${max}, with no unit or comma.`,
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

/** The rows of the table's parameter, or else its default rows. */
export function rowsIn<Key extends string>(table: StudyTable<Key>, cells = table.defaults) {
  return rowsOf(table, cells, table.id);
}
