import { max } from "d3-array";
import type { Table, TableColumn } from "../../figures/table";
import type { Cell } from "../../trace/columns";
import { formatValue, shortened } from "../../trace/format";

/** A rise from next to nothing says no more for having more digits. */
const LARGEST_SHARE = 9.99;
const LONGEST_CELL = 100;

/** The labels, and then each row. A column's numbers have the decimals that its largest needs. */
export function writtenCells(table: Table): string[][] {
  const { columns, rows } = table;
  const writers = columns.map((column) => writerFor(column, table));
  return [
    columns.map(({ label }) => shortened(label)),
    ...rows.map((row) =>
      columns.map(({ key }, i) => shortened(writers[i](row[key]), LONGEST_CELL)),
    ),
  ];
}

function writerFor({ key, unit }: TableColumn, { rows, clock }: Table) {
  const isShare = unit === "share";
  const largest = max(rows, (row) => Number(row[key])) ?? 0;
  const decimals = isShare ? 1 : largest >= 1000 ? 0 : largest >= 10 ? 1 : 3;
  const { format } = new Intl.NumberFormat("en-US", {
    style: isShare ? "percent" : "decimal",
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  const least = 10 ** -(isShare ? decimals + 2 : decimals);
  return (cell: Cell) => {
    if (typeof cell !== "number" || Number.isNaN(cell) || !(isShare || unit === "number"))
      return formatValue(cell, unit, clock);
    if (isShare && cell > LARGEST_SHARE) return `> ${Math.round(100 * LARGEST_SHARE)}%`;
    return cell > 0 && cell < least / 2 ? `< ${format(least)}` : format(cell);
  };
}
