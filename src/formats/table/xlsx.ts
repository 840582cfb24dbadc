import { greatest, sum } from "d3-array";
import readWorkbook from "read-excel-file/universal";
import { InputError } from "../../trace/errors";
import { entriesOf } from "../containers/zip";
import type { Input } from "../input";
import { interpret } from "../layouts/layouts";
import { inMebibytes, type Limits } from "../limits";
import type { Part } from "../part";
import { type Chunks, collect } from "../streams";
import { emptyFile, Grid } from "./grid";
import { countKnownNames, findHeader, isEmptyRow, ROWS_SEARCHED, textOf } from "./header";
import type { RawCell } from "./raw-column";

/** An empty cell that only has a style closes its own tag. */
const FILLED_CELL = /[<:]c [^<>]*?\br=["']([A-Z]{1,3})(\d+)["'][^<>/]*>/g;
const LONGEST_TAG = 200;
const GRID_CELL_BYTES = 40;

/** Reads the sheet with the most known column names, or else the longest. */
export async function readXlsx(input: Input): Promise<Part> {
  const file = await collect(input.chunks, input.limits);
  const workbook = await checkSize(file, input.limits)
    .then(() => readWorkbook(file))
    .catch((error: Error) => {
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

/** The library holds every sheet as text, and then as a full grid up to its last row and column. */
async function checkSize(file: Blob, { workbookBytes, bytes }: Limits): Promise<void> {
  // Some writers of workbooks flag an entry differently in its two headers.
  const parts = (await entriesOf(file, "tolerant")).filter(({ path }) => path.endsWith(".xml"));
  if (sum(parts, ({ size }) => size) > workbookBytes) {
    throw new InputError(
      `is a workbook of more than the limit of ${inMebibytes(workbookBytes)} unpacked. Save its sheet of jobs as CSV.`,
    );
  }
  let cells = 0;
  for (const { chunks } of parts) {
    const { column, row } = await lastCellOf(chunks);
    cells +=
      row * [...column].reduce((number, letter) => 26 * number + parseInt(letter, 36) - 9, 0);
    if (cells * GRID_CELL_BYTES > bytes) {
      throw new InputError(
        `is a workbook whose cells reach as far as ${column}${row}, which would take too much memory. Delete any stray cells, or save its sheet of jobs as CSV.`,
      );
    }
  }
}

async function lastCellOf(xml: Chunks) {
  const last = { column: "", row: 0 };
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of xml) {
    text = text.slice(-LONGEST_TAG) + decoder.decode(chunk);
    for (const [, column, row] of text.matchAll(FILLED_CELL)) {
      last.row = Math.max(last.row, Number(row));
      if (column.padStart(3) > last.column.padStart(3)) last.column = column;
    }
  }
  return last;
}

function rawCell(cell: unknown): RawCell {
  if (!(cell instanceof Date)) return typeof cell === "boolean" ? String(cell) : (cell as RawCell);
  // A fraction of a day can fall a millisecond short of the second that was typed.
  const nearest = 1000 * Math.round(cell.getTime() / 1000);
  return Math.abs(nearest - cell.getTime()) <= 1 ? new Date(nearest) : cell;
}
