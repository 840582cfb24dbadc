import Papa from "papaparse";
import type { Cell } from "./columns";

/** Unknown is an empty cell. Text that a spreadsheet would run as a formula gets a leading quote. */
export function csvLines(rows: Cell[][]): string {
  return `${Papa.unparse(rows, { newline: "\n", escapeFormulae: /^[=+\-@\t\r]/ })}\n`;
}
