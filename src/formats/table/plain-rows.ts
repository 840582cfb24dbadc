import { LINE_FEED, QUOTE } from "../ascii";
import { BATCH_ROWS, bounds, cutRows, isNamed, load } from "../kernel/kernel";
import type { Place } from "../lines";
import type { Spans } from "./raw-column";

const lines = new Float64Array(BATCH_ROWS);

/**
 * The fast path for ordinary rows of delimited text: the right number of cells, no quote inside a
 * cell, and a cell that starts with a digit, which rules out headers and lines of dashes.
 */
export class PlainRows {
  readonly #delimiter: number;
  /** −1 if the dialect has no quoting. */
  readonly #quote: number;
  /** Marks the columns whose names do not start with a digit. */
  readonly #isNamed: Uint8Array;

  /** Whether the row at this place in the bounds is best kept with the one above it. */
  followsOn = (_row: number) => false;

  constructor(names: string[], headless: boolean, delimiter: string, quoted: boolean) {
    this.#delimiter = delimiter.charCodeAt(0);
    this.#quote = quoted ? QUOTE : -1;
    this.#isNamed = Uint8Array.from(names, (name) => +(headless || !/^\d/.test(name)));
  }

  /**
   * Hands over the plain rows from `place` on, in batches, since a column's cells are alike and so
   * quicker to read together. It leaves the last of a run, which the next line may continue.
   */
  take(block: Uint8Array, place: Place, onBatch: (spans: Spans) => void): void {
    for (let cut = BATCH_ROWS; cut === BATCH_ROWS; ) {
      cut = this.#cut(block, place.at, BATCH_ROWS);
      if (cut < 2) return;
      const stride = 2 * this.#isNamed.length;
      let rows = cut - 1;
      while (cut === BATCH_ROWS && rows > BATCH_ROWS / 2 && this.followsOn(rows * stride)) rows--;
      place.at = bounds[rows * stride] - +(block[bounds[rows * stride] - 1] === this.#quote);
      for (let row = 0; row < rows; row++) lines[row] = ++place.line;
      onBatch({ stride, rows, lines });
    }
  }

  /** Where the first and the last plain row of some lines start, if those are two rows. */
  outermost(block: Uint8Array): { from: number; to: number } | undefined {
    const isPlain = (at: number) => this.#cut(block, at, 1) === 1 && !this.followsOn(0);
    let [from, to] = [0, block.length];
    while (from < to && !isPlain(from)) from = block.indexOf(LINE_FEED, from) + 1 || to;
    do to = to > 1 ? block.lastIndexOf(LINE_FEED, to - 2) + 1 : 0;
    while (to > from && !isPlain(to));
    return to > from ? { from, to } : undefined;
  }

  #cut(block: Uint8Array, from: number, most: number): number {
    if (!load(block)) return 0;
    isNamed.set(this.#isNamed);
    return cutRows(from, block.length, most, this.#isNamed.length, this.#delimiter, this.#quote);
  }
}
