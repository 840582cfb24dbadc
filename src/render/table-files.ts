import { type Table, type TableColumn, tableCsv } from "../figures/table";
import type { Cell } from "../trace/columns";
import { formatTime, formatValue } from "../trace/format";
import { latexText } from "./latex";

const MAX_UNSCALED_COLUMNS = 7;
const SHRUNK_TO_FIT = String.raw`\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}`;
const WIDEST_COLUMN = 50;
const HEADING_LINE = /\S.{0,9}(?=\s|$)|\S+/g;

type Warn = (message: string) => void;

interface TableFormat {
  name: string;
  maxRows: number;
  write(table: Table, warn: Warn): string | Promise<Blob>;
}

/** By file extension. CSV and xlsx hold unrounded numbers; the others are for reading. */
export const TABLE_FORMATS = {
  csv: { name: "CSV", maxRows: Infinity, write: tableCsv },
  xlsx: { name: "Excel", maxRows: 100_000, write: tableXlsx },
  md: { name: "Markdown", maxRows: 10_000, write: tableMarkdown },
  tex: { name: "LaTeX", maxRows: 10_000, write: tableLatex },
} satisfies Record<string, TableFormat>;

export type TableExtension = keyof typeof TABLE_FORMATS;

/** Durations keep their own units; other numbers of a column get the same decimals, so that they line up. */
function readable({ columns, rows, clock }: Table): string[][] {
  const writers = columns.map(({ key, unit }) => {
    const defaultText = (cell: Cell) => formatValue(cell, unit, clock);
    if (unit !== "number" && unit !== "share") return defaultText;
    const decimals = rows.reduce(
      (most, row) => Math.max(most, /\.(\d+)/.exec(defaultText(row[key]))?.[1].length ?? 0),
      0,
    );
    const digits = {
      minimumFractionDigits: Math.min(decimals, 6),
      maximumFractionDigits: Math.min(decimals, 6),
    };
    const fixed = new Intl.NumberFormat("en-US", {
      ...digits,
      style: unit === "share" ? "percent" : "decimal",
    });
    return (cell: Cell) =>
      typeof cell === "number" && Math.abs(cell) < 1e12 ? fixed.format(cell) : defaultText(cell);
  });
  return [
    columns.map(({ label }) => label),
    ...rows.map((row) => columns.map(({ key }, i) => writers[i](row[key]))),
  ];
}

function captionOf({ title, hint, scope }: Table): string {
  return [`${title}.`, hint && `${hint}.`, scope].filter(Boolean).join(" ");
}

function tableMarkdown(table: Table): string {
  const escaped = (text: string) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
  const [head, ...body] = readable(table).map((cells) => cells.map(escaped));
  const rule = table.columns.map(({ unit }) => (unit === "text" ? ":--" : "--:"));
  const lines = [head, rule, ...body].map((cells) => `| ${cells.join(" | ")} |\n`);
  return `${lines.join("")}\n${escaped(captionOf(table))}\n`;
}

function tableLatex(table: Table, warn: Warn): string {
  const sides = table.columns.map(({ unit }) => (unit === "text" ? "l" : "r"));
  const line = (cells: string[]) => `    ${cells.join(" & ")} \\\\`;
  const [labels, ...rows] = readable(table);
  // Long headings are stacked, or the table would be wider than a page.
  const stacked = (label: string, i: number) => {
    const parts = (label.match(HEADING_LINE) ?? []).map((part) => latexText(part, warn));
    return parts.length > 1 ? `\\shortstack[${sides[i]}]{${parts.join("\\\\")}}` : parts.join("");
  };
  const head = line(labels.map(stacked));
  const body = rows.map((cells) => line(cells.map((cell) => latexText(cell, warn))));
  const isWide = sides.length > MAX_UNSCALED_COLUMNS;
  return [
    `% Needs \\usepackage{booktabs${isWide ? ",graphicx" : ""}}`,
    "\\begin{table*}",
    `  \\centering\\${isWide ? "scriptsize" : "footnotesize"}\\setlength{\\tabcolsep}{3.5pt}`,
    `  \\caption{${latexText(captionOf(table), warn)}}`,
    ...(isWide ? [`  ${SHRUNK_TO_FIT}{%`] : []),
    `  \\begin{tabular}{${sides.join("")}}`,
    "    \\toprule",
    head,
    "    \\midrule",
    ...body,
    "    \\bottomrule",
    `  \\end{tabular}${isWide ? "}" : ""}`,
    "\\end{table*}\n",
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
  return writeXlsx([{ ...sheetOf(table), sheet: "Sheet1" }]).toBlob();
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
