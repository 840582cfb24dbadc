import { CARRIAGE_RETURN, LINE_FEED, NINE, QUOTE, ZERO } from "../ascii";
import type { Place } from "../lines";
import type { RawTable } from "./raw-table";

/** Rows go to the table a column at a time, since a column's cells are alike and so quicker to read. */
const BATCH_ROWS = 512;

/**
 * The fast path for ordinary rows of delimited text: the right number of cells, no quote inside a
 * cell, and a cell that starts with a digit, which rules out headers and lines of dashes.
 */
export class PlainRows {
  readonly #table: RawTable;
  readonly #delimiter: number;
  /** −1 if the dialect has no quoting. */
  readonly #quote: number;
  readonly #hasWordForName: boolean[];
  readonly #spans: Uint32Array;

  constructor(table: RawTable, delimiter: string, quoted: boolean) {
    this.#table = table;
    this.#delimiter = delimiter.charCodeAt(0);
    this.#quote = quoted ? QUOTE : -1;
    this.#hasWordForName = table.names.map((name) => table.headless || !/^\d/.test(name));
    this.#spans = new Uint32Array(2 * table.names.length * BATCH_ROWS);
  }

  /** Takes plain rows from `place` on. It leaves the last of a run, which the next line may continue. */
  take(block: Uint8Array, place: Place, beforeFirst: () => void): void {
    const stride = 2 * this.#hasWordForName.length;
    for (let rows = BATCH_ROWS; rows === BATCH_ROWS; ) {
      let next = place.at;
      for (rows = 0; rows < BATCH_ROWS && next < block.length; rows++) {
        const end = this.#cut(block, next, rows * stride);
        if (end < 0) break;
        place.at = next;
        next = end;
      }
      if (rows < 2) return;
      beforeFirst();
      this.#table.addSpans(block, this.#spans.subarray(0, (rows - 1) * stride), place.line + 1);
      place.line += rows - 1;
    }
  }

  /** Notes where each cell starts and ends. Returns where the next line starts, or −1 if this one is odd. */
  #cut(block: Uint8Array, from: number, firstSpan: number): number {
    const spans = this.#spans;
    const delimiter = this.#delimiter;
    const quote = this.#quote;
    const width = this.#hasWordForName.length;
    let hasDigit = false;
    let at = from;
    for (let cell = 0; cell < width; cell++) {
      const isQuoted = block[at] === quote;
      const closing = isQuoted ? quote : delimiter;
      if (isQuoted) at++;
      spans[firstSpan + 2 * cell] = at;
      let byte = block[at];
      hasDigit ||= byte >= ZERO && byte <= NINE && this.#hasWordForName[cell];
      while (byte !== closing) {
        if (byte <= QUOTE && (byte === quote || byte === LINE_FEED || byte === CARRIAGE_RETURN))
          break;
        byte = block[++at];
      }
      spans[firstSpan + 2 * cell + 1] = at;
      if (isQuoted) {
        if (byte !== quote) return -1;
        byte = block[++at];
      }
      if (cell < width - 1 && byte !== delimiter) return -1;
      at++;
    }
    if (block[at - 1] === CARRIAGE_RETURN && at < block.length) at++;
    return hasDigit && block[at - 1] === LINE_FEED ? at : -1;
  }
}
