import { cached } from "../math/cache";
import { BLOCK, type Codes } from "../math/numbers";

type Totals = Float64Array | Int32Array;

export const emptyTotals = ({ isCount }: Aggregate, size: number): Totals =>
  isCount ? new Int32Array(size) : new Float64Array(size);

/** Totals to which each row adds on its own, so that those of any slices can be added up. */
export interface Aggregate {
  /** How many rows there are, and how many totals. */
  length: number;
  size: number;
  add(rows: Uint32Array, totals: Totals): void;
  /** The totals are counts, which are quicker to add to as integers. */
  isCount?: boolean;
  /** If each row adds to only one total, which that is, or −1. */
  cellOf?: Codes;
}

/** Up to this many totals in all, every slice's are held at once while the rows are added. */
const MAX_DENSE = 2 ** 21;
const MAX_SCANNED = 2 ** 26;
const MAX_PARTS = 128;
const ROWS_A_BATCH = 128;
/** Amending rounds a little differently from adding afresh, so it must save this much work. */
const MIN_SAVED_ENTRIES = 10_000;

export const fitsACube = ({ size, cellOf }: Aggregate, slices: number) =>
  cellOf !== undefined || size * slices <= MAX_SCANNED;

/**
 * The rows in batches, each of one slice. They are listed stretch by stretch of the table, because
 * a pass slice by slice would miss the processor's cache at every row.
 */
const batchesOf = cached((sliceOf: Codes, slices: number) => {
  const stretch = Math.max(4 * BLOCK, ROWS_A_BATCH * slices);
  // Pages that are never written to take no memory.
  const rows = new Uint32Array(sliceOf.length);
  const inOrder: { slice: number; rows: Uint32Array }[] = [];
  const bySlice = Array.from({ length: slices }, (): Uint32Array[] => []);
  const counts = new Uint32Array(slices);
  for (let from = 0, used = 0; from < sliceOf.length; from += stretch) {
    const ends = sortBySlice(
      sliceOf,
      from,
      Math.min(from + stretch, sliceOf.length),
      slices,
      rows,
      used,
    );
    for (let slice = 0; slice < slices; used = ends[slice++]) {
      if (ends[slice] === used) continue;
      const batch = rows.subarray(used, ends[slice]);
      inOrder.push({ slice, rows: batch });
      bySlice[slice].push(batch);
      counts[slice] += batch.length;
    }
  }
  return { inOrder, bySlice, counts };
});

/** Writes the rows of a stretch from `at` on, and gives where each slice's end. */
function sortBySlice(
  sliceOf: Codes,
  from: number,
  to: number,
  slices: number,
  rows: Uint32Array,
  at: number,
) {
  const next = new Uint32Array(slices + 1);
  for (let row = from; row < to; row++) next[sliceOf[row] + 1]++;
  next[0] = at;
  for (let slice = 1; slice < slices; slice++) next[slice] += next[slice - 1];
  for (let row = from; row < to; row++) {
    const slice = sliceOf[row];
    if (slice >= 0) rows[next[slice]++] = row;
  }
  return next;
}

/** The totals of some consecutive slices, without the zeros. The i-th's begin at `starts[i]`. */
class SliceTotals {
  readonly starts: Uint32Array;
  cells = new Int32Array(0);
  amounts = new Float64Array(0);

  constructor(slices: number) {
    this.starts = new Uint32Array(slices + 1);
  }

  /** Moves the next slice's totals in, and leaves zeros. */
  take(slice: number, totals: Totals, batches: Uint32Array[], cellOf?: Codes): void {
    let used = this.starts[slice];
    const rowCount = batches.reduce((count, { length }) => count + length, 0);
    const byRow = rowCount < totals.length ? cellOf : undefined;
    const most = rowCount === 0 ? 0 : byRow ? rowCount : totals.length;
    if (used + most > this.cells.length) {
      const { cells, amounts } = this;
      this.cells = new Int32Array(2 * used + most);
      this.amounts = new Float64Array(this.cells.length);
      this.cells.set(cells.subarray(0, used));
      this.amounts.set(amounts.subarray(0, used));
    }
    if (byRow) for (const rows of batches) used = this.#takeRows(totals, rows, byRow, used);
    else if (most > 0) used = this.#takeAll(totals, used);
    this.starts[slice + 1] = used;
  }

  // Both write every cell and keep those with an amount, since a test would often be mispredicted.

