import {
  CARRIAGE_RETURN,
  HASH,
  LINE_FEED,
  MINUS,
  POINT,
  SEMICOLON,
  SPACE,
  TAB,
  ZERO,
} from "../ascii";
import type { Report } from "../report";
import { SWF_FIELDS, UNKNOWN } from "./layout";
import { FIELD_STRIDE, RowStore } from "./row-store";

const FIELD_COUNT = SWF_FIELDS.length;
/** Up to this many digits, dividing by a power of ten rounds as parsing the text would. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const HEADER_BYTES_KEPT = 2 ** 18;
const LONGEST_NUMBER = 400;

/** Turns blocks of whole lines into rows of numbers, straight from the bytes. */
export class SwfScanner {
  readonly rows = new RowStore();
  readonly comments: string[] = [];
  /** Some logs add fields of their own. The first row says how many, and they are skipped. */
  width = 0;
  #line = 0;
  #lastByte = 0;
  #headerBytes = 0;
  readonly #decoder = new TextDecoder();
  readonly #report: Report;

  constructor(report: Report) {
    this.#report = report;
  }

  scan(bytes: Uint8Array): void {
    let at = 0;
    while (at < bytes.length) {
      if (bytes[at] === LINE_FEED && this.#lastByte === CARRIAGE_RETURN) {
        this.#lastByte = bytes[at++];
        continue;
      }
      this.#line++;
      const hasByteOrderMark =
        bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf;
      if (hasByteOrderMark) at += 3;
      while (bytes[at] === SPACE || bytes[at] === TAB) at++;
      const isComment = bytes[at] === SEMICOLON || bytes[at] === HASH;
      at = isComment ? this.#scanComment(bytes, at) : this.#scanRow(bytes, at);
      this.#lastByte = bytes[at++];
    }
  }

  #scanComment(bytes: Uint8Array, from: number): number {
    const end = endOfLine(bytes, from);
    this.#headerBytes += end - from;
    if (this.#headerBytes <= HEADER_BYTES_KEPT) {
      this.comments.push(this.#decoder.decode(bytes.subarray(from + 1, end)));
    }
    return end;
  }

  /** Returns the position of the line's end. */
  #scanRow(bytes: Uint8Array, from: number): number {
    const { batch, offset } = this.rows;
    let at = from;
    let fields = 0;
    let firstBadField = 0;
    for (let byte = bytes[at]; byte !== LINE_FEED && byte !== CARRIAGE_RETURN; byte = bytes[at]) {
      if (byte <= SPACE) {
        at++;
        continue;
      }
      if (byte === SEMICOLON) {
        at = endOfLine(bytes, at);
        break;
      }
      const start = at;
      const negative = byte === MINUS;
      if (negative) byte = bytes[++at];
      let value = 0;
      let digits = 0;
      for (; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++at], digits++) {
        value = value * 10 + (byte - ZERO);
      }
      if (byte === POINT) {
        const wholeDigits = digits;
        for (byte = bytes[++at]; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++at], digits++) {
          value = value * 10 + (byte - ZERO);
        }
        value /= POWERS_OF_TEN[Math.min(digits - wholeDigits, EXACT_DIGITS)];
      }
      if (negative) value = 0 - value;
      if (byte > SPACE || digits === 0 || digits > EXACT_DIGITS) {
        while (bytes[at] > SPACE && bytes[at] !== SEMICOLON) at++;
        if (fields < FIELD_COUNT && !firstBadField) {
          value = this.#unusualNumber(bytes.subarray(start, at));
          if (!Number.isFinite(value)) firstBadField = fields + 1;
        }
      }
      if (fields < FIELD_COUNT) batch[offset + fields * FIELD_STRIDE] = value;
      fields++;
    }
    const fault = fields > 0 && this.#endRow(fields, firstBadField);
    if (fault) this.#leaveOut(fault, bytes.subarray(from, at));
    return at;
  }

  /** R writes 100000 as 1e+05, and unknown as NA. */
  #unusualNumber(bytes: Uint8Array): number {
    if (bytes.length > LONGEST_NUMBER) return NaN;
    const text = this.#decoder.decode(bytes);
    if (text === "NA") return UNKNOWN;
    return NUMBER.test(text) ? Number(text) : NaN;
  }

  /** Keeps the row, or says what is wrong with it. */
  #endRow(fields: number, firstBadField: number): string | undefined {
    this.#report.read++;
    if (fields < FIELD_COUNT) return `fewer than ${FIELD_COUNT} fields`;
    if (firstBadField)
      return `field ${firstBadField} (${SWF_FIELDS[firstBadField - 1]}) is not a number`;
    this.width ||= fields < 2 * FIELD_COUNT - 1 ? fields : FIELD_COUNT;
    if (fields !== FIELD_COUNT && fields !== this.width) return `more than ${FIELD_COUNT} fields`;
    this.rows.commit(this.#line);
    return undefined;
  }

  #leaveOut(fault: string, row: Uint8Array): void {
    this.#report.leftOut.add(`malformed: ${fault}`, this.#line, () => this.#decoder.decode(row));
  }
}

function endOfLine(bytes: Uint8Array, from: number): number {
  let at = from;
  while (bytes[at] !== LINE_FEED && bytes[at] !== CARRIAGE_RETURN) at++;
  return at;
}
