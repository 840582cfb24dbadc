import { CARRIAGE_RETURN, LINE_FEED, NINE, QUOTE, ZERO } from "../ascii";
import type { Place } from "../lines";
import { BATCH_ROWS, type Spans } from "./raw-column";
import { viewOf } from "./text-store";

/** Times a byte, it is that byte four times over. */
const EACH_BYTE = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;

/**
 * The fast path for ordinary rows of delimited text: the right number of cells, no quote inside a
 * cell, and a cell that starts with a digit, which rules out headers and lines of dashes.
 */
export class PlainRows {
  readonly #delimiter: number;
  /** −1 if the dialect has no quoting. */
  readonly #quote: number;
  /** The columns whose names do not start with a digit. */
  readonly #named: number[];
  readonly #width: number;
  readonly #bounds: Uint32Array;
  readonly #lines = new Float64Array(BATCH_ROWS);

  constructor(names: string[], headless: boolean, delimiter: string, quoted: boolean) {
    this.#delimiter = delimiter.charCodeAt(0);
    this.#quote = quoted ? QUOTE : -1;
    this.#named = [...names.keys()].filter((i) => headless || !/^\d/.test(names[i]));
    this.#width = names.length;
    this.#bounds = new Uint32Array(2 * names.length * BATCH_ROWS);
  }

  /**
   * Hands over the plain rows from `place` on, in batches, since a column's cells are alike and so
   * quicker to read together. It leaves the last of a run, which the next line may continue.
   */
  take(bytes: Uint8Array, place: Place, onBatch: (spans: Spans) => void): void {
    const [view, stride, bounds, lines] = [
      viewOf(bytes),
      2 * this.#width,
      this.#bounds,
      this.#lines,
    ];
    for (let rows = BATCH_ROWS; rows === BATCH_ROWS; ) {
      let next = place.at;
      for (rows = 0; rows < BATCH_ROWS && next < bytes.length; rows++) {
        const end = this.#cut(bytes, view, next, rows * stride);
        if (end < 0) break;
        lines[rows] = place.line + 1 + rows;
        place.at = next;
        next = end;
      }
      if (rows < 2) return;
      place.line += rows - 1;
      onBatch({ bytes, view, bounds, stride, rows: rows - 1, lines });
    }
  }

  /** Where the first and the last plain row of some lines start, if those are two rows. */
  outermost(bytes: Uint8Array): { from: number; to: number } | undefined {
    const view = viewOf(bytes);
    const isPlain = (at: number) => this.#cut(bytes, view, at, 0) >= 0;
    let [from, to] = [0, bytes.length];
    while (from < to && !isPlain(from)) from = bytes.indexOf(LINE_FEED, from) + 1 || to;
    do to = to > 1 ? bytes.lastIndexOf(LINE_FEED, to - 2) + 1 : 0;
    while (to > from && !isPlain(to));
    return to > from ? { from, to } : undefined;
  }

  /** Notes where each cell starts and ends. Returns where the next line starts, or −1 if this one is odd. */
  #cut(bytes: Uint8Array, view: DataView, from: number, first: number): number {
    const bounds = this.#bounds;
    const delimiter = this.#delimiter;
    const quote = this.#quote;
    const last = first + 2 * this.#width - 2;
    const lastWord = bytes.length - 4;
    const lowest = Math.imul(Math.max(quote, CARRIAGE_RETURN) + 1, EACH_BYTE);
    let at = from;
    for (let slot = first; slot <= last; slot += 2) {
      const isQuoted = bytes[at] === quote;
      const closing = isQuoted ? quote : delimiter;
      const closings = Math.imul(closing, EACH_BYTE);
      if (isQuoted) at++;
      bounds[slot] = at;
      let byte: number;
      for (; ; at++) {
        // Four bytes at a time, up to the first that closes the cell or is as low as a line end or a quote.
        while (at <= lastWord) {
          const word = view.getInt32(at, true);
          const others = word ^ closings;
          const found = (((others - EACH_BYTE) & ~others) | ((word - lowest) & ~word)) & HIGH_BITS;
          if (found !== 0) {
            at += (31 - Math.clz32(found & -found)) >> 3;
            break;
          }
          at += 4;
        }
        byte = bytes[at];
        if (byte === closing || byte === LINE_FEED || byte === CARRIAGE_RETURN || byte === quote)
          break;
      }
      bounds[slot + 1] = at;
      if (isQuoted) {
        if (byte !== quote) return -1;
        byte = bytes[++at];
      }
      if (slot < last && byte !== delimiter) return -1;
      at++;
    }
    if (bytes[at - 1] === CARRIAGE_RETURN && at < bytes.length) at++;
    if (bytes[at - 1] !== LINE_FEED) return -1;
    for (const column of this.#named) {
      const byte = bytes[bounds[first + 2 * column]];
      if (byte >= ZERO && byte <= NINE) return at;
    }
    return -1;
  }
}
