import { SWF_FIELDS, type SwfRows, UNKNOWN } from "./layout";

const NAMES = [...SWF_FIELDS, "line"] as const;
const BATCH_ROWS = 4096;

export const ROW_WIDTH = NAMES.length;

/** Collects rows without knowing their number, and without arrays that keep doubling. */
export class RowStore {
  count = 0;
  /** The next row is written here, at `offset`, and then kept by `commit`. */
  readonly batch = new Float64Array(BATCH_ROWS * ROW_WIDTH);
  offset = 0;
  /** For each field, its batches; one in which nothing is known costs no memory. */
  readonly #stored: (Int32Array | Float64Array | null)[][] = NAMES.map(() => []);
  readonly #scratch = new Float64Array(BATCH_ROWS);

  commit(line: number): void {
    this.batch[this.offset + ROW_WIDTH - 1] = line;
    this.offset += ROW_WIDTH;
    this.count++;
    if (this.offset === this.batch.length) this.#flush();
  }

  finish(): SwfRows {
    this.#flush();
    const unknown = new Float64Array(this.count).fill(UNKNOWN);
    const columns = NAMES.map((name, field) => {
      const batches = this.#stored[field].splice(0);
      if (batches.every((batch) => batch === null)) return [name, unknown];
      const values = unknown.slice();
      batches.forEach((batch, i) => {
        if (batch) values.set(batch, i * BATCH_ROWS);
      });
      return [name, values];
    });
    return Object.fromEntries(columns);
  }

  #flush(): void {
    const { batch } = this;
    const values = this.#scratch.subarray(0, this.offset / ROW_WIDTH);
    for (let field = 0; field < ROW_WIDTH; field++) {
      let known = false;
      let whole = true;
      for (let row = 0; row < values.length; row++) {
        const value = batch[row * ROW_WIDTH + field];
        values[row] = value;
        if (value !== UNKNOWN) known = true;
        if ((value | 0) !== value) whole = false;
      }
      this.#stored[field].push(!known ? null : whole ? new Int32Array(values) : values.slice());
    }
    this.offset = 0;
  }
}
