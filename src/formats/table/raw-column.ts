import { Dictionary } from "../../trace/dictionary";
import { plainDate } from "../values/dates";
import { NumberStore } from "./number-store";

/** A Date is a local time, written as if it were UTC. */
export type RawCell = string | number | Date | null | undefined;

// A cell's kind. That of a number is how many decimals it was written with.
const [EMPTY, TEXT, DATE, TYPED_NUMBER] = [-1, -2, -3, -4];

const [PLUS, MINUS, POINT, ZERO, NINE, SPACE, LAST_ASCII] = [43, 45, 46, 48, 57, 32, 126];
/** Up to this many digits, dividing by a power of ten rounds as parsing the text would. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const PLAIN_DATE_LENGTH = 19;
const NO_TEXT = /^(NA|#?N\/A|NULL|null)$/;

/** What to make of each kind of cell. Undefined means that it cannot be read; an empty one is NaN. */
export interface CellReader {
  number(value: number, decimals: number): number | undefined;
  date(wallSeconds: number): number | undefined;
  /** Called once for each distinct text. */
  text(text: string): number | undefined;
}

/**
 * A column as the file has it, before anything says what it means. Plain numbers and dates are kept
 * as numbers and all else once in a dictionary, so that a whole column can be judged, and cheaply.
 */
export class RawColumn {
  name: string;
  /** The numbers that its format writes for unknown. */
  unknowns: number[] = [];
  hasNumbers = false;
  hasDates = false;
  readonly #dictionary = new Dictionary();
  readonly #kinds = new NumberStore();
  /** A number, a date's seconds, or a text's code. */
  readonly #values = new NumberStore();
  #lastText = "";
  #lastKind = EMPTY;
  #lastValue = 0;

  constructor(name: string) {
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
      if (cell !== this.#lastText) this.#classify(cell);
      this.#push(this.#lastKind, this.#lastValue);
    } else if (cell instanceof Date) {
      this.hasDates = true;
      this.#push(DATE, cell.getTime() / 1000);
    } else if (typeof cell === "number" && Number.isFinite(cell)) {
      this.hasNumbers = true;
      this.#push(TYPED_NUMBER, cell);
    } else this.#push(EMPTY, 0);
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
    const { kinds, values } = this.#cells();
    const texts = [...this.texts];
    const others = new Dictionary();
    const codes = new Int32Array(this.length);
    for (let row = 0; row < codes.length; row++) {
      const isAsBefore =
        row > 0 && values[row] === values[row - 1] && kinds[row] === kinds[row - 1];
      if (kinds[row] === TEXT) codes[row] = values[row];
      else if (kinds[row] === EMPTY) codes[row] = -1;
      else
        codes[row] = isAsBefore ? codes[row - 1] : texts.length + others.codeOf(this.textAt(row));
    }
    return { codes, texts: texts.concat(others.texts) };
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

  #classify(cell: string): void {
    this.#lastText = cell;
    const [first, last] = [cell.charCodeAt(0), cell.charCodeAt(cell.length - 1)];
    const isBare = first > SPACE && last > SPACE && first <= LAST_ASCII && last <= LAST_ASCII;
    const text = isBare ? cell : cell.trim();
    const start = text.charCodeAt(0);
    if (start >= PLUS && start <= NINE && (this.#tryDate(text) || this.#tryNumber(text))) return;
    const isEmpty = text === "" || (text.length <= 4 && NO_TEXT.test(text));
    this.#lastKind = isEmpty ? EMPTY : TEXT;
    this.#lastValue = isEmpty ? 0 : this.#dictionary.codeOf(text);
  }

  #tryDate(text: string): boolean {
    this.#lastValue = text.length === PLAIN_DATE_LENGTH ? plainDate(text) : NaN;
    if (Number.isNaN(this.#lastValue)) return false;
    this.#lastKind = DATE;
    this.hasDates = true;
    return true;
  }

  /** Only what can be written back: 007 and an id too long for a double stay text. */
  #tryNumber(text: string): boolean {
    const from = text.charCodeAt(0) === MINUS ? 1 : 0;
    let value = 0;
    let point = -1;
    for (let at = from; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= NINE) value = value * 10 + (code - ZERO);
      else if (code === POINT && point < 0) point = at;
      else return false;
    }
    const wholeDigits = (point < 0 ? text.length : point) - from;
    const decimals = point < 0 ? 0 : text.length - point - 1;
    const hasLeadingZero = wholeDigits > 1 && text.charCodeAt(from) === ZERO;
    if (wholeDigits === 0 || hasLeadingZero || (point < 0 && !Number.isSafeInteger(value)))
      return false;
    const isExact = point < 0 || wholeDigits + decimals <= EXACT_DIGITS;
    this.#lastValue = isExact ? (from ? 0 - value : value) / POWERS_OF_TEN[decimals] : Number(text);
    this.#lastKind = isExact ? decimals : TYPED_NUMBER;
    this.hasNumbers = true;
    return Number.isFinite(this.#lastValue);
  }
}
