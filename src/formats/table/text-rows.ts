import { InputError } from "../../trace/errors";
import { endsLine } from "../ascii";
import type { Input } from "../input";
import { tooLongError } from "../limits";
import { type Place, splitLines } from "../lines";
import { Report } from "../report";
import type { Scanned } from "../segments";
import { isClockColumn, isSacctHeader } from "../slurm/columns";
import { SacctRows } from "../slurm/rows";
import { StepFolder } from "../slurm/step-folder";
import { type Dialect, delimited } from "./dialect";
import { Grid } from "./grid";
import type { Header } from "./header";
import { PlainRows } from "./plain-rows";
import type { Spans } from "./raw-column";
import type { PackedTable } from "./raw-table";

/** All that it takes to read rows from the middle of a file. */
export interface TextPlan extends Pick<Input, "settings" | "limits"> {
  reader: "delimited";
  header: Pick<Header, "names" | "headless">;
  delimiter: string;
  quoted: boolean;
  stepsToSpare: number;
}

/** Fills a table from lines of text, once its header and its dialect are known. */
export class TextRows {
  readonly grid: Grid;
  readonly #plan?: Omit<TextPlan, "stepsToSpare">;
  readonly plain?: PlainRows;
  readonly #dialect: Dialect;
  readonly #sacct?: SacctRows;
  #steps?: StepFolder;
  /** The lines of a row whose quote is still open. */
  #open?: { text: string; line: number };

  constructor(
    input: Pick<Input, "settings" | "limits" | "report" | "reopening">,
    dialect: Dialect,
    header: TextPlan["header"],
    titles: string[] = [],
  ) {
    const { settings, limits } = input;
    const { delimiter, isSpaced, quoted } = dialect;
    this.#dialect = dialect;
    this.grid = new Grid(input, header, titles);
    const table = Object.assign(this.grid.table, { delimiter, isSpaced });
    if (delimiter && isSacctHeader(header.names)) {
      this.#sacct = new SacctRows(this.grid, header.names, delimiter);
      if ((settings.format ?? "sacct") === "sacct") {
        for (const column of table.columns) column.holdsClocks = isClockColumn(column.name);
        this.#steps = StepFolder.for(table);
      }
    }
    if (delimiter && /^[\t -~]$/.test(delimiter)) {
      this.plain = new PlainRows(table.names, header.headless, delimiter, quoted);
      if (this.#steps) this.plain.followsOn = (row) => !this.#steps?.hasJobId(row);
      this.#plan = { reader: "delimited", header, delimiter, quoted, settings, limits };
    }
  }

  /** Set if its rows are plain enough to be shared among threads. */
  get plan(): TextPlan | undefined {
    return this.#plan && { ...this.#plan, stepsToSpare: this.#steps?.toSpare ?? 0 };
  }

  set stepsToSpare(count: number) {
    if (this.#steps) this.#steps.toSpare = count;
  }

  /** No row is waiting for further lines. */
  get isBetweenRows(): boolean {
    return !this.#open && !this.#sacct?.isJoiningLines;
  }

  add(text: string, line: number): void {
    if (this.#open) {
      this.#open.text += `\n${text}`;
      if (this.#open.text.length > this.grid.table.limits.lineBytes) throw this.#unclosed();
      if (!text.includes('"') || this.#leavesQuoteOpen(`"${text}`)) return;
      ({ text, line } = this.#open);
      this.#open = undefined;
    } else if (this.isBetweenRows && text.trim() === "") return;
    else if (this.#dialect.quoted && text.includes('"') && this.#leavesQuoteOpen(text)) {
      this.#open = { text, line };
      return;
    }
    (this.#sacct ?? this.grid).add(this.#dialect.split(text), line);
  }

  skim(block: Uint8Array, place: Place): void {
    if (this.isBetweenRows && !endsLine(block[place.at]) && !this.grid.table.isFull)
      this.plain?.take(block, place, (spans) => this.#addSpans(spans));
  }

  /** The table has handed over a batch, and has new columns. */
  restart(): void {
    this.#steps &&= StepFolder.for(this.grid.table);
  }

  end(): void {
    if (this.#open) throw this.#unclosed();
    this.#sacct?.end();
  }

  #addSpans(spans: Spans): void {
    this.#sacct?.end();
    this.#steps?.fold(spans);
    this.grid.table.addSpans(spans);
  }

  /** If a quote is left open, a delimiter appended to the line falls inside the last cell. */
  #leavesQuoteOpen(text: string): boolean {
    const { split, delimiter } = this.#dialect;
    return split(text + delimiter).at(-1) !== "";
  }

  #unclosed(): InputError {
    const { text = "", line } = this.#open ?? {};
    const { limits } = this.grid.table;
    if (text.length > limits.lineBytes) return tooLongError("record", limits);
    return new InputError(
      `has a quote on line ${line} that is never closed. Close or remove it, or copy the file again if it was cut short.`,
    );
  }
}

/** Reads a segment from its first plain row up to its last, which the next line may continue. */
export function scanText(plan: TextPlan, bytes: Uint8Array): Scanned<PackedTable> | undefined {
  const report = new Report();
  const rows = new TextRows(
    { ...plan, report },
    delimited(plan.delimiter, plan.quoted),
    plan.header,
  );
  rows.stepsToSpare = plan.stepsToSpare;
  const range = rows.plain?.outermost(bytes);
  if (!range) return undefined;
  const place = { at: 0, line: 0 };
  splitLines(bytes.subarray(range.from, range.to), place, rows);
  if (!rows.isBetweenRows) return undefined;
  rows.end();
  return { ...range, lines: place.line, account: report.account, rows: rows.grid.table.pack() };
}
