import { least } from "d3-array";
import { didYouMean, InputError } from "../../trace/errors";
import { SOURCE_FIELDS } from "../../trace/source-fields";
import { holdsLists, holdsNames, isDetail } from "../table/detail-names";
import { guessedMeanings, meaningsOf, plainName } from "../table/names";
import type { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { knownStatus } from "../values/statuses";

export interface ColumnMapping {
  column: RawColumn;
  /** What its name says of its unit. */
  unit?: string;
  /** The user or the format named it, so it is no guess. */
  certain: boolean;
  /** Its name is not a known one, so the column is also kept under that name. */
  isGuess?: boolean;
}

/** For each field, the heading of its column, or several one-word headings separated by spaces. "" means no column. */
export type ColumnNames = Record<string, string>;

/** The user's choice comes first, then the format's, and then the known names. */
export function chooseColumns(
  table: RawTable,
  named: ColumnNames = {},
  guessesNames = false,
): Map<string, ColumnMapping> {
  const given = table.settings.columns ?? {};
  const meanings = table.columns.flatMap((column) =>
    [...meaningsOf(column.name), ...(guessesNames ? guessedMeanings(column.name) : [])]
      .filter(({ field, isGuess }) => !isGuess || fits(column, field))
      .filter(({ field }) => !isListed(column, field))
      .map((meaning) => ({ ...meaning, column })),
  );
  const chosen = new Map<string, ColumnMapping>();
  const isFree = (column: RawColumn) =>
    ![...chosen.values()].some((each) => each.column === column);
  const choose = (field: string, column: RawColumn | undefined, certain: boolean) => {
    const meaning = meanings.find((each) => each.column === column && each.field === field);
    const isGuess = !certain && meaning?.isGuess;
    if (column) chosen.set(field, { column, unit: meaning?.unit, certain, isGuess });
  };

  for (const [field, name] of Object.entries(given))
    if (name && !isDetail(field)) choose(field, columnCalled(table, name), true);
  for (const [field, names] of Object.entries(named)) {
    if (isDetail(field)) continue;
    const column = names && !(field in given) ? table.find(names, ...names.split(" ")) : undefined;
    if (column && isFree(column)) choose(field, column, true);
  }
  for (const field of Object.keys(SOURCE_FIELDS)) {
    if (field in given || field in named) continue;
    const candidates = meanings.filter((each) => each.field === field && isFree(each.column));
    choose(
      field,
      least(
        candidates,
        ({ rank, column }) => rank + (fits(column, field) ? 0 : column.isEmpty ? 2000 : 1000),
      )?.column,
      false,
    );
  }
  table.reading.columns = Object.fromEntries(
    [...chosen].map(([field, { column }]) => [field, column.name]),
  );
  return chosen;
}

/** Of two columns of statuses, one that has words says more than one of codes. */
function fits(column: RawColumn, field: string): boolean {
  if (field === "status") return column.texts.some((text) => (knownStatus(text) ?? -1) >= 0);
  return !column.isEmpty;
}

/** A column called `nodes` may have their names, and one called `gpus` a number for each node. */
const isListed = (column: RawColumn, field: string) =>
  field === "nodes"
    ? holdsNames(column)
    : SOURCE_FIELDS[field].unit === "count" && holdsLists(column);

export function columnCalled(table: RawTable, name: string): RawColumn {
  const column =
    table.columns.find((each) => each.name === name) ??
    (plainName(name) ? table.find(name) : undefined) ??
    table.columns[Number(name) - 1];
  if (column) return column;
  throw new InputError(
    `has no column ${name}. ${didYouMean(name, table.names)}Its columns are ${table.names.join(", ")}.`,
  );
}
