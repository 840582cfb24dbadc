import { cached } from "../math/cache";
import type { Mask } from "../math/mask";
import { BLOCK, type Codes, type Numbers } from "../math/numbers";
import { gather } from "../math/order";

/**
 * Some rows of a table: those in the wanted slices. A brush wants some bins of its chart, and a
 * legend one of its categories. Any other set is a mask, whose ones are wanted.
 */
export class RowSet {
  /** Each row's slice, or −1. */
  readonly sliceOf: Codes;
  /** Indexed by slice + 1. */
  readonly isWanted: Uint8Array;
  /** Other choices of the same slices are likely to follow, so totals are kept for each slice. */
  readonly isSliced: boolean;
  #extent?: Extent;

  constructor(sliceOf: Codes, isWanted: Uint8Array, isSliced: boolean) {
    this.sliceOf = sliceOf;
    this.isWanted = isWanted;
    this.isSliced = isSliced;
  }

  get count(): number {
    return this.extent.count;
  }

  /** How many rows it has, and the first and the last. */
  get extent(): Extent {
    this.#extent ??= extentOf(this);
    return this.#extent;
  }

  has(row: number): boolean {
    return this.isWanted[this.sliceOf[row] + 1] === 1;
  }

  /** The set's first rows, in row order or among the given ones in their order. */
  first(most: number, order?: Uint32Array): Uint32Array {
    const { sliceOf, isWanted } = this;
    const { length } = order ?? sliceOf;
    const found = new Uint32Array(Math.min(most, length, this.count));
    let at = 0;
    for (let i = order ? 0 : this.extent.first; i < length && at < found.length; i++) {
      const row = order ? order[i] : i;
      found[at] = row;
      at += isWanted[sliceOf[row] + 1];
    }
    return found.subarray(0, at);
  }
}

interface Extent {
  count: number;
  first: number;
  last: number;
}

/** By slice + 1, as `isWanted` is. */
const sliceExtents = cached((sliceOf: Codes, length: number) => {
  const [counts, firsts, lasts] = [
    new Int32Array(length),
    new Int32Array(length),
    new Int32Array(length),
  ];
  for (let row = 0; row < sliceOf.length; row++) {
    const at = sliceOf[row] + 1;
    if (counts[at]++ === 0) firsts[at] = row;
    lasts[at] = row;
  }
  return { counts, firsts, lasts };
});

function extentOf({ sliceOf, isWanted }: RowSet): Extent {
  const { counts, firsts, lasts } = sliceExtents(sliceOf, isWanted.length);
  let [count, first, last] = [0, sliceOf.length, -1];
  for (let at = 0; at < counts.length; at++) {
    if (!isWanted[at] || counts[at] === 0) continue;
    count += counts[at];
    first = Math.min(first, firsts[at]);
    last = Math.max(last, lasts[at]);
  }
  return { count, first, last };
}

const maskOf = cached(({ sliceOf, isWanted }: RowSet): Mask => {
  const mask = new Uint8Array(sliceOf.length);
  for (let row = 0; row < mask.length; row++) mask[row] = isWanted[sliceOf[row] + 1];
  return mask;
});

export function inSlices(sliceOf: Codes, slices: number, wanted: number[]): RowSet {
  const isWanted = new Uint8Array(slices + 1);
  for (const slice of wanted) isWanted[slice + 1] = 1;
  return new RowSet(sliceOf, isWanted, true);
}

/** As `inSlices`, for a choice that lasts, such as some classes. */
export const inClasses = cached(inSlices);

const ofMask = cached(
  ({ buffer, byteOffset, length }: Mask) =>
    new RowSet(new Int8Array(buffer, byteOffset, length), Uint8Array.of(0, 0, 1), false),
);

// In what follows, an absent set has every row. Equal arguments give the same object, so that its
// aggregates are found again.

export function rowSetOf(mask: Mask): RowSet;
export function rowSetOf(mask: Mask | undefined): RowSet | undefined;
export function rowSetOf(mask: Mask | undefined): RowSet | undefined {
  return mask && ofMask(mask);
}

