import { max, sum } from "d3-array";
import type { ReportSummary } from "../../figures/report";
import type { Table, TableColumn } from "../../figures/table";
import { cached } from "../../math/cache";
import type { Cell } from "../../trace/columns";
import { formatValue, shortened } from "../../trace/format";
import type { Drawing } from "../drawing";

/** An A4 page, in points. */
export const PAGE = { width: 595.28, height: 841.89, margin: 44, gutter: 18 };
export const TEXT_WIDTH = PAGE.width - 2 * PAGE.margin;

export interface PrintedFigure {
  title: string;
  hint: string;
  /** As wide as the text, or as one of two columns. */
  drawing: Drawing;
}

/** A usage report, ready to be written as a page, a PDF or a workbook. */
export interface ReportDocument {
  front: ReportSummary;
  /** Which log it is from, and which jobs are selected. */
  origin: string;
  /** In rows of one or two. */
  figures: PrintedFigure[][];
  /** Without the summary, which `front` gives. */
  tables: Table[];
  notes: string[];
}

/** Larger changes are written as "> 999%", since more digits would say nothing. */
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

/** Making one is slow, and notices have thousands of tables. */
const numberFormat = cached(
  (isShare: boolean, decimals: number) =>
    new Intl.NumberFormat("en-US", {
      style: isShare ? "percent" : "decimal",
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
    }),
);

function writerFor({ key, unit }: TableColumn, { rows, clock }: Table) {
  const isShare = unit === "share";
  const largest = max(rows, (row) => Number(row[key])) ?? 0;
  const decimals = isShare ? 1 : largest >= 1000 ? 0 : largest >= 10 ? 1 : 3;
  const { format } = numberFormat(isShare, decimals);
  const least = 10 ** -(isShare ? decimals + 2 : decimals);
  return (cell: Cell) => {
    if (typeof cell !== "number" || Number.isNaN(cell) || !(isShare || unit === "number"))
      return formatValue(cell, unit, clock);
    if (isShare && cell > LARGEST_SHARE) return `> ${Math.round(100 * LARGEST_SHARE)}%`;
    return cell > 0 && cell < least / 2 ? `< ${format(least)}` : format(cell);
  };
}

export const CELL_PADDING = 3;
const SIZES = [8, 7, 6, 5];
/** The font shrinks if the text columns would otherwise get less width than this. */
const ROOM_FOR_TEXT = TEXT_WIDTH / 4;

/** Numbers never wrap. Headings do, and so does the widest text where the page is too narrow for it. */
export function fitColumns(
  labels: string[],
  rows: string[][],
  isText: boolean[],
  widthInSizes: (text: string) => number,
) {
  const widest = labels.map(
    (label, i) => max([...label.split(" "), ...rows.map((cells) => cells[i])], widthInSizes) ?? 0,
  );
  const wantedAt = (size: number) => widest.map((width) => size * width + 2 * CELL_PADDING);
  const total = (widths: number[], ofText: boolean) =>
    sum(widths.filter((_, i) => isText[i] === ofText));
  const fits = (widths: number[]) =>
    total(widths, false) + Math.min(total(widths, true), ROOM_FOR_TEXT) <= TEXT_WIDTH;
  const size = SIZES.find((each) => fits(wantedAt(each))) ?? SIZES[SIZES.length - 1];
  const widths = wantedAt(size);
  let room = Math.max(TEXT_WIDTH - total(widths, false), ROOM_FOR_TEXT);
  const texts = [...widths.keys()].filter((i) => isText[i]).sort((a, b) => widths[a] - widths[b]);
  for (const [done, i] of texts.entries()) {
    widths[i] = Math.min(widths[i], room / (texts.length - done));
    room -= widths[i];
  }
  const spare = (TEXT_WIDTH - sum(widths)) / widths.length;
  return { size, widths: widths.map((width) => width + spare) };
}
