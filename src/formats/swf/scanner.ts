import { CARRIAGE_RETURN, endsLine, HASH, LINE_FEED, SEMICOLON, SPACE, TAB } from "../ascii";
import * as kernel from "../kernel/kernel";
import { type Block, NumberStore, shifted, valuesOf } from "../number-store";
import { Report } from "../report";
import type { Scanned } from "../segments";
import { SWF_FIELDS, type SwfRows, UNKNOWN } from "./layout";

const FIELD_COUNT = SWF_FIELDS.length;
/** A row with this many fields is two rows run together. */
const TOO_MANY_FIELDS = 2 * FIELD_COUNT - 1;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const HEADER_BYTES_KEPT = 2 ** 18;
const LONGEST_NUMBER = 400;
const decoder = new TextDecoder();

export interface SwfPlan {
  reader: "swf";
  width: number;
}

/** A comment, with its length in bytes. */
type Comment = [text: string, bytes: number];

export interface PackedSwf {
  fields: Block[];
  lines: Block;
  comments: Comment[];
}

/** Turns blocks of whole lines into rows of numbers. The kernel reads the plain ones. */
export class SwfScanner {
  readonly place = { at: 0, line: 0 };
  /** Some logs add fields of their own. The first row says how many, and they are skipped. */
  width = 0;
  readonly #fields = SWF_FIELDS.map(() => new NumberStore());
  readonly #lines = new NumberStore();
  /** Up to the one that passed the limit. */
  readonly #comments: Comment[] = [];
  #headerBytes = 0;
  readonly #report: Report;

  constructor(report: Report) {
    this.#report = report;
  }

  get count(): number {
    return this.#lines.length;
  }

  get header(): string[] {
    return this.#comments.slice(0, this.#hasAllComments ? -1 : undefined).map(([text]) => text);
  }

  get #hasAllComments(): boolean {
    return this.#headerBytes > HEADER_BYTES_KEPT;
  }

  scan(block: Uint8Array): void {
    for (let at = 0; at < block.length; ) {
      const stop = kernel.load(block) ? this.#scanPlainRows(at, block.length) : at;
      at = stop > at ? stop : this.#scanLine(block, at);
    }
  }

  /** It leaves the scanner with no rows, as `takeRows` does. */
  pack(): PackedSwf {
    const fields = this.#fields.map((store) => store.take());
    return { fields, lines: this.#lines.take(), comments: this.#comments };
  }

  append({ fields, lines, comments }: PackedSwf): void {
    for (const [field, block] of fields.entries()) this.#fields[field].append(block);
    this.#lines.append(shifted(lines, this.place.line));
    for (const comment of comments) this.#keep(comment);
  }

  /** The fields that no row knows share one array. */
  takeRows(): SwfRows {
    const { fields, lines } = this.pack();
    let unknown: SwfRows["id"] | undefined;
    const columns = fields.map((block, field) => {
      if (block.values !== UNKNOWN) return [SWF_FIELDS[field], valuesOf(block)];
      unknown ??= valuesOf(block);
      return [SWF_FIELDS[field], unknown];
    });
    return { ...Object.fromEntries(columns), line: valuesOf(lines) };
  }

  /** The last job's rows stay, since further pieces of it may follow. */
  takeAllButLastJob(): SwfRows {
    const rows = this.takeRows();
    const { id } = rows;
    let end = id.length - 1;
    while (end > 0 && id[end] !== UNKNOWN && id[end - 1] === id[end]) end--;
    for (const [field, name] of SWF_FIELDS.entries())
      this.#fields[field].pushAll(rows[name].subarray(end));
    this.#lines.pushAll(rows.line.subarray(end));
    const cut = Object.entries(rows).map(([name, values]) => [name, values.subarray(0, end)]);
    return Object.fromEntries(cut);
  }

  /** Returns where the next line starts. */
  #scanPlainRows(from: number, end: number): number {
    const rows = kernel.readSwfRows(from, end, this.width || FIELD_COUNT);
    if (rows > 0) {
      this.width ||= FIELD_COUNT;
      this.#report.read += rows;
      for (const [field, store] of this.#fields.entries()) {
        const all = kernel.fieldsWithFractions() & (1 << field) ? kernel.values : kernel.wholes;
        store.pushAll(
          all.subarray(field * kernel.FIELD_STRIDE, field * kernel.FIELD_STRIDE + rows),
        );
      }
      this.#lines.append(
        shifted({ values: kernel.lines.subarray(0, rows), length: rows }, this.place.line),
      );
    }
    this.place.line += kernel.lineCount();
    return kernel.stoppedAt();
  }

  /** Returns where the next line starts. */
  #scanLine(block: Uint8Array, start: number): number {
    this.place.line++;
    const hasByteOrderMark =
      block[start] === 0xef && block[start + 1] === 0xbb && block[start + 2] === 0xbf;
    let from = hasByteOrderMark ? start + 3 : start;
    while (block[from] === SPACE || block[from] === TAB) from++;
    let end = from;
    while (!endsLine(block[end])) end++;
    if (block[from] !== SEMICOLON && block[from] !== HASH)
      this.#scanRow(decoder.decode(block.subarray(from, end)));
    else if (!this.#hasAllComments)
      this.#keep([decoder.decode(block.subarray(from + 1, end)), end - from]);
    return block[end] === CARRIAGE_RETURN && block[end + 1] === LINE_FEED ? end + 2 : end + 1;
  }

  #keep(comment: Comment): void {
    if (this.#hasAllComments) return;
    this.#comments.push(comment);
    this.#headerBytes += comment[1];
  }

  #scanRow(text: string): void {
    const words = text
      .split(";", 1)[0]
      .split(/[\0- ]+/, TOO_MANY_FIELDS + 2)
      .filter(Boolean);
    if (words.length === 0) return;
    this.#report.read++;
    const numbers = words.slice(0, FIELD_COUNT).map(numberIn);
    const fault = this.#faultOf(numbers, words.length);
    if (fault) this.#report.leftOut.add(`malformed: ${fault}`, this.place.line, () => text);
    else {
      for (const [field, value] of numbers.entries()) this.#fields[field].push(value);
      this.#lines.push(this.place.line);
    }
  }

  #faultOf(numbers: number[], fields: number): string | undefined {
    if (fields < FIELD_COUNT) return `fewer than ${FIELD_COUNT} fields`;
    const bad = numbers.findIndex((value) => !Number.isFinite(value));
    if (bad >= 0) return `field ${bad + 1} (${SWF_FIELDS[bad]}) is not a number`;
    this.width ||= fields < TOO_MANY_FIELDS ? fields : FIELD_COUNT;
    const fits = fields === FIELD_COUNT || fields === this.width;
    return fits ? undefined : `more than ${FIELD_COUNT} fields`;
  }
}

/** R writes 100000 as 1e+05, and unknown as NA. Adding zero turns −0 into 0. */
function numberIn(word: string): number {
  if (word === "NA") return UNKNOWN;
  return word.length <= LONGEST_NUMBER && NUMBER.test(word) ? Number(word) + 0 : NaN;
}

export function scanSwf({ width }: SwfPlan, bytes: Uint8Array): Scanned<PackedSwf> {
  const report = new Report();
  const scanner = Object.assign(new SwfScanner(report), { width });
  scanner.scan(bytes);
  const { line: lines } = scanner.place;
  return { from: 0, to: bytes.length, lines, account: report.account, rows: scanner.pack() };
}
