import { least } from "d3-array";
import { InputError } from "../../trace/errors";
import { SOURCE_FIELDS } from "../../trace/source-fields";
import { meaningsOf, plainName } from "../table/names";
import type { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";

export interface Chosen {
  column: RawColumn;
  /** What its name says of its unit. */
  unit?: string;
  /** The user or the format named it, so it is no guess. */
  certain: boolean;
}

/** For each field, its column's possible names, with blanks between. "" is none. */
export type ColumnNames = Record<string, string>;

/** The user's choice comes first, then the format's, and then the usual names. */
export function chooseColumns(table: RawTable, named: ColumnNames = {}): Map<string, Chosen> {
  const given = table.settings.columns ?? {};
  const meanings = table.columns.flatMap((column) =>
    meaningsOf(column.name).map((meaning) => ({ ...meaning, column })),
  );
  const chosen = new Map<string, Chosen>();
  const isFree = (column: RawColumn) =>
    ![...chosen.values()].some((each) => each.column === column);
  const choose = (field: string, column: RawColumn | undefined, certain: boolean) => {
    const unit = meanings.find((each) => each.column === column && each.field === field)?.unit;
    if (column) chosen.set(field, { column, unit, certain });
  };

  for (const [field, name] of Object.entries(given))
    if (name) choose(field, columnCalled(table, name), true);
  for (const [field, names] of Object.entries(named)) {
    const column = names && !(field in given) ? table.find(...names.split(" ")) : undefined;
    if (column && isFree(column)) choose(field, column, true);
  }
  for (const field of Object.keys(SOURCE_FIELDS)) {
    if (field in given || field in named) continue;
    const candidates = meanings.filter((each) => each.field === field && isFree(each.column));
    choose(
      field,
      least(candidates, ({ rank, column }) => rank + (column.isEmpty ? 1000 : 0))?.column,
      false,
    );
  }
  table.reading.columns = Object.fromEntries(
    [...chosen].map(([field, { column }]) => [field, column.name]),
  );
  return chosen;
}

function columnCalled(table: RawTable, name: string): RawColumn {
  const column =
    table.columns.find((each) => each.name === name) ??
    (plainName(name) ? table.find(name) : undefined) ??
    table.columns[Number(name) - 1];
  if (column) return column;
  throw new InputError(`has no column ${name}. Its columns are ${table.names.join(", ")}.`);
}
