import type { Input } from "../input";
import { interpret, notATable } from "../layouts/layouts";
import { isProse } from "../layouts/shapes";
import { checkColumns } from "../limits";
import { type Place, splitLines } from "../lines";
import type { Part } from "../part";
import { readSegments, type SegmentReader } from "../segments";
import { inBatches } from "../slice/batches";
import { headlessSacctNames } from "../slurm/columns";
import { type Dialect, delimited, dialectOf } from "./dialect";
import { emptyFile } from "./grid";
import {
  commonestWidth,
  countKnownNames,
  findHeader,
  type Header,
  isValue,
  ROWS_SEARCHED,
  textOf,
} from "./header";
import { SAMPLE_ROWS } from "./raw-column";
import type { PackedTable } from "./raw-table";
import { scanText, type TextPlan, TextRows } from "./text-rows";

/** The header is looked for in no more characters than this, however blank or long the lines are. */
const CHARACTERS_SEARCHED = 2 ** 21;
const MANY_NAMES = 6;

/** Text with a row a line: delimited, in fixed widths, or with blanks between the cells. */
export async function readDelimited(input: Input): Promise<Part> {
  const file = new TextFile(input);
  await readSegments(input, file);
  return file.end();
}

interface Start {
  dialect: Dialect;
  header: Header;
  titles: string[];
}

/** Many known names, and a row of values under them, need no search. That counts among many files. */
function plainStart([first, second]: string[], head: string): Start | undefined {
  const delimiter = /[|;\t,]/.exec(first)?.[0];
  if (first.length + second.length > CHARACTERS_SEARCHED) return undefined;
  if (!delimiter || /["#]/.test(first) || (delimiter === "|" && head.includes('"|"')))
    return undefined;
  const [names, cells] = [first.split(delimiter), second.split(delimiter)];
  const isKnown = countKnownNames(names) >= Math.max(MANY_NAMES, names.length / 2);
  if (!isKnown || cells.length !== names.length || !cells.some(isValue)) return undefined;
  return {
    dialect: delimited(delimiter, delimiter !== "|"),
    header: { names: names.map(textOf), headless: false, titles: 0, skipped: 1 },
    titles: [],
  };
}

/** Holds a file's first lines until they show its dialect and its header. */
class TextFile implements SegmentReader<TextPlan, PackedTable> {
  readonly place: Place = { at: 0, line: 0 };
  readonly scan = scanText;
  readonly #input: Input;
  /** From the first line that is not blank. */
  readonly #sample: string[] = [];
  #firstLine = 0;
  #filled = 0;
  #characters = 0;
  #rows?: TextRows;
  #finish?: () => Promise<Part>;

  constructor(input: Input) {
    this.#input = input;
  }

  get count(): number {
    return this.#filled + (this.#rows?.grid.table.count ?? 0);
  }

  get plan(): TextPlan | undefined {
    return this.#rows?.plan;
  }

  read(block: Uint8Array): void {
    splitLines(block, this.place, this);
  }

  append(packed: PackedTable): boolean {
    if (!this.#rows?.isBetweenRows || this.#rows.grid.table.isFull) return false;
    this.#rows.end();
    this.#rows.grid.table.append(packed, this.place.line);
    return true;
  }

  add(text: string, line: number): void {
    if (this.#rows) this.#addRow(this.#rows, text, line);
    else if (this.#filled > 0 || text.trim() !== "") {
      this.#firstLine ||= line;
      this.#sample.push(text);
      this.#characters += text.length + 1;
      if (text.trim() !== "") this.#filled++;
      const plain = this.#sample.length === 2 && plainStart(this.#sample, this.#input.head);
      if (plain) this.#start(plain);
      else if (this.#filled === ROWS_SEARCHED || this.#characters > CHARACTERS_SEARCHED)
        this.#start(this.#search());
    }
  }

  skim(block: Uint8Array, place: Place): void {
    this.#rows?.skim(block, place);
  }

  end(): Promise<Part> {
    if (this.#filled === 0) throw emptyFile();
    const rows = this.#rows ?? this.#start(this.#search());
    rows.end();
    return this.#finish?.() ?? interpret(rows.grid.table);
  }

  #search(): Start {
    const lines = this.#sample
      .filter((text) => text.trim() !== "")
      .map((text) => text.slice(0, CHARACTERS_SEARCHED));
    const { settings, limits } = this.#input;
    const dialect = dialectOf(lines, settings.decimal);
    const cells = lines.map(dialect.split);
    checkColumns(commonestWidth(cells), limits);
    const sacctNames = headlessSacctNames(cells);
    const header = sacctNames
      ? { names: sacctNames, headless: false, titles: 0, skipped: 0 }
      : findHeader(cells);
    return { dialect, header, titles: lines.slice(0, header.titles) };
  }

  #start({ dialect, header, titles }: Start): TextRows {
    const sample = this.#sample.splice(0);
    const filled = [...sample.keys()].filter((i) => sample[i].trim() !== "");
    const rows = new TextRows(this.#input, dialect, header, titles);
    this.#rows = rows;
    this.#finish = inBatches(this.#input, rows.grid.table, interpret, () => rows.restart());
    for (let i = filled[header.skipped] ?? sample.length; i < sample.length; i++)
      this.#addRow(rows, sample[i], this.#firstLine + i);
    return rows;
  }

  #addRow(rows: TextRows, text: string, line: number): void {
    const { table } = rows.grid;
    const wasJudged = table.count >= SAMPLE_ROWS;
    rows.add(text, line);
    const isJudged = !wasJudged && table.count >= SAMPLE_ROWS && !table.settings.format;
    if (isJudged && table.isSpaced && isProse(table)) throw notATable(table);
  }
}
