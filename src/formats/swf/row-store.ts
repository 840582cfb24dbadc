import { allUnknown, isCoded, SWF_FIELDS, type SwfRows, UNKNOWN } from "./layout";

const NAMES = [...SWF_FIELDS, "line"] as const;
const BATCH_ROWS = 4096;
/** Marks a value that does not fit an Int32, and is kept in `overflow`. */
const OVERFLOW_MARK = -(2 ** 31);

/** From one field of a row to the next. Not a power of two, or the fields would share cache lines. */
export const FIELD_STRIDE = BATCH_ROWS + 8;

interface Batch {
  whole: Int32Array;
  /** By field. */
  overflow: (Float64Array | undefined)[];
}

/** Collects rows without knowing their number, and without arrays that keep doubling. */
export class RowStore {
  count = 0;
  /** The next row's small whole numbers are written here, from `offset` on, and then kept by `commit`. */
  whole = new Int32Array(FIELD_STRIDE * NAMES.length);
  offset = 0;
  readonly #batches: Batch[] = [{ whole: this.whole, overflow: [] }];

  /** Writes any number into the next row. */
  set(field: number, value: number): void {
    const isWhole = (value | 0) === value && value !== OVERFLOW_MARK;
    this.whole[this.offset + field * FIELD_STRIDE] = isWhole ? value : OVERFLOW_MARK;
    if (isWhole) return;
    const { overflow } = this.#batches[this.#batches.length - 1];
    overflow[field] ??= new Float64Array(BATCH_ROWS);
    overflow[field][this.offset] = value;
  }

  commit(line: number): void {
    this.set(SWF_FIELDS.length, line);
    this.count++;
    if (++this.offset < BATCH_ROWS) return;
    this.offset = 0;
    this.whole = new Int32Array(this.whole.length);
    this.#batches.push({ whole: this.whole, overflow: [] });
  }

  /** The fields that no row knows share one array. */
  finish(): SwfRows {
    const batches = this.#batches.splice(0);
    let unknown: Float64Array | undefined;
    const columns = NAMES.map((name, field) => {
      const pieces = batches.map(({ whole }, i) =>
        whole
          .subarray(field * FIELD_STRIDE)
          .subarray(0, Math.min(BATCH_ROWS, this.count - i * BATCH_ROWS)),
      );
      if (pieces.every(allUnknown)) {
        unknown ??= new Float64Array(this.count).fill(UNKNOWN);
        return [name, unknown];
      }
      // Allocation is the slowest part of reading, so codes use 32 bits where they fit.
      const isNarrow = isCoded(name) && batches.every(({ overflow }) => !overflow[field]);
      const values = new (isNarrow ? Int32Array : Float64Array)(this.count);
      for (const [i, piece] of pieces.entries())
        copy(piece, batches[i].overflow[field], values.subarray(i * BATCH_ROWS));
      return [name, values];
    });
    return Object.fromEntries(columns);
  }
}

function copy(
  whole: Int32Array,
  overflow: Float64Array | undefined,
  into: Float64Array | Int32Array,
): void {
  into.set(whole);
  if (!overflow) return;
  for (let row = 0; row < whole.length; row++)
    if (whole[row] === OVERFLOW_MARK) into[row] = overflow[row];
}
