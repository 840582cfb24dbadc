import { type Block, NumberStore, shifted, valuesOf } from "../number-store";
import { SWF_FIELDS, type SwfRows, UNKNOWN } from "./layout";

const NAMES = [...SWF_FIELDS, "line"] as const;
const BATCH_ROWS = 4096;
/** Marks a value that does not fit an Int32, and is kept in `overflow`. */
const OVERFLOW_MARK = -(2 ** 31);

/** From one field of a row to the next. Not a power of two, or the fields would share cache lines. */
export const FIELD_STRIDE = BATCH_ROWS + 8;

/** Collects rows in a batch, from which each field goes to a store of its own. */
export class RowStore {
  count = 0;
  /** The next row's small whole numbers are written here, from `offset` on, and then kept by `commit`. */
  readonly whole = new Int32Array(FIELD_STRIDE * NAMES.length);
  offset = 0;
  /** By field. */
  #overflow: (Float64Array | undefined)[] = [];
  readonly #stores = NAMES.map(() => new NumberStore());

  /** Writes any number into the next row. */
  set(field: number, value: number): void {
    const isWhole = (value | 0) === value && value !== OVERFLOW_MARK;
    this.whole[this.offset + field * FIELD_STRIDE] = isWhole ? value : OVERFLOW_MARK;
    if (isWhole) return;
    this.#overflow[field] ??= new Float64Array(BATCH_ROWS);
    this.#overflow[field][this.offset] = value;
  }

  commit(line: number): void {
    this.set(SWF_FIELDS.length, line);
    this.count++;
    if (++this.offset === BATCH_ROWS) this.#storeBatch();
  }

  /** A block for each field, and one of lines. It leaves the store empty. */
  pack(): Block[] {
    this.#storeBatch();
    this.count = 0;
    return this.#stores.map((store) => store.take());
  }

  /** Adds later rows, whose lines count from a given one. */
  append(blocks: Block[], linesBefore: number): void {
    this.#storeBatch();
    for (const [field, block] of blocks.entries())
      this.#stores[field].append(NAMES[field] === "line" ? shifted(block, linesBefore) : block);
    this.count += blocks[0].length;
  }

  /** Like `pack`. The fields that no row knows share one array. */
  take(): SwfRows {
    let unknown: SwfRows["id"] | undefined;
    const columns = this.pack().map((block, field) => {
      if (block.values !== UNKNOWN) return [NAMES[field], valuesOf(block)];
      unknown ??= valuesOf(block);
      return [NAMES[field], unknown];
    });
    return Object.fromEntries(columns);
  }

  #storeBatch(): void {
    for (const [field, store] of this.#stores.entries()) {
      const whole = this.whole.subarray(field * FIELD_STRIDE, field * FIELD_STRIDE + this.offset);
      const overflow = this.#overflow[field]?.subarray(0, this.offset);
      for (let row = 0; overflow && row < whole.length; row++)
        if (whole[row] !== OVERFLOW_MARK) overflow[row] = whole[row];
      store.pushAll(overflow ?? whole);
    }
    this.offset = 0;
    this.#overflow = [];
  }
}
