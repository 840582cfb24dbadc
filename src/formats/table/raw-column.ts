import { narrowed } from "../../math/numbers";
import { Dictionary } from "../../trace/columns";
import { LAST_VISIBLE, SPACE } from "../ascii";
import {
  CLOCK,
  DATE,
  EMPTY,
  INSTANT,
  secondsOf,
  TEXT,
  TYPED_NUMBER,
  writeCell,
} from "../kernel/cells";
import {
  kinds as batchKinds,
  values as batchValues,
  bounds,
  bytes,
  CELL,
  readCell,
  readColumn,
  cell as scratch,
  view,
} from "../kernel/kernel";
import { type Block, free, NumberStore, valuesOf } from "../number-store";
import { type PackedTexts, TextStore, viewOf } from "./text-store";
import { WholeTexts } from "./whole-texts";

/** A Date is a local time, written as if it were UTC. */
export type RawCell = string | number | Date | null | undefined;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
/** A bit for each kind of number. */
const NUMBER_KINDS = 2 ** (TYPED_NUMBER + 1) - 1;

const UNFINISHED_KINDS = (1 << TEXT) | (1 << TYPED_NUMBER);

const isVisible = (byte: number) => byte > SPACE && byte <= LAST_VISIBLE;

/** What to make of each kind of cell. Undefined means that it cannot be read; an empty one is NaN. */
export interface CellReader {
  number(value: number, decimals: number): number | undefined;
  date(wallSeconds: number): number | undefined;
  /** Called once for each distinct text. */
  text(text: string): number | undefined;
  /** A short cut for a duration such as `01:30:00`, which otherwise goes to `text`. */
  clock?(seconds: number): number | undefined;
  /** Likewise for a moment in UTC. */
  instant?(unixSeconds: number): number | undefined;
}

/** In a `CellReader`, it lets a column pass over the cells of that kind. */
export const asIs = (value: number) => value;

/** Some rows of delimited text, whose bytes and the bounds of whose cells are in the kernel. */
export interface Spans {
  /** From a cell's bounds to those of the cell below. */
  stride: number;
  rows: number;
  lines: Float64Array;
}

/** A column's cells on their way from another thread. */
export interface PackedColumn {
  kinds: Block;
  values: Block;
  texts: PackedTexts;
  kindsSeen: number;
  noted: number[];
}

/**
 * A column before it is interpreted. Plain numbers and dates are stored as numbers, and other text
 * in a dictionary, so that a whole column is cheap to inspect.
 */
export class RawColumn {
  name: string;
  /** The numbers that its format writes for unknown. */
  unknowns: number[] = [];
  /** It is known to hold durations, so Slurm's are stored as numbers and are not among its `texts`. */
  holdsClocks = false;
  /** By a text's code, how many cells with it were noted and not stored. */
  readonly noted: number[] = [];
  /** A bit for each kind. */
  #kindsSeen = 0;
  readonly #dictionary: TextStore;
  readonly #kinds = new NumberStore();
  /** A number, a date's seconds, a text's code, or 0. */
  readonly #values: NumberStore;

  /** A cell that is one of the `blanks` is empty. The memory that it takes adds to `usage`. */
  constructor(name: string, blanks: string[] = [], usage = { bytes: 0 }) {
    this.#dictionary = new TextStore(blanks, usage);
    this.#values = new NumberStore(usage);
    this.name = name;
  }

  get length(): number {
    return this.#kinds.length;
  }

  /** The distinct cells that are neither plain numbers nor plain dates. */
  get texts(): string[] {
    return this.#dictionary.texts;
  }

