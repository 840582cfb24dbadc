import { max } from "d3-array";
import { type Notice, noticeSections, summaryTable } from "../../figures/report";
import type { Table } from "../../figures/table";
import { writtenCells } from "./document";

const LINE_LENGTH = 76;

/** A name from a log could else begin a line of its own, or steer a terminal. */
const plain = (text: string) => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ");

const wrapped = (text: string, indent = "") =>
  plain(text).replace(
    new RegExp(`(?!.{0,${LINE_LENGTH}}$)(.{1,${LINE_LENGTH}}) `, "g"),
    `$1\n${indent}`,
  );

function tableText(table: Table): string {
  const lines = writtenCells(table).map((cells) => cells.map(plain));
  const widths = table.columns.map((_, i) => max(lines, (cells) => cells[i].length) ?? 0);
  const padded = (cell: string, i: number) =>
    table.columns[i].unit === "text" ? cell.padEnd(widths[i]) : cell.padStart(widths[i]);
  return [plain(table.title), ...lines.map((cells) => `  ${cells.map(padded).join("  ")}`)].join(
    "\n",
  );
}

/** The body of a mail. */
export function noticeText(notice: Notice): string {
  const { title, period, dates, warnings, tables } = notice;
  const parts = [
    `${plain(title)}\n${period}: ${dates}`,
    ...warnings.map((warning) => wrapped(warning)),
    tableText(summaryTable(notice, "written")),
    ...noticeSections(notice).map(({ heading, items }) =>
      [heading, ...items.map((item) => `- ${wrapped(item, "  ")}`)].join("\n"),
    ),
    ...tables.map(tableText),
  ];
  return `${parts.join("\n\n")}\n`;
}
