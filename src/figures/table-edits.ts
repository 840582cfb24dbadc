import { counted, formatValue } from "../trace/format";
import type { TableEdits } from "./style";
import type { Table } from "./table";

/** A pinned table starts with no more rows than fit a page. */
const ROWS_ON_A_PAGE = 40;
const MOST_TRANSPOSED = 6;

/** The columns that name a row: the first, and any columns of text that follow it. */
export function namingColumns({ columns, valueKeys }: Table) {
  if (valueKeys) return columns.filter(({ key }) => !valueKeys.includes(key));
  const end = columns.findIndex(({ unit, key }, i) => i > 0 && unit !== "text" && key !== "value");
  return columns.slice(0, Math.max(1, end));
}

export function rowNames(table: Table): string[] {
  const naming = namingColumns(table);
  return table.rows.map((row) =>
    naming.map(({ key, unit }) => formatValue(row[key], unit, table.clock)).join(", "),
  );
}

/** A few rows of many measures read best the other way round, with a measure to a row. */
export function firstEdits({ rows, columns, rowStyles }: Table): TableEdits {
  if (rowStyles) return {};
  if (rows.length > ROWS_ON_A_PAGE) return { maxRows: ROWS_ON_A_PAGE };
  return rows.length <= MOST_TRANSPOSED && columns.length > MOST_TRANSPOSED
    ? { transposed: true }
    : {};
}

/** The table as it is printed. Its hint says what was left out, where that changes how it reads. */
export function editedTable(table: Table, edits: TableEdits): Table {
  const { hiddenRows = [], hiddenColumns = [], maxRows = Infinity } = edits;
  const names = rowNames(table);
  const chosen = [...names.keys()].filter((row) => !hiddenRows.includes(names[row]));
  const kept = chosen.slice(0, maxRows);
  const naming = namingColumns(table);
  const values = table.columns.filter(
    (column) => !naming.includes(column) && !hiddenColumns.includes(column.key),
  );
  const styles = table.rowStyles;
  const hidesLogs = styles?.some(({ isSummary }, row) => !isSummary && !kept.includes(row));
  const remarks = [
    kept.length < chosen.length && `The first ${kept.length} of ${counted(chosen.length, "row")}`,
    hidesLogs && "It includes the logs that are not shown",
    styles &&
      values.length < (table.valueKeys?.length ?? 0) &&
      "The best may be a column that is not shown",
  ];
  const { id, title, clock, stamp, valueKeys } = table;
  const hint = [table.hint, ...remarks].filter(Boolean).join(". ");
  const frame = { id, title, clock, stamp, hint };
  if (!edits.transposed || styles)
    return {
      ...frame,
      columns: [...naming, ...values],
      rows: kept.map((row) => table.rows[row]),
      rowStyles: styles && kept.map((row) => styles[row]),
      valueKeys: valueKeys && values.map(({ key }) => key),
    };
  const keys = kept.map((row) =>
    names.indexOf(names[row]) < row ? `${names[row]} (${row + 1})` : names[row],
  );
  const measure = keys.includes("measure") ? "(measure)" : "measure";
  return {
    ...frame,
    columns: [
      { key: measure, label: "", unit: "text" },
      ...kept.map((row, i) => ({ key: keys[i], label: names[row], unit: "number" as const })),
    ],
    rows: values.map(({ key, label }) => ({
      [measure]: label,
      ...Object.fromEntries(kept.map((row, i) => [keys[i], table.rows[row][key] ?? null])),
    })),
    rowStyles: values.map(({ unit }) => ({ unit })),
    valueKeys: keys,
  };
}
