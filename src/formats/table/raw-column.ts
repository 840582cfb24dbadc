import { Dictionary } from "../../trace/columns";
import { LAST_VISIBLE, MINUS, NINE, POINT, SPACE, TAB, ZERO } from "../ascii";
import { plainDate } from "../values/dates";
import { NumberStore } from "./number-store";
import { TextStore } from "./text-store";

/** A Date is a local time, written as if it were UTC. */
export type RawCell = string | number | Date | null | undefined;

// A cell's kind. For a number, the kind is how many decimals it was written with.
const EMPTY = -1;
const TEXT = -2;
const DATE = -3;
const TYPED_NUMBER = -4;

/** Up to this many digits, dividing by a power of ten rounds as parsing the text would. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const MAX_REMEMBERED = 2 ** 16;
const scratch = new Uint8Array(4096);

const isVisible = (byte: number) => byte > SPACE && byte <= LAST_VISIBLE;

/** What to make of each kind of cell. Undefined means that it cannot be read; an empty one is NaN. */
export interface CellReader {
  number(value: number, decimals: number): number | undefined;
  date(wallSeconds: number): number | undefined;
  /** Called once for each distinct text. */
  text(text: string): number | undefined;
}

/**
 * A column before it is interpreted. Plain numbers and dates are stored as numbers, and other text
 * in a dictionary, so that a whole column is cheap to inspect.
 */
export class RawColumn {
  name: string;
  /** The numbers that its format writes for unknown. */
  unknowns: number[] = [];
  hasNumbers = false;
  hasDates = false;
  readonly #dictionary: TextStore;
  readonly #kinds = new NumberStore();
  /** A number, a date's seconds, a text's code, or −1. */
  readonly #values = new NumberStore();

  /** A cell that is one of the `blanks` is empty. */
  constructor(name: string, blanks: string[] = []) {
    this.#dictionary = new TextStore(blanks);
    this.name = name;
  }

  get length(): number {
    return this.#kinds.length;
  }

  /** The distinct cells that are neither plain numbers nor plain dates. */
  get texts(): string[] {
    return this.#dictionary.texts;
  }

  get isEmpty(): boolean {
    return !this.hasNumbers && !this.hasDates && this.texts.length === 0;
  }

  add(cell: RawCell): void {
    if (typeof cell === "string") {
      const text = cell.trim();
      // A UTF-16 unit takes at most three bytes.
      const bytes = 3 * text.length <= scratch.length ? scratch : new Uint8Array(3 * text.length);
      this.#addTrimmed(bytes, 0, encoder.encodeInto(text, bytes).written);
    } else if (cell instanceof Date) {
      this.hasDates = true;
      this.#push(DATE, cell.getTime() / 1000);
    } else if (typeof cell === "number" && Number.isFinite(cell)) {
      this.hasNumbers = true;
      this.#push(TYPED_NUMBER, cell);
    } else this.#push(EMPTY, -1);
  }

  /** A cell in UTF-8. */
  addBytes(bytes: Uint8Array, start: number, end: number): void {
    let from = start;
    let to = end;
    while (from < to && (bytes[from] === SPACE || bytes[from] === TAB)) from++;
    while (from < to && bytes[to - 1] === SPACE) to--;
    const isTrimmed = from === to || (isVisible(bytes[from]) && isVisible(bytes[to - 1]));
    if (isTrimmed) this.#addTrimmed(bytes, from, to);
    else this.add(decoder.decode(bytes.subarray(from, to)));
  }

