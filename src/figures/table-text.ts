import { extent } from "d3-array";
import { type Clock, DAY, HOUR, MINUTE } from "../math/calendar";
import type { Cell } from "../trace/columns";
import { formatValue } from "../trace/format";
import type { Table, TableColumn } from "./table";

// A table's cells as text, with the numbers that a reader compares written alike.

type Unit = TableColumn["unit"];

const SIGNIFICANT_DIGITS = 3;
const MAX_DECIMALS = 6;

/** Each with the size from which it is used, and what it divides by. */
const SCALES: Partial<Record<Unit, [from: number, divisor: number, suffix: string][]>> = {
  duration: [
    [2 * DAY, DAY, " d"],
    [HOUR, HOUR, " h"],
    [MINUTE, MINUTE, " min"],
    [0, 1, " s"],
  ],
  mebibytes: [
    [1024, 1024, " GiB"],
    [0, 1, " MiB"],
  ],
  share: [[0, 0.01, "%"]],
  ratio: [[0, 1, "×"]],
  number: [[0, 1, ""]],
};

const isNumber = (cell?: Cell): cell is number => Number.isFinite(cell);

/** Writes any of these cells in one unit, with the decimals that the smallest needs. */
function alike(cells: Cell[], unit: Unit, clock: Clock): (cell: Cell, margin?: Cell) => string {
  const sizes = cells.filter(isNumber).map(Math.abs).filter(Boolean);
  const [smallest = 0, largest = 0] = extent(sizes);
  const typical = Math.sqrt(smallest * largest);
  const [, divisor, suffix] = SCALES[unit]?.find(([from]) => typical >= from) ?? [];
  if (!divisor || largest >= 1e12) return (cell) => formatValue(cell, unit, clock);
  const needed = (size: number, digits: number) => digits - 1 - Math.floor(Math.log10(size));
  const areWhole = sizes.every((size) => Number.isInteger(size / divisor)) && unit !== "ratio";
  const usual = unit === "ratio" ? 2 : needed(typical / divisor, SIGNIFICANT_DIGITS);
  const decimals =
    areWhole || sizes.length === 0 ? 0 : Math.max(0, usual, needed(smallest / divisor, 2));
  const digits = Math.min(decimals, MAX_DECIMALS);
  const { format } = new Intl.NumberFormat("en-US", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return (cell, margin) =>
    isNumber(cell)
      ? `${format(cell / divisor)}${isNumber(margin) ? ` ± ${format(margin / divisor)}` : ""}${suffix}`
      : formatValue(cell, unit, clock);
}

/**
 * For each row, its cells' texts. A row with a style has one unit for its values. In any other, the
 * columns whose unit is in `aligned` have one unit each.
 */
export function cellTexts(table: Table, aligned: Unit[] = []): string[][] {
  const { columns, rows, rowStyles, valueKeys = [], clock } = table;
  const writers = columns.map(({ key, unit }) =>
    aligned.includes(unit) && !valueKeys.includes(key)
      ? alike(
          rows.map((row) => row[key]),
          unit,
          clock,
        )
      : (cell: Cell) => formatValue(cell, unit, clock),
  );
  return rows.map((row, i) => {
    const style = rowStyles?.[i];
    const write =
      style &&
      alike(
        valueKeys.map((key) => row[key]),
        style.unit,
        clock,
      );
    return columns.map(({ key, margin }, column) =>
      write && valueKeys.includes(key)
        ? write(row[key], margin ? row[margin] : null)
        : writers[column](row[key]),
    );
  });
}

export const ALL_UNITS = Object.keys(SCALES) as Unit[];