  #takeRows(totals: Totals, rows: Uint32Array, cellOf: Codes, from: number): number {
    const { cells, amounts } = this;
    let used = from;
    for (let i = 0; i < rows.length; i++) {
      const cell = cellOf[rows[i]];
      if (cell < 0) continue;
      cells[used] = cell;
      amounts[used] = totals[cell];
      used += +(totals[cell] !== 0);
      totals[cell] = 0;
    }
    return used;
  }

  #takeAll(totals: Totals, from: number): number {
    const { cells, amounts } = this;
    let used = from;
    for (let cell = 0; cell < totals.length; cell++) {
      const amount = totals[cell];
      cells[used] = cell;
      amounts[used] = amount;
      used += +(amount !== 0);
    }
    totals.fill(0);
    return used;
  }
}

/** In one pass over the rows. */
const totalsOfAll = cached((sliceOf: Codes, slices: number, aggregate: Aggregate) => {
  const { size, add, cellOf } = aggregate;
  const { inOrder, bySlice } = batchesOf(sliceOf, slices);
  const table = emptyTotals(aggregate, slices * size);
  const totalsOf = bySlice.map((_, slice) => table.subarray(slice * size, (slice + 1) * size));
  for (const { slice, rows } of inOrder) add(rows, totalsOf[slice]);
  const taken = new SliceTotals(slices);
  for (const [slice, batches] of bySlice.entries())
    taken.take(slice, totalsOf[slice], batches, cellOf);
  return taken;
});

/** Slice by slice, from the `first` on. */
const totalsOfPart = cached(
  (sliceOf: Codes, slices: number, aggregate: Aggregate, first: number, count: number) => {
    const part = batchesOf(sliceOf, slices).bySlice.slice(first, first + count);
    const [totals, taken] = [emptyTotals(aggregate, aggregate.size), new SliceTotals(count)];
    for (const [slice, batches] of part.entries()) {
      for (const rows of batches) aggregate.add(rows, totals);
      taken.take(slice, totals, batches, aggregate.cellOf);
    }
    return taken;
  },
);

/**
 * An aggregate of each slice, as in Falcon. A choice of slices then needs no pass over the rows. A
 * large cube is made in parts, each when it is first wanted.
 */
export class Cube {
  readonly #given: [sliceOf: Codes, slices: number, aggregate: Aggregate];
  /** The last choice, with its totals and the number of entries in each. */
  readonly #last: { isWanted: Uint8Array; totals: Float64Array; entries: Int32Array };

  constructor(sliceOf: Codes, slices: number, aggregate: Aggregate) {
    const { size } = aggregate;
    this.#given = [sliceOf, slices, aggregate];
    const isWanted = new Uint8Array(slices + 1);
    this.#last = { isWanted, totals: new Float64Array(size), entries: new Int32Array(size) };
  }

  /** The totals of the wanted slices. A small move of a brush only amends those of the last one. */
  totals(isWanted: Uint8Array): Float64Array {
    const [sliceOf, slices, aggregate] = this.#given;
    const { isWanted: was, totals, entries } = this.#last;
    const { counts } = batchesOf(sliceOf, slices);
    let saved = 0;
    for (let slice = 0; slice < slices; slice++)
      saved +=
        was[slice + 1] * (2 * isWanted[slice + 1] - 1) * Math.min(counts[slice], aggregate.size);
    if (saved < MIN_SAVED_ENTRIES) for (const each of [was, totals, entries]) each.fill(0);

    const isDense = slices * aggregate.size <= Math.min(MAX_DENSE, 4 * sliceOf.length);
    const inAPart = isDense ? slices : Math.ceil(slices / MAX_PARTS);
    let part: { first: number; taken: SliceTotals } | undefined;
    for (let slice = 0; slice < slices; slice++) {
      const sign = isWanted[slice + 1] - was[slice + 1];
      if (sign === 0 || counts[slice] === 0) continue;
      const first = slice - (slice % inAPart);
      if (part?.first !== first) {
        const taken = isDense
          ? totalsOfAll(...this.#given)
          : totalsOfPart(...this.#given, first, inAPart);
        part = { first, taken };
      }
      this.#amend(part.taken, slice - first, sign);
      // Slice by slice, since the work may be broken off at the next part.
      was[slice + 1] += sign;
    }
    return totals.slice();
  }

  #amend({ starts, cells, amounts }: SliceTotals, slice: number, sign: number): void {
    const { totals, entries } = this.#last;
    for (let entry = starts[slice], end = starts[slice + 1]; entry < end; entry++) {
      const cell = cells[entry];
      entries[cell] += sign;
      // Amounts that cancel would leave a rounding error in place of zero.
      totals[cell] = entries[cell] === 0 ? 0 : totals[cell] + sign * amounts[entry];
    }
  }
}