const derived = cached(
  (rows: RowSet, sliceOf: Codes, isSliced: boolean) => new RowSet(sliceOf, rows.isWanted, isSliced),
);

const restricted = cached((sliceOf: Codes, others: RowSet) => {
  const kept = sliceOf.slice();
  const { sliceOf: theirs, isWanted } = others;
  for (let row = 0; row < kept.length; row++) kept[row] |= isWanted[theirs[row] + 1] - 1;
  return kept;
});

/** The rows that are in both. If either changes with a brush, it should be the first. */
export function within(rows: RowSet, others: RowSet | undefined): RowSet;
export function within(rows: RowSet | undefined, others: RowSet): RowSet;
export function within(rows: RowSet | undefined, others: RowSet | undefined): RowSet | undefined;
export function within(rows: RowSet | undefined, others: RowSet | undefined): RowSet | undefined {
  if (!rows || !others) return rows ?? others;
  // A row is taken out by giving it no slice, and a complement wants those rows.
  const kept = rows.isWanted[0] ? rowSetOf(maskOf(rows)) : rows;
  return derived(kept, restricted(kept.sliceOf, others), kept.isSliced);
}

export const complementOf = cached(
  ({ sliceOf, isWanted, isSliced }: RowSet) =>
    new RowSet(
      sliceOf,
      isWanted.map((each) => 1 - each),
      isSliced,
    ),
);

/** A column for a table whose rows are those in `at`. */
export const gathered = cached(gather<Numbers>) as typeof gather;

/** The same set, for a table whose rows are those in `at`. */
export const amongRows = (rows: RowSet | undefined, at: Uint32Array) =>
  rows && derived(rows, gathered(rows.sliceOf, at), rows.isSliced);

/** Those of some rows that are in a set, in their order. */
export const rowsAmong = cached(
  (rows: RowSet | undefined, order: Uint32Array) => rows?.first(Infinity, order) ?? order,
);

/** The same rows, for work that is not done at each move of a brush, and so needs no index. */
export const unsliced = <Rows extends RowSet | undefined>(rows: Rows) =>
  (rows?.isSliced ? derived(rows, rows.sliceOf, false) : rows) as Rows;

/**
 * Visits a set's rows in order, some thousands at a time, in an array that is then used again. It
 * stops once `visit` returns true.
 */
export function eachBlock(
  rows: RowSet | undefined,
  length: number,
  visit: (block: Uint32Array) => unknown,
): void {
  const { first, last } = rows?.extent ?? { first: 0, last: length - 1 };
  const hasGaps = rows && rows.count <= last - first;
  const block = new Uint32Array(Math.min(BLOCK, length));
  for (let from = first; from <= last; from += BLOCK) {
    const to = Math.min(from + BLOCK, last + 1);
    const count = hasGaps ? fillWanted(block, from, to, rows) : fillAll(block, from, to);
    if (count > 0 && visit(block.subarray(0, count))) return;
  }
}

function fillAll(block: Uint32Array, from: number, to: number): number {
  for (let row = from; row < to; row++) block[row - from] = row;
  return to - from;
}

function fillWanted(block: Uint32Array, from: number, to: number, rows: RowSet): number {
  const { sliceOf, isWanted } = rows;
  let count = 0;
  for (let row = from; row < to; row++) {
    block[count] = row;
    count += isWanted[sliceOf[row] + 1];
  }
  return count;
}

/** A set's first and last row, or none. With `values`, they are the ends of its known values. */
export function endsOf(rows: RowSet | undefined, length: number, values?: Numbers): number[] {
  const isIn = (row: number) => (!rows || rows.has(row)) && !(values && Number.isNaN(values[row]));
  let { first, last } = rows?.extent ?? { first: 0, last: length - 1 };
  while (first <= last && !isIn(first)) first++;
  while (first <= last && !isIn(last)) last--;
  return first <= last ? [first, last] : [];
}
