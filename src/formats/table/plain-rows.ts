import { CARRIAGE_RETURN, LINE_FEED, type Place } from "../lines";
import type { RawTable } from "./raw-table";

const [QUOTE, ZERO, NINE] = [34, 48, 57];

/**
 * The quick way through delimited text, for the rows with nothing odd about them: the right number
 * of cells, no quote inside a cell, and a cell that starts with a digit, as no header or rule has.
 */
export class PlainRows {
  readonly #table: RawTable;
  readonly #delimiter: number;
  /** No byte, where quotes mean nothing. */
  readonly #quote: number;
  readonly #hasWordForName: boolean[];

  constructor(table: RawTable, delimiter: string, quoted: boolean) {
    this.#table = table;
    this.#delimiter = delimiter.charCodeAt(0);
    this.#quote = quoted ? QUOTE : -1;
    this.#hasWordForName = table.names.map((name) => table.headless || !/^\d/.test(name));
  }

  /** Takes plain rows from `place` on. It leaves the last of a run, which the next line may continue. */
  take(block: Uint8Array, place: Place, beforeFirst: () => void): void {
    let spans = new Uint32Array(2 * this.#hasWordForName.length);
    let next = new Uint32Array(spans.length);
    let end = this.#cut(block, place.at, spans);
    if (end > 0) beforeFirst();
    while (end > 0) {
      const nextEnd = this.#cut(block, end, next);
      if (nextEnd < 0) return;
      this.#table.addSpans(block, spans, ++place.line);
      place.at = end;
      end = nextEnd;
      const used = spans;
      spans = next;
      next = used;
    }
  }

  /** Notes where each cell starts and ends. Returns where the next line starts, or −1 if this one is odd. */
  #cut(block: Uint8Array, from: number, spans: Uint32Array): number {
    if (from >= block.length) return -1;
    const delimiter = this.#delimiter;
    const quote = this.#quote;
    let hasDigit = false;
    let at = from;
    for (let i = 0; i < spans.length; i += 2) {
      const isQuoted = block[at] === quote;
      const closing = isQuoted ? quote : delimiter;
      if (isQuoted) at++;
      spans[i] = at;
      let byte = block[at];
      hasDigit ||= byte >= ZERO && byte <= NINE && this.#hasWordForName[i >> 1];
      while (byte > CARRIAGE_RETURN ? byte !== closing && byte !== quote : goesOn(byte, closing)) {
        byte = block[++at];
      }
      spans[i + 1] = at;
      if (isQuoted) {
        if (byte !== quote) return -1;
        byte = block[++at];
      }
      if (i + 2 < spans.length && byte !== delimiter) return -1;
      at++;
    }
    if (block[at - 1] === CARRIAGE_RETURN && at < block.length) at++;
    return hasDigit && block[at - 1] === LINE_FEED ? at : -1;
  }
}

const goesOn = (control: number, closing: number) =>
  control !== closing && control !== LINE_FEED && control !== CARRIAGE_RETURN;
