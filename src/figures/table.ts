import type { Clock } from "../math/calendar";
import type { Cell, Unit } from "../trace/columns";
import { csvLines } from "../trace/csv-lines";
import type { Colour } from "./figure";

export interface TableColumn {
  key: string;
  label: string;
  unit: Unit | "text";
  /** The key of the cells that hold half the width of each value's interval. */
  margin?: string;
}

/** How the values of one row are written. */
export interface RowStyle {
  unit: Unit | "text";
  /** The key of the cell that is in bold. */
  bold?: string;
  /** It sums up the rows above it. */
  isSummary?: boolean;
}

export type Row = Record<string, Cell>;

export interface Table {
  id: string;
  title: string;
  /** One line on how to read it, fit for a caption. */
  hint?: string;
  /** As `Figure.stamp`. Files of data hold it in a last column. */
  stamp?: string;
  /** What a click does. */
  tip?: string;
  /** As `Figure.log`. */
  log?: number;
  /** For an export: which jobs it is about. */
  scope?: string;
  clock: Clock;
  columns: TableColumn[];
  /** The columns that `--out` writes for scripts, if some are hidden on screen. */
  allColumns?: TableColumn[];
  rows: Row[];
  /** For a table that is read along its rows: the columns that hold values, and each row's style. */
  valueKeys?: string[];
  rowStyles?: RowStyle[];
  /** A click on a heading sorts it. */
  sortable?: boolean;
  /** On screen, a last column with a small histogram in each row. */
  sparks?: { label: string; counts: number[][] };
  /** For each row, the colour that it has in the figures. */
  colours?: Colour[];
  /** For each row, the expression that a click selects, and the clause that it replaces. */
  picks?: { source: string; expressions: string[] };
}

/** Shorthand for a table's columns: `{ key: [label, unit] }`. */
export function columnsOf(columns: Record<string, [string, TableColumn["unit"]]>): TableColumn[] {
  return Object.entries(columns).map(([key, [label, unit]]) => ({ key, label, unit }));
}

/** Copies of the rows, with flags as true or false. */
export function rowsForScripts({ columns, rows }: Table): Record<string, Cell | boolean>[] {
  const flags = columns.filter(({ unit }) => unit === "flag");
  return rows.map((row) => ({
    ...row,
    ...Object.fromEntries(flags.map(({ key }) => [key, Boolean(row[key])])),
  }));
}

/** With each margin as a column of its own. */
const withMargins = (columns: TableColumn[]): TableColumn[] =>
  columns.flatMap(({ margin, ...column }) =>
    margin ? [column, { ...column, key: margin, label: `${column.label} ±` }] : column,
  );

/** As a file of data holds it: with its margins and any stamp as columns. */
export function asData(table: Table): Table {
  const { stamp, rows } = table;
  const columns = withMargins(table.columns);
  if (!stamp) return { ...table, columns };
  return {
    ...table,
    columns: [...columns, { key: "note", label: "Note", unit: "text" }],
    rows: rows.map((row) => ({ ...row, note: stamp })),
  };
}

/** Unrounded, under the columns' keys. Times are seconds on the trace's clock. */
export function tableCsv(given: Table): string {
  const table = asData(given);
  const keys = table.columns.map(({ key }) => key);
  const known = (cell: Cell | boolean) =>
    typeof cell === "boolean" ? String(cell) : Number.isNaN(cell) ? null : (cell ?? null);
  return csvLines([
    keys,
    ...rowsForScripts(table).map((row) => keys.map((key) => known(row[key]))),
  ]);
}

/** Picks tables out of a result, which must have them. */
export function tablesCalled<Id extends string>(tables: Table[], ...ids: Id[]): Record<Id, Table> {
  const entries = ids.map((id) => {
    const table = tables.find((each) => each.id === id);
    if (!table) throw new TypeError(`The result has no table ${id}.`);
    return [id, table];
  });
  return Object.fromEntries(entries);
}
