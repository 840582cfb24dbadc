import { InputError } from "../../trace/errors";
import type { Part } from "../format";
import type { Input } from "../input";
import { interpret, notATable } from "../layouts/layouts";
import { isProse } from "../layouts/shapes";
import { tooLongError } from "../limits";
import { eachLine, type Place } from "../lines";
import { headlessSacctNames, isSacctHeader } from "../slurm/columns";
import { SacctRows } from "../slurm/rows";
import { type Dialect, dialectOf } from "./dialect";
import { emptyFile, Grid } from "./grid";
import { findHeader, ROWS_SEARCHED } from "./header";
import { PlainRows } from "./plain-rows";
import { SAMPLE_ROWS } from "./raw-column";

/** Text with a row a line: delimited, in fixed widths, or with blanks between the cells. */
export async function readDelimited(input: Input): Promise<Part> {
  const sample: string[] = [];
  let filled = 0;
  let rows: TextRows | undefined;
  await eachLine(
    input,
    () => filled + (rows?.grid.table.count ?? 0),
    (text, line) => {
      if (rows) return rows.add(text, line);
      sample.push(text);
      if (text.trim() !== "" && ++filled === ROWS_SEARCHED) rows = new TextRows(input, sample);
    },
    (block, place) => rows?.skim(block, place),
  );
  if (filled === 0) throw emptyFile();
  rows ??= new TextRows(input, sample);
  rows.end();
  return interpret(rows.grid.table);
}

class TextRows {
  readonly grid: Grid;
  readonly #input: Input;
  readonly #dialect: Dialect;
  readonly #sacct?: SacctRows;
  readonly #plain?: PlainRows;
  /** The lines of a row whose quote is still open. */
  #open?: { text: string; line: number };

  constructor(input: Input, sample: string[]) {
    const filled = [...sample.entries()].filter(([, text]) => text.trim() !== "");
    const lines = filled.map(([, text]) => text);
    this.#input = input;
    this.#dialect = dialectOf(lines, input.settings.decimal);
    const { delimiter, split } = this.#dialect;
    const rows = lines.map(split);
    const sacctNames = headlessSacctNames(rows);
    const header = sacctNames
      ? { names: sacctNames, headless: false, titles: 0, skipped: 0 }
      : findHeader(rows);
    this.grid = new Grid(input, header, lines.slice(0, header.titles));
    Object.assign(this.grid.table, { delimiter, isSpaced: this.#dialect.isSpaced });
    if (delimiter && isSacctHeader(header.names)) {
      this.#sacct = new SacctRows(this.grid, header.names, delimiter);
    }
    if (delimiter && /^[\t -~]$/.test(delimiter)) {
      this.#plain = new PlainRows(this.grid.table, delimiter, this.#dialect.quoted);
    }
    const firstLine = filled[header.skipped]?.[0] ?? sample.length;
    for (let i = firstLine; i < sample.length; i++) this.add(sample[i], i + 1);
  }

  add(text: string, line: number): void {
    if (this.#open) {
      this.#open.text += `\n${text}`;
      if (this.#open.text.length > this.#input.limits.lineBytes) throw this.#unclosed();
      if (!text.includes('"') || this.#leavesQuoteOpen(`"${text}`)) return;
      ({ text, line } = this.#open);
      this.#open = undefined;
    } else if (this.#dialect.quoted && text.includes('"') && this.#leavesQuoteOpen(text)) {
      this.#open = { text, line };
      return;
    }
    const { table } = this.grid;
    const wasJudged = table.count >= SAMPLE_ROWS;
    (this.#sacct ?? this.grid).add(this.#dialect.split(text), line);
    const isJudged = !wasJudged && table.count >= SAMPLE_ROWS && !table.settings.format;
    if (isJudged && table.isSpaced && isProse(table)) throw notATable(table);
  }

  skim(block: Uint8Array, place: Place): void {
    if (!this.#open && !this.#sacct?.isJoiningLines)
      this.#plain?.take(block, place, () => this.#sacct?.end());
  }

  end(): void {
    if (this.#open) throw this.#unclosed();
    this.#sacct?.end();
  }

  /** If a quote is left open, a delimiter appended to the line falls inside the last cell. */
  #leavesQuoteOpen(text: string): boolean {
    const { split, delimiter } = this.#dialect;
    return split(text + delimiter).at(-1) !== "";
  }

  #unclosed(): InputError {
    const { text = "", line } = this.#open ?? {};
    if (text.length > this.#input.limits.lineBytes)
      return tooLongError("record", this.#input.limits);
    return new InputError(
      `has a quote on line ${line} that is never closed. Close or remove it, or copy the file again if it was cut short.`,
    );
  }
}
