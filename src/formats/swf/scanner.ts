import {
  CARRIAGE_RETURN,
  endsLine,
  HASH,
  LINE_FEED,
  MINUS,
  POINT,
  SEMICOLON,
  SPACE,
  TAB,
  ZERO,
} from "../ascii";
import type { Block } from "../number-store";
import { Report } from "../report";
import type { Scanned } from "../segments";
import { EXACT_DIGITS, POWERS_OF_TEN } from "../table/cells";
import { SWF_FIELDS, UNKNOWN } from "./layout";
import { FIELD_STRIDE, RowStore } from "./row-store";

const FIELD_COUNT = SWF_FIELDS.length;
/** Numbers with this many digits always fit in 32 bits. */
const WHOLE_DIGITS = 9;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const HEADER_BYTES_KEPT = 2 ** 18;
const LONGEST_NUMBER = 400;

export interface SwfPlan {
  reader: "swf";
  width: number;
}

/** A comment, with its length in bytes. */
type Comment = [text: string, bytes: number];

export interface ScannedSwf {
  blocks: Block[];
  comments: Comment[];
}

/** Turns blocks of whole lines into rows of numbers, straight from the bytes. */
export class SwfScanner {
  readonly rows = new RowStore();
  readonly comments: Comment[] = [];
  readonly place = { at: 0, line: 0 };
  /** Some logs add fields of their own. The first row says how many, and they are skipped. */
  width = 0;
  /** Of the row being read, from 1. */
  #firstBadField = 0;
  #headerBytes = 0;
  readonly #decoder = new TextDecoder();
  readonly #report: Report;

  constructor(report: Report) {
    this.#report = report;
  }

  scan(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at++) {
      this.place.line++;
      const hasByteOrderMark =
        bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf;
      if (hasByteOrderMark) at += 3;
      while (bytes[at] === SPACE || bytes[at] === TAB) at++;
      const isComment = bytes[at] === SEMICOLON || bytes[at] === HASH;
      at = isComment ? this.#scanComment(bytes, at) : this.#scanRow(bytes, at);
      if (bytes[at] === CARRIAGE_RETURN && bytes[at + 1] === LINE_FEED) at++;
    }
  }

  append({ blocks, comments }: ScannedSwf): void {
    this.rows.append(blocks, this.place.line);
    for (const comment of comments) this.#keep(comment);
  }

  /** The comments, up to the one that passed the limit. */
  get header(): string[] {
    return this.comments.slice(0, this.#hasAllComments ? -1 : undefined).map(([text]) => text);
  }

  get #hasAllComments(): boolean {
    return this.#headerBytes > HEADER_BYTES_KEPT;
  }

  #keep(comment: Comment): void {
    if (this.#hasAllComments) return;
    this.comments.push(comment);
    this.#headerBytes += comment[1];
  }

  #scanComment(bytes: Uint8Array, from: number): number {
    const end = endOfLine(bytes, from);
    if (!this.#hasAllComments)
      this.#keep([this.#decoder.decode(bytes.subarray(from + 1, end)), end - from]);
    return end;
  }

  /** Returns the position of the line's end. */
  #scanRow(bytes: Uint8Array, from: number): number {
    const { whole, offset } = this.rows;
    let at = from;
    let fields = 0;
    this.#firstBadField = 0;
    for (let byte = bytes[at]; ; fields++) {
      while (byte === SPACE) byte = bytes[++at];
      let negative = false;
      if ((byte - ZERO) >>> 0 >= 10) {
        while (byte <= SPACE && !endsLine(byte)) byte = bytes[++at];
        if (byte < SPACE || byte === SEMICOLON) break;
        negative = byte === MINUS;
        if (negative) byte = bytes[++at];
      }
      const first = at;
      let value = 0;
      for (; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]) value = (value * 10 + byte - ZERO) | 0;
      if (byte > SPACE || at === first || at - first > WHOLE_DIGITS || fields >= FIELD_COUNT) {
        at = this.#scanField(bytes, negative ? first - 1 : first, fields);
        byte = bytes[at];
      } else whole[offset + fields * FIELD_STRIDE] = negative ? (0 - value) | 0 : value;
    }
    at = endOfLine(bytes, at);
    const fault = fields > 0 && this.#endRow(fields);
    if (fault) this.#leaveOut(fault, bytes.subarray(from, at));
    return at;
  }

  /** Reads a field that is no small whole number, and returns the position after it. */
  #scanField(bytes: Uint8Array, from: number, field: number): number {
    let end = from;
    while (bytes[end] > SPACE && bytes[end] !== SEMICOLON) end++;
    if (field >= FIELD_COUNT || this.#firstBadField) return end;
    let value = decimalAt(bytes, from, end);
    if (Number.isNaN(value)) value = this.#unusualNumber(bytes.subarray(from, end));
    if (Number.isFinite(value)) this.rows.set(field, value);
    else this.#firstBadField = field + 1;
    return end;
  }

  /** R writes 100000 as 1e+05, and unknown as NA. */
  #unusualNumber(bytes: Uint8Array): number {
    if (bytes.length > LONGEST_NUMBER) return NaN;
    const text = this.#decoder.decode(bytes);
    if (text === "NA") return UNKNOWN;
    return NUMBER.test(text) ? Number(text) : NaN;
  }

  /** Keeps the row, or says what is wrong with it. */
  #endRow(fields: number): string | undefined {
    const firstBadField = this.#firstBadField;
    this.#report.read++;
    if (fields < FIELD_COUNT) return `fewer than ${FIELD_COUNT} fields`;
    if (firstBadField)
      return `field ${firstBadField} (${SWF_FIELDS[firstBadField - 1]}) is not a number`;
    this.width ||= fields < 2 * FIELD_COUNT - 1 ? fields : FIELD_COUNT;
    if (fields !== FIELD_COUNT && fields !== this.width) return `more than ${FIELD_COUNT} fields`;
    this.rows.commit(this.place.line);
    return undefined;
  }

  #leaveOut(fault: string, row: Uint8Array): void {
    this.#report.leftOut.add(`malformed: ${fault}`, this.place.line, () =>
      this.#decoder.decode(row),
    );
  }
}

export function scanSwf({ width }: SwfPlan, bytes: Uint8Array): Scanned<ScannedSwf> {
  const report = new Report();
  const scanner = Object.assign(new SwfScanner(report), { width });
  scanner.scan(bytes);
  const rows = { blocks: scanner.rows.pack(), comments: scanner.comments };
  return { from: 0, to: bytes.length, lines: scanner.place.line, account: report.account, rows };
}

function endOfLine(bytes: Uint8Array, from: number): number {
  let at = from;
  while (!endsLine(bytes[at])) at++;
  return at;
}

/** NaN unless the bytes are a plain decimal number that is short enough to be read exactly. */
function decimalAt(bytes: Uint8Array, from: number, end: number): number {
  const negative = bytes[from] === MINUS;
  let [value, digits, wholeDigits] = [0, 0, -1];
  for (let at = negative ? from + 1 : from; at < end; at++) {
    if (bytes[at] === POINT && wholeDigits < 0) wholeDigits = digits;
    else if ((bytes[at] - ZERO) >>> 0 < 10 && ++digits <= EXACT_DIGITS)
      value = value * 10 + (bytes[at] - ZERO);
    else return NaN;
  }
  if (wholeDigits >= 0) value /= POWERS_OF_TEN[digits - wholeDigits];
  return digits === 0 ? NaN : negative ? 0 - value : value;
}
