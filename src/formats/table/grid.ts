import { InputError } from "../../trace/errors";
import { isSacctHeader } from "../slurm/columns";
import { type Header, isEmptyRow, textOf } from "./header";
import type { RawCell } from "./raw-column";
import { RawTable, type TableInput } from "./raw-table";

/** What R, spreadsheets and databases write for no value. */
const BLANKS = ["NA", "N/A", "#N/A", "NULL", "null"];

/** sacct and Queuelore write nothing for no value, so there NA is somebody's name. */
const isLiteral = (names: string[]) =>
  isSacctHeader(names) || names.includes("requestedProcessors");

export function emptyFile(): InputError {
  return new InputError("is empty but for blank lines. Copy or export the log again.");
}

/** Fills a table with the rows under a header, and accounts for those that do not fit it. */
export class Grid {
  readonly table: RawTable;
  readonly #names: string[];

  constructor(
    input: TableInput,
    { names, headless }: Pick<Header, "names" | "headless">,
    preamble: string[],
  ) {
    this.table = new RawTable(
      input,
      names.map((name, i) => name || `${i + 1}`),
      isLiteral(names) ? [] : BLANKS,
    );
    Object.assign(this.table, { headless, preamble });
    this.#names = headless ? [] : names;
  }

  /** Exports joined with `cat` repeat their header. */
  isHeader(cells: RawCell[]): boolean {
    const names = this.#names;
    return names.length > 0 && names.every((name, i) => textOf(cells[i]) === name);
  }

  add(cells: RawCell[], line: number): void {
    if (isEmptyRow(cells) || this.isHeader(cells)) return;
    const { table } = this;
    const width = table.columns.length;
    const lacks = cells.length < width && !this.#names.slice(cells.length).every((name) => !name);
    const isShort = table.headless ? cells.length < width : lacks;
    if (!isShort && (cells.length <= width || isEmptyRow(cells.slice(width))))
      table.addRow(cells, line);
    else if (!/^(#|```)/.test(textOf(cells[0]))) {
      const reason = `malformed: ${isShort ? "fewer" : "more"} than ${width} fields`;
      table.skip("leftOut", reason, line, cells.join(table.delimiter));
    }
  }
}
