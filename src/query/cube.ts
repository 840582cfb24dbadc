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
    }
  }
  return { inOrder, bySlice };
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

/** An aggregate of each slice, as in Falcon. A choice of slices then needs no pass over the rows. */
export class Cube {
  /** A slice's entries in `cells` and `amounts` begin at `starts[slice]`. Zeros are left out. */
  readonly starts: Uint32Array;
  cells = new Int32Array(0);
  amounts = new Float64Array(0);
  /** The last choice, with its totals and the number of entries in each. */
  readonly #last: { isWanted: Uint8Array; totals: Float64Array; entries: Int32Array };

  constructor(sliceOf: Codes, slices: number, aggregate: Aggregate) {
    const { size, add, cellOf } = aggregate;
    const { inOrder, bySlice } = batchesOf(sliceOf, slices);
    this.starts = new Uint32Array(slices + 1);
    const isDense = slices * size <= Math.min(MAX_DENSE, 4 * sliceOf.length);
    const table = emptyTotals(aggregate, isDense ? slices * size : size);
    const totalsOf = bySlice.map((_, slice) =>
      isDense ? table.subarray(slice * size, (slice + 1) * size) : table,
    );
    if (isDense) for (const { slice, rows } of inOrder) add(rows, totalsOf[slice]);
    for (const [slice, batches] of bySlice.entries()) {
      if (!isDense) for (const rows of batches) add(rows, table);
      this.#take(slice, totalsOf[slice], batches, cellOf);
    }
    const isWanted = new Uint8Array(slices + 1);
    this.#last = { isWanted, totals: new Float64Array(size), entries: new Int32Array(size) };
  }

  /** Moves a slice's totals into the cube, and leaves zeros. */
  #take(slice: number, totals: Totals, batches: Uint32Array[], cellOf?: Codes): void {
    let used = this.starts[slice];
    const rowCount = batches.reduce((count, { length }) => count + length, 0);
    const byRow = rowCount < totals.length ? cellOf : undefined;
    const most = rowCount === 0 ? 0 : byRow ? rowCount : totals.length;
    if (used + most > this.cells.length) {
      const { cells, amounts } = this;
      this.cells = new Int32Array(2 * (used + most));
      this.amounts = new Float64Array(this.cells.length);
      this.cells.set(cells.subarray(0, used));
      this.amounts.set(amounts.subarray(0, used));
    }
    const { cells, amounts } = this;
    const take = (cell: number) => {
      if (totals[cell] === 0) return;
      cells[used] = cell;
      amounts[used++] = totals[cell];
      totals[cell] = 0;
    };
    if (byRow) {
      for (const rows of batches)
        for (let i = 0; i < rows.length; i++) if (byRow[rows[i]] >= 0) take(byRow[rows[i]]);
    } else for (let cell = 0; cell < most; cell++) take(cell);
    this.starts[slice + 1] = used;
  }

  /** The totals of the wanted slices. A small move of a brush only amends those of the last one. */
  totals(isWanted: Uint8Array): Float64Array {
    const { starts, cells, amounts } = this;
    const { isWanted: was, totals, entries } = this.#last;
    let [afresh, amended] = [0, 0];
    for (let i = 1; i < starts.length; i++) {
      afresh += isWanted[i] * (starts[i] - starts[i - 1]);
      amended += (isWanted[i] ^ was[i]) * (starts[i] - starts[i - 1]);
    }
    if (afresh - amended < MIN_SAVED_ENTRIES)
      for (const each of [was, totals, entries]) each.fill(0);
    for (let i = 1; i < starts.length; i++) {
      const sign = isWanted[i] - was[i];
      if (sign === 0) continue;
      for (let entry = starts[i - 1], end = starts[i]; entry < end; entry++) {
        const cell = cells[entry];
        entries[cell] += sign;
        // Amounts that cancel would leave a rounding error in place of zero.
        totals[cell] = entries[cell] === 0 ? 0 : totals[cell] + sign * amounts[entry];
      }
    }
    was.set(isWanted);
    return totals.slice();
  }
}
