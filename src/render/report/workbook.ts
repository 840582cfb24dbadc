import { summaryTable } from "../../figures/report";
import { sheetOf, textCell } from "../table-files";
import type { ReportDocument } from "./document";

const LONGEST_SHEET_NAME = 31;
const ABOUT_WIDTH = 120;

/** A first sheet on what the report covers, and then one for each table, with unrounded numbers. */
export async function reportXlsx({ front, origin, tables, notes }: ReportDocument): Promise<Blob> {
  const { default: writeXlsx } = await import("write-excel-file/universal");
  const lines = [
    `${front.period}: ${front.dates}`,
    origin,
    front.removal,
    ...front.warnings,
    "",
    ...notes,
  ];
  const about = {
    sheet: "About",
    columns: [{ width: ABOUT_WIDTH }],
    data: [
      [{ ...textCell(front.title), fontWeight: "bold" as const }],
      ...lines.map((text) => [{ ...textCell(text), wrap: true }]),
    ],
  };
  const names = new Set(["about"]);
  const sheets = [summaryTable(front, "numbers"), ...tables].map((table, i) => {
    // Excel refuses these characters in a sheet's name, and two names that differ only in case.
    const plain = table.title
      .replace(/[\\/?*[\]:'"&<>\p{C}]/gu, " ")
      .slice(0, LONGEST_SHEET_NAME - 2)
      .trim();
    const sheet = names.has(plain.toLowerCase()) ? `${plain} ${i}` : plain;
    names.add(sheet.toLowerCase());
    return { ...sheetOf(table), sheet };
  });
  return writeXlsx([about, ...sheets]).toBlob();
}
