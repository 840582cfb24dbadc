import { asData, type Table, type TableColumn, tableCsv } from "../figures/table";
import { ALL_UNITS, cellTexts } from "../figures/table-text";
import type { Cell } from "../trace/columns";
import { formatTime } from "../trace/format";
import { latexText } from "./latex";

const MAX_COLUMNS_IN_FOOTNOTE_SIZE = 7;
const SHRUNK_TO_FIT = String.raw`\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}`;
const WIDEST_COLUMN = 50;
const HEADING_LINE = /\S.{0,9}(?=\s|$)|\S+/g;

type Warn = (message: string) => void;

interface TableFormat {
  name: string;
  maxRows: number;
  write(table: Table, warn: Warn): string | Promise<Blob>;
}

/** By file extension. CSV, Parquet and xlsx hold unrounded numbers; the others are for reading. */
export const TABLE_FORMATS = {
  csv: { name: "CSV", maxRows: Infinity, write: tableCsv },
  parquet: {
    name: "Parquet",
    maxRows: Infinity,
    write: async (table: Table) => (await import("./table-parquet")).tableParquet(table),
  },
  xlsx: { name: "Excel", maxRows: 100_000, write: tableXlsx },
  md: { name: "Markdown", maxRows: 10_000, write: tableMarkdown },
  tex: { name: "LaTeX", maxRows: 10_000, write: tableLatex },
} satisfies Record<string, TableFormat>;

export type TableExtension = keyof typeof TABLE_FORMATS;

/** In an export of any table, durations keep their own units. Other numbers of a column line up. */
const PLAIN_NUMBERS: TableColumn["unit"][] = ["number", "share"];

/** The headings and the rows as text that is safe in some markup, with the best values in `bold`. */
function readable(
  table: Table,
  aligned: TableColumn["unit"][],
  safe: (text: string) => string,
  bold: (text: string) => string,
) {
  return cellTexts(table, aligned).map((cells, row) =>
    cells.map((cell, i) =>
      table.rowStyles?.[row].bold === table.columns[i].key ? bold(safe(cell)) : safe(cell),
    ),
  );
}

function captionOf({ title, hint, scope }: Table): string {
  return [`${title}.`, hint && `${hint}.`, scope].filter(Boolean).join(" ");
}

export const markdownText = (text: string) =>
  text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|&~$]/g, "\\$&");

function tableMarkdown(table: Table): string {
  const head = table.columns.map(({ label }) => markdownText(label));
  const rule = table.columns.map(({ unit }) => (unit === "text" ? ":--" : "--:"));
  const body = readable(table, PLAIN_NUMBERS, markdownText, (text) => `**${text}**`);
  const lines = [head, rule, ...body].map((cells) => `| ${cells.join(" | ")} |\n`);
  return `${lines.join("")}\n${markdownText(captionOf(table))}\n`;
}

function tableLatex(table: Table, warn: Warn): string {
  const float = { caption: captionOf(table), environment: "table*", aligned: PLAIN_NUMBERS };
  return `% Needs \\usepackage{booktabs,graphicx}\n${latexTable(table, float, warn)}`;
}

interface Float {
  caption: string;
  environment: string;
  label?: string;
  /** The units whose columns are each written in one unit. By default, all. */
  aligned?: TableColumn["unit"][];
}

/** A table that is shrunk if it is wider than its column or page. */
export function latexTable(
  table: Table,
  { caption, environment, label, aligned = ALL_UNITS }: Float,
  warn: Warn,
): string {
  const sides = table.columns.map(({ unit }) => (unit === "text" ? "l" : "r"));
  const line = (cells: string[]) => `    ${cells.join(" & ")} \\\\`;
  const safe = (text: string) => latexText(text, warn);
  // Long headings are stacked, or the table would be wider than a page.
  const stacked = ({ label }: TableColumn, i: number) => {
    const parts = (label.match(HEADING_LINE) ?? []).map(safe);
    return parts.length > 1 ? `\\shortstack[${sides[i]}]{${parts.join("\\\\")}}` : parts.join("");
  };
  const isSummary = (row: number) => table.rowStyles?.[row]?.isSummary ?? false;
  const body = readable(table, aligned, safe, (text) => `\\textbf{\\boldmath ${text}}`).flatMap(
    (cells, row) => [
      ...(row > 0 && isSummary(row) !== isSummary(row - 1) ? ["    \\midrule"] : []),
      line(cells),
    ],
  );
  const isWide = sides.length > MAX_COLUMNS_IN_FOOTNOTE_SIZE;
  return [
    `\\begin{${environment}}`,
    `  \\centering\\${isWide ? "scriptsize" : "footnotesize"}\\setlength{\\tabcolsep}{3.5pt}`,
    `  \\caption{${safe(caption)}}\\smallskip`,
    ...(label ? [`  \\label{${label}}`] : []),
    `  ${SHRUNK_TO_FIT}{%`,
    `  \\begin{tabular}{${sides.join("")}}`,
    "    \\toprule",
    line(table.columns.map(stacked)),
    "    \\midrule",
    ...body,
    "    \\bottomrule",
    "  \\end{tabular}}",
    `\\end{${environment}}\n`,
  ].join("\n");
}

const XLSX_UNITS: Partial<Record<TableColumn["unit"], { suffix?: string; format: string }>> = {
  count: { format: "#,##0" },
  duration: { suffix: " (s)", format: "#,##0.0" },
  mebibytes: { suffix: " (MiB)", format: "#,##0.0" },
  number: { format: "#,##0.000" },
  ratio: { format: "#,##0.000" },
  share: { format: "0.0%" },
};

async function tableXlsx(table: Table): Promise<Blob> {
  const { default: writeXlsx } = await import("write-excel-file/universal");
  return writeXlsx([{ ...sheetOf(asData(table)), sheet: "Sheet1" }]).toBlob();
}

/**
 * Text is written as a string, never as a formula. The library looks strings up in a plain object, where
 * it would find `constructor` and the like. A null character keeps those apart, and is not written.
 */
export const textCell = (text: string) => ({
  value: text in Object.prototype ? `${text}\0` : text,
  type: String,
});

export function sheetOf({ columns, rows, clock }: Table) {
  const head = columns.map(({ label, unit }) => ({
    ...textCell(label + (XLSX_UNITS[unit]?.suffix ?? "")),
    fontWeight: "bold" as const,
  }));
  const cellOf = (cell: Cell, { unit }: TableColumn) => {
    if (typeof cell === "string") return textCell(cell);
    if (cell === null || !Number.isFinite(cell)) return null;
    if (unit === "time" && clock.origin !== null)
      return { value: formatTime(cell, clock, true), type: String };
    return { value: cell, type: Number, format: XLSX_UNITS[unit]?.format };
  };
  const body = rows.map((row) => columns.map((column) => cellOf(row[column.key], column)));
  const widths = columns.map(({ key, unit }, i) => {
    const longest = rows.reduce(
      (most, { [key]: cell }) => Math.max(most, typeof cell === "string" ? cell.length : 0),
      0,
    );
    const ofCells = Math.max(Math.min(longest + 2, WIDEST_COLUMN), unit === "time" ? 20 : 16);
    return { width: Math.max(head[i].value.length + 2, ofCells) };
  });
  return { data: [head, ...body], columns: widths, stickyRowsCount: 1 };
}
