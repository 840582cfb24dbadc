import { greatest } from "d3-array";
import readWorkbook from "read-excel-file/universal";
import { InputError } from "../../trace/errors";
import type { Input } from "../input";
import { interpret } from "../layouts/layouts";
import type { Part } from "../part";
import { collect } from "../streams";
import { emptyFile, Grid } from "./grid";
import { countKnownNames, findHeader, isEmptyRow, ROWS_SEARCHED, textOf } from "./header";
import type { RawCell } from "./raw-column";

/** Reads the sheet with the most known column names, or else the longest. */
export async function readXlsx(input: Input): Promise<Part> {
  const workbook = await readWorkbook(await collect(input.chunks)).catch((error: Error) => {
    if (error instanceof InputError) throw error;
    throw new InputError(`is a workbook that cannot be read. Save it again, or as CSV.`);
  });
  const sheets = workbook
    .map(({ sheet, data }) => ({ name: sheet, rows: data.map((cells) => cells.map(rawCell)) }))
    .filter(({ rows }) => !rows.every(isEmptyRow))
    .map((sheet) => ({ ...sheet, header: findHeader(sheet.rows.slice(0, ROWS_SEARCHED)) }));
  const chosen = greatest(
    sheets,
    (a, b) =>
      countKnownNames(a.header.names) - countKnownNames(b.header.names) ||
      a.rows.length - b.rows.length,
  );
  if (!chosen) throw emptyFile();
  const { name, rows, header } = chosen;
  if (sheets.length > 1)
    input.report.warnings.push(`Of its ${sheets.length} sheets, only ${name} is read.`);

  const titles = rows.slice(0, header.titles).map((cells) => cells.map(textOf).join(" "));
  const grid = new Grid(input, header, titles);
  for (let i = header.skipped; i < rows.length; i++) grid.add(rows[i], i + 1);
  return interpret(grid.table);
}

function rawCell(cell: unknown): RawCell {
  if (!(cell instanceof Date)) return typeof cell === "boolean" ? String(cell) : (cell as RawCell);
  // A fraction of a day can fall a millisecond short of the second that was typed.
  const nearest = 1000 * Math.round(cell.getTime() / 1000);
  return Math.abs(nearest - cell.getTime()) <= 1 ? new Date(nearest) : cell;
}