  #addTrimmed(bytes: Uint8Array, from: number, to: number): void {
    const mayBeValue = from < to && bytes[from] >= MINUS && bytes[from] <= NINE;
    if (mayBeValue && (this.#tryDate(bytes, from, to) || this.#tryNumber(bytes, from, to))) return;
    const code = from < to ? this.#dictionary.codeOf(bytes, from, to) : -1;
    this.#push(code < 0 ? EMPTY : TEXT, code);
  }

  /** As it was written. */
  textAt(row: number): string {
    const [kind, value] = [this.#kinds.at(row), this.#values.at(row)];
    if (kind === TEXT) return this.texts[value];
    if (kind === DATE) return new Date(value * 1000).toJSON()?.replace(/(\.000)?Z$/, "") ?? "";
    return kind === EMPTY ? "" : kind > 0 ? value.toFixed(kind) : String(value);
  }

  /** A number for each row, and the rows that gave none. */
  read(reader: CellReader) {
    const { kinds, values } = this.#cells();
    const ofText = this.texts.map((text) => reader.text(text));
    const unreadable = { count: 0, first: -1 };
    for (let row = 0; row < values.length; row++) {
      const kind = kinds[row];
      let value: number | undefined = NaN;
      if (kind === TEXT) value = ofText[values[row]];
      else if (kind === DATE) value = reader.date(values[row]);
      else if (kind !== EMPTY) value = reader.number(values[row], kind);
      if (value === undefined && unreadable.count++ === 0) unreadable.first = row;
      values[row] = value ?? NaN;
    }
    return { values, unreadable };
  }

  /** Every cell as text, with −1 for an empty one. */
  coded(): { codes: Int32Array; texts: string[] } {
    const codes = this.#values.into(new Int32Array(this.length));
    if (!this.hasNumbers && !this.hasDates) return { codes, texts: [...this.texts] };
    const { kinds, values } = this.#cells();
    const others = new Dictionary();
    // Names that are numbers repeat, and writing each out again would be slow.
    const ofWhole = new Map<number, number>();
    const codeAt = (row: number) => this.texts.length + others.codeOf(this.textAt(row));
    for (let row = 0; row < codes.length; row++) {
      if (kinds[row] === EMPTY) codes[row] = -1;
      else if (kinds[row] === 0 && ofWhole.size < MAX_REMEMBERED) {
        codes[row] = ofWhole.get(values[row]) ?? codeAt(row);
        ofWhole.set(values[row], codes[row]);
      } else if (kinds[row] !== TEXT) codes[row] = codeAt(row);
    }
    return { codes, texts: this.texts.concat(others.texts) };
  }

  #cells() {
    const kinds = this.#kinds.into(new Int8Array(this.length));
    const values = this.#values.into(new Float64Array(this.length));
    for (const unknown of this.unknowns) {
      for (let row = 0; row < kinds.length; row++)
        if (values[row] === unknown && kinds[row] !== TEXT) kinds[row] = EMPTY;
    }
    return { kinds, values };
  }

  #push(kind: number, value: number): void {
    this.#kinds.push(kind);
    this.#values.push(value);
  }

  #tryDate(bytes: Uint8Array, from: number, to: number): boolean {
    const seconds = plainDate(bytes, from, to);
    if (Number.isNaN(seconds)) return false;
    this.#push(DATE, seconds);
    this.hasDates = true;
    return true;
  }

  /** Only what can be written back: 007 and an id too long for a double stay text. */
  #tryNumber(bytes: Uint8Array, from: number, to: number): boolean {
    const first = bytes[from] === MINUS ? from + 1 : from;
    let digits = 0;
    let point = -1;
    for (let at = first; at < to; at++) {
      const byte = bytes[at];
      if (byte >= ZERO && byte <= NINE) digits = digits * 10 + (byte - ZERO);
      else if (byte === POINT && point < 0) point = at;
      else return false;
    }
    const wholeDigits = (point < 0 ? to : point) - first;
    const decimals = point < 0 ? 0 : to - point - 1;
    const hasLeadingZero = wholeDigits > 1 && bytes[first] === ZERO;
    if (wholeDigits === 0 || hasLeadingZero) return false;
    if (point < 0 ? digits > Number.MAX_SAFE_INTEGER : digits === Infinity) return false;
    if (point < 0 || wholeDigits + decimals <= EXACT_DIGITS) {
      this.#push(decimals, (first > from ? 0 - digits : digits) / POWERS_OF_TEN[decimals]);
    } else this.#push(TYPED_NUMBER, Number(decoder.decode(bytes.subarray(from, to))));
    this.hasNumbers = true;
    return true;
  }
}

/** What a column holds is judged by this many of its first rows. */
export const SAMPLE_ROWS = 200;

export function sampleOf(column: RawColumn): string[] {
  return Array.from({ length: Math.min(SAMPLE_ROWS, column.length) }, (_, row) =>
    column.textAt(row),
  );
}
