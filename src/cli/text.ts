import type { Table } from "../figures/table";
import { counted, formatValue } from "../trace/format";

const MOST_ROWS = 12;

/** Pads the cells into columns, indented. */
export function aligned(
  rows: string[][],
  toTheRight: (column: number) => boolean = () => false,
): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number) =>
    cell[toTheRight(column) ? "padStart" : "padEnd"](widths[column]);
  return rows.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd()).join("\n");
}

export function tableText({ title, columns, rows, clock }: Table): string {
  if (rows.length === 0) return `${title}: none`;
  const cells = rows
    .slice(0, MOST_ROWS)
    .map((row) => columns.map(({ key, unit }) => formatValue(row[key], unit, clock)));
  const body = aligned(
    [columns.map(({ label }) => label), ...cells],
    (column) => columns[column].unit !== "text",
  );
  const rest = rows.length - cells.length;
  return `${title}\n${body}${rest > 0 ? `\n  … and ${counted(rest, "more row")}; --json and --out give all` : ""}`;
}