  get hasNumbers(): boolean {
    return (this.#kindsSeen & NUMBER_KINDS) !== 0;
  }

  get hasDates(): boolean {
    return (this.#kindsSeen & ((1 << DATE) | (1 << INSTANT))) !== 0;
  }

  get hasLocalDates(): boolean {
    return (this.#kindsSeen & (1 << DATE)) !== 0;
  }

  get hasClocks(): boolean {
    return this.#kindsSeen >= 1 << CLOCK;
  }

  get isEmpty(): boolean {
    return (this.#kindsSeen & ~(1 << EMPTY)) === 0;
  }

  add(cell: RawCell): void {
    let kind = EMPTY;
    batchValues[0] = 0;
    if (typeof cell === "string") kind = this.#readText(cell, 0);
    else if (cell instanceof Date) {
      kind = DATE;
      batchValues[0] = cell.getTime() / 1000;
    } else if (typeof cell === "number" && Number.isFinite(cell)) {
      kind = TYPED_NUMBER;
      batchValues[0] = cell;
    }
    this.#kindsSeen |= 1 << kind;
    this.#kinds.push(kind);
    this.#values.push(batchValues[0]);
  }

  addEmpty(length: number): void {
    if (length > 0) this.#kindsSeen |= 1 << EMPTY;
    this.#kinds.append({ values: EMPTY, length });
    this.#values.append({ values: 0, length });
  }

  /** A moment in UTC, where `add` would take a Date for a local time. */
  addInstant(date: Date): void {
    this.#kindsSeen |= 1 << INSTANT;
    this.#kinds.push(INSTANT);
    this.#values.push(date.getTime() / 1000);
  }

  /** The cells at this place in each row. */
  addSpans({ stride, rows }: Spans, place: number): void {
    let seen = readColumn(2 * place, stride, rows, this.holdsClocks);
    if (seen & UNFINISHED_KINDS) {
      seen &= ~UNFINISHED_KINDS;
      for (let row = 0, at = 2 * place; row < rows; row++, at += stride) {
        const kind = batchKinds[row];
        if (kind === TEXT && batchValues[row] === 1) {
          batchKinds[row] = batchKinds[row - 1];
          batchValues[row] = batchValues[row - 1];
        } else if (kind === TEXT || kind === TYPED_NUMBER) {
          batchKinds[row] = this.#finish(kind, bounds[at], bounds[at + 1], row);
          seen |= 1 << batchKinds[row];
        }
      }
    }
    this.#kindsSeen |= seen;
    if (seen === 1 << batchKinds[0]) this.#kinds.append({ values: batchKinds[0], length: rows });
    else this.#kinds.pushAll(batchKinds.subarray(0, rows));
    this.#values.pushAll(batchValues.subarray(0, rows));
  }

  /**
   * Judges the column by the cell at this place in the bounds without storing it, and counts it for `rows` rows. Returns its
   * text's code, or −1.
   */
  note(at: number, rows: number): number {
    const kind = this.#readBytes(bounds[at], bounds[at + 1], 0);
    this.#kindsSeen |= 1 << kind;
    if (kind !== TEXT) return -1;
    const code = batchValues[0] | 0;
    if (rows > 0) this.noted[code] = (this.noted[code] ?? 0) + rows;
    return code;
  }

  /** It leaves the column with no rows. */
  pack(): PackedColumn {
    return {
      kinds: this.#kinds.take(),
      values: this.#values.take(),
      texts: this.#dictionary.packed,
      kindsSeen: this.#kindsSeen,
      noted: this.noted,
    };
  }

  append({ kinds, values, texts, kindsSeen, noted }: PackedColumn): void {
    const codes = this.#dictionary.codesOf(texts);
    noted.forEach((rows, code) => {
      this.noted[codes[code]] = (this.noted[codes[code]] ?? 0) + rows;
    });
    this.#kindsSeen |= kindsSeen;
    this.#kinds.append(kinds);
    const isCodedAlike = codes.every((code, i) => code === i);
    this.#values.append(isCodedAlike ? values : recoded(kinds, values, codes));
  }

  /** As it was written. */
  textAt(row: number): string {
    const [kind, value] = [this.#kinds.at(row), this.#values.at(row)];
    return kind === TEXT ? this.texts[value] : writeCell(kind ?? EMPTY, value);
  }

  /** Its cells cannot be read after this. */
  free(): void {
    this.#kinds.free();
    this.#values.free();
  }

  /** Whether each cell has anything in it. */
  filled(): Uint8Array {
    const filled = this.#kinds.into(new Uint8Array(this.length));
    for (let row = 0; row < filled.length; row++) filled[row] = +(filled[row] !== EMPTY);
    return filled;
  }

  /** A number for each row, and the rows that gave none. */
  read(reader: CellReader) {
    const { kinds, values } = this.#cells();
    const { texts } = this;
    const [ofText, isUnreadable] = [new Float64Array(texts.length), new Uint8Array(texts.length)];
    for (let code = 0; code < texts.length; code++) {
      const value = reader.text(texts[code]);
      if (value === undefined) isUnreadable[code] = 1;
      else ofText[code] = value;
    }
    // The kinds that are their own values.
    const asTheyAre =
      (reader.number === asIs ? NUMBER_KINDS : 0) |
      (+(reader.date === asIs) << DATE) |
      (+(reader.clock === asIs) << CLOCK);
    const unreadable = { count: 0, first: -1 };
    if ((this.#kindsSeen & ~asTheyAre) === 0 && this.unknowns.length === 0)
      return { values, unreadable };
    for (let row = 0; row < values.length; row++) {
      const kind = kinds[row];
      if (kind === EMPTY) values[row] = NaN;
      else if (kind === TEXT && !isUnreadable[values[row] | 0])
        values[row] = ofText[values[row] | 0];
      else if ((asTheyAre & (1 << kind)) === 0) {
        const value = kind === TEXT ? undefined : interpreted(kind, values[row], reader);
        if (value === undefined && unreadable.count++ === 0) unreadable.first = row;
        values[row] = value ?? NaN;
      }
    }
    return { values, unreadable };
  }

  /** Every cell as text, with −1 for an empty one. */
  coded(): { codes: Int32Array; texts: string[] } {
    const codes = this.#values.into(new Int32Array(this.length));
    const texts = [...this.texts];
    if ((this.#kindsSeen & ~(1 << EMPTY) & ~(1 << TEXT)) === 0) {
      const kinds = this.#kinds.into(new Uint8Array(this.length));
      for (let row = 0; row < codes.length; row++) if (kinds[row] === EMPTY) codes[row] = -1;
      return { codes, texts };
    }
    const { kinds, values } = this.#cells();
    const others = new Dictionary();
    const ofOther: number[] = [];
    const ofNumber = new WholeTexts(texts);
    for (let row = 0; row < codes.length; row++) {
      const [kind, value] = [kinds[row], values[row]];
      if (kind === EMPTY) codes[row] = -1;
      else if (kind === 0 || (kind === TYPED_NUMBER && Number.isInteger(value))) {
        codes[row] = ofNumber.codeOf(value);
      } else if (kind !== TEXT) {
        const other = others.codeOf(writeCell(kind, value));
        ofOther[other] ??= texts.push(others.texts[other]) - 1;
        codes[row] = ofOther[other];
      }
    }
    free(values);
    return { codes, texts };
  }

  #cells() {
    const kinds = this.#kinds.into(new Uint8Array(this.length));
    const values = this.#values.into(new Float64Array(this.length));
    for (const unknown of this.unknowns) {
      for (let row = 0; row < kinds.length; row++)
        if (values[row] === unknown && kinds[row] !== TEXT) kinds[row] = EMPTY;
    }
    return { kinds, values };
  }

  // These return a cell's kind, and write its value to a slot of `batchValues`.

  #readBytes(from: number, to: number, slot: number): number {
    const kind = readCell(from, to, slot);
    if (kind >= CLOCK && !this.holdsClocks) return this.#finish(TEXT, from, to, slot);
    return kind === TEXT || kind === TYPED_NUMBER ? this.#finish(kind, from, to, slot) : kind;
  }

  /** For the kinds that the kernel leaves without a value. It takes a cell with blanks around it for text. */
  #finish(kind: number, from: number, to: number, slot: number): number {
    if (kind === TYPED_NUMBER) {
      batchValues[slot] = Number(decoder.decode(bytes.subarray(from, to)));
      if (Number.isFinite(batchValues[slot])) return kind;
    } else if (from < CELL && !(isVisible(bytes[from]) && isVisible(bytes[to - 1]))) {
      if (bytes[from] === SPACE || bytes[to - 1] === SPACE) {
        let [start, end] = [from, to];
        while (start < end && bytes[start] === SPACE) start++;
        while (start < end && bytes[end - 1] === SPACE) end--;
        return this.#readBytes(start, end, slot);
      }
      return this.#readText(decoder.decode(bytes.subarray(from, to)), slot);
    }
    return this.#code(view, from, to, slot);
  }

  #readText(written: string, slot: number): number {
    const text = written.trim();
    // A UTF-16 unit takes at most three bytes.
    if (3 * text.length <= scratch.length)
      return this.#readBytes(CELL, CELL + encoder.encodeInto(text, scratch).written, slot);
    const long = encoder.encode(text);
    return this.#code(viewOf(long), 0, long.length, slot);
  }

  #code(source: DataView, from: number, to: number, slot: number): number {
    const code = this.#dictionary.codeOf(source, from, to);
    batchValues[slot] = Math.max(code, 0);
    return code < 0 ? EMPTY : TEXT;
  }
}

function interpreted(kind: number, value: number, reader: CellReader): number | undefined {
  if (kind === DATE) return reader.date(value);
  if (kind <= TYPED_NUMBER) return reader.number(value, kind === TYPED_NUMBER ? -1 : kind);
  const shortCut = kind === INSTANT ? reader.instant : reader.clock;
  return shortCut ? shortCut(secondsOf(kind, value)) : reader.text(writeCell(kind, value));
}

/** With the texts under other codes. */
function recoded(kindBlock: Block, valueBlock: Block, codes: Int32Array): Block {
  const [kinds, old] = [valuesOf(kindBlock), valuesOf(valueBlock)];
  const isWhole = old instanceof Uint16Array || old instanceof Int32Array;
  const values = isWhole ? new Int32Array(old) : new Float64Array(old);
  for (let row = 0; row < values.length; row++)
    if (kinds[row] === TEXT) values[row] = codes[values[row]];
  return { values: narrowed(values), length: values.length };
}

/** What a column holds is judged by this many of its first rows. */
export const SAMPLE_ROWS = 200;

export function sampleOf(column: RawColumn): string[] {
  return Array.from({ length: Math.min(SAMPLE_ROWS, column.length) }, (_, row) =>
    column.textAt(row),
  );
}
