import { type Numbers, type NumbersKind, narrowed, narrowestKind } from "../math/numbers";
import { countAtMost } from "../math/order";

const BLOCK_ROWS = 2048;
/** Fewer values would take more room as a block than one by one. */
const MIN_BLOCK_ROWS = 32;

/** Consecutive values, as one number if they are all the same. */
export interface Block {
  values: number | Numbers;
  length: number;
}

type Writable = Numbers &
  Pick<Float64Array, "set"> & { fill(value: number, from: number, to: number): unknown };

/** Collects numbers without knowing how many will come, each block in the least room that holds it. */
export class NumberStore {
  readonly #blocks: Block[] = [];
  readonly #starts: number[] = [];
  #stored = 0;
  /** Those that came one by one since the last block. */
  #open: number[] = [];

  readonly #usage: { bytes: number };

  /** Its blocks add to the `usage` twice: as they are, and for the column that is made of them. */
  constructor(usage = { bytes: 0 }) {
    this.#usage = usage;
  }

  get length(): number {
    return this.#stored + this.#open.length;
  }

  push(value: number): void {
    if (this.#open.push(value) === BLOCK_ROWS) this.#close();
  }

  /** Keeps a copy of the values. */
  pushAll(values: Numbers): void {
    if (values.length > 0) this.append(blockOf(values));
  }

  append(block: Block): void {
    if (block.length < MIN_BLOCK_ROWS) for (const value of valuesOf(block)) this.push(value);
    else {
      this.#close();
      this.#add(block);
    }
  }

  #add(block: Block): void {
    this.#starts.push(this.#stored);
    this.#blocks.push(block);
    this.#stored += block.length;
    if (typeof block.values !== "number") this.#usage.bytes += 2 * block.values.byteLength;
  }

  at(index: number): number {
    if (index >= this.#stored) return this.#open[index - this.#stored];
    const place = countAtMost(this.#starts, index) - 1;
    const { values } = this.#blocks[place];
    return typeof values === "number" ? values : values[index - this.#starts[place]];
  }

  /** Copies them to the start of an array. */
  into<Values extends Writable>(all: Values): Values {
    this.#close();
    for (const [i, { values, length }] of this.#blocks.entries()) {
      const start = this.#starts[i];
      if (typeof values === "number") all.fill(values, start, start + length);
      else all.set(values, start);
    }
    return all;
  }

  /** All of them as one block. It leaves the store empty. */
  take(): Block {
    this.#close();
    const { length } = this;
    const first = this.#blocks[0]?.values ?? 0;
    const isOne = this.#blocks.every(({ values }) => Object.is(values, first));
    const kinds = this.#blocks.map(kindOf);
    const values = isOne ? first : this.into(new (kindForAll(kinds))(length));
    if (!isOne) this.free();
    this.#blocks.length = this.#starts.length = this.#stored = 0;
    return { values, length };
  }

  /** It cannot be read after this. */
  free(): void {
    for (const { values } of this.#blocks) if (typeof values !== "number") free(values);
  }

  #close(): void {
    if (this.#open.length === 0) return;
    const values = new Float64Array(this.#open);
    this.#open = [];
    this.#add(blockOf(values));
  }
}

const kindOf = ({ values }: Pick<Block, "values">) =>
  typeof values === "number"
    ? narrowestKind(Float64Array.of(values))
    : (values.constructor as NumbersKind);

/** The narrowest kind of array that holds whatever these hold. */
function kindForAll(kinds: NumbersKind[]): NumbersKind {
  const holdsAll = (Kind: unknown) => kinds.every((each) => each === Kind || each === Uint16Array);
  return [Uint16Array, Int32Array, Float32Array].find(holdsAll) ?? Float64Array;
}

/**
 * A new column, worked out from others a block at a time, so that none is ever held at full width.
 * `work` is given a block of each, and changes the first.
 */
export function workedOut(columns: Numbers[], work: (...blocks: Float64Array[]) => void): Numbers {
  const [{ length }] = columns;
  const buffers = columns.map(() => new Float64Array(Math.min(length, BLOCK_ROWS)));
  let result: Writable = new Uint16Array(0);
  for (let from = 0; from < length; from += BLOCK_ROWS) {
    const blocks = buffers.map((buffer, i) => {
      buffer.set(columns[i].subarray(from, from + BLOCK_ROWS));
      return buffer.subarray(0, length - from);
    });
    work(...blocks);
    const [values, Held] = [blocks[0], kindOf({ values: result })];
    const Kind = Held === Float64Array ? Held : kindForAll([Held, narrowestKind(values)]);
    if (from === 0 || Held !== Kind) {
      const earlier: Numbers = result.subarray(0, from);
      result = new Kind(length);
      result.set(earlier);
    }
    result.set(values, from);
  }
  return result;
}

function blockOf(values: Numbers): Block {
  const { length, 0: first } = values;
  let row = 1;
  while (row < length && values[row] === first) row++;
  if (row === length) return { values: first, length };
  const narrow = narrowed(values);
  return { values: narrow === values ? copyOf(values) : narrow, length };
}

const copyOf = (values: Numbers) => (values as Float64Array).slice();

/** A block's values, one for each row. */
export function valuesOf({ values, length }: Block): Numbers {
  if (typeof values !== "number") return values;
  return new (kindOf({ values }))(length).fill(values);
}

/** Ascending numbers of lines or rows, counted from an earlier one. */
export function shifted(block: Block, by: number): Block {
  const old = valuesOf(block);
  const isSmall = (old.at(-1) ?? 0) + by < 2 ** 31;
  const values = isSmall ? new Int32Array(old) : new Float64Array(old);
  for (let row = 0; row < values.length; row++) values[row] += by;
  return { values, length: block.length };
}

/**
 * Empties an array at once. Left to the collector, many would pile up first. Node 20 cannot, and
 * Chromium then keeps for longer an array that came from a stream or was transferred.
 */
export function free({ buffer }: Numbers): void {
  (buffer as { transfer?(length: number): void }).transfer?.(0);
}
