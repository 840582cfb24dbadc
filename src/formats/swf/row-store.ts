import { SWF_FIELDS, type SwfRows, UNKNOWN } from "./layout";

const NAMES = [...SWF_FIELDS, "line"] as const;
const BATCH_ROWS = 4096;

/** From one field of a row to the next. Not a power of two, or the fields would share cache lines. */
export const FIELD_STRIDE = BATCH_ROWS + 8;

/** Collects rows without knowing their number, and without arrays that keep doubling. */
export class RowStore {
  count = 0;
  /** The next row is written here, from `offset` on, and then kept by `commit`. */
  readonly batch = new Float64Array(FIELD_STRIDE * NAMES.length);
  offset = 0;
  /** For each field, its batches; one in which nothing is known costs no memory. */
  readonly #stored: (Int32Array | Float64Array | null)[][] = NAMES.map(() => []);

  commit(line: number): void {
    this.batch[this.offset + SWF_FIELDS.length * FIELD_STRIDE] = line;
    this.count++;
    if (++this.offset === BATCH_ROWS) this.#flush();
  }

  /** The fields that no row knows share one array. */
  finish(): SwfRows {
    this.#flush();
    const unknown = new Float64Array(this.count).fill(UNKNOWN);
    const columns = NAMES.map((name, field) => {
      const batches = this.#stored[field].splice(0);
      if (batches.every((batch) => batch === null)) return [name, unknown];
      const values = new Float64Array(this.count);
      for (const [i, batch] of batches.entries()) {
        if (batch) values.set(batch, i * BATCH_ROWS);
        else values.fill(UNKNOWN, i * BATCH_ROWS, (i + 1) * BATCH_ROWS);
      }
      return [name, values];
    });
    return Object.fromEntries(columns);
  }

  #flush(): void {
    for (const [field, batches] of this.#stored.entries()) {
      const first = field * FIELD_STRIDE;
      batches.push(compact(this.batch.subarray(first, first + this.offset)));
    }
    this.offset = 0;
  }
}

function compact(values: Float64Array): Int32Array | Float64Array | null {
  let row = 0;
  while (row < values.length && values[row] === UNKNOWN) row++;
  if (row === values.length) return null;
  while (row < values.length && (values[row] | 0) === values[row]) row++;
  return row === values.length ? new Int32Array(values) : values.slice();
}
