import Papa from "papaparse";
import type { Cell } from "./columns";

const FORMULA = /^[=+\-@\t\r]/;

/** Unknown is an empty cell. Text that a spreadsheet would run as a formula gets a leading quote. */
export function csvLines(rows: Cell[][]): string {
  return `${Papa.unparse(rows, { newline: "\n", escapeFormulae: FORMULA })}\n`;
}

/** What a reader of the CSV gets for this text. */
export function csvText(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}
