import { type Groups, grouped } from "../math/bins";
import { gather, sortOrder } from "../math/order";
import type { RowSet } from "./row-set";

/** A positive float's first 16 bits rise with its value, in 16 steps to a doubling. */
const MAGNITUDES = 2 ** 15;

/**
 * A column's values, bucketed by magnitude. Given the number of selected values in each bucket,
 * finding the value at any rank needs only one bucket to be sorted.
 */
class Magnitudes {
  /** Each item's magnitude, or −1 if its value is unknown. Negative values count as zero's. */
  readonly bins: Int32Array;
  readonly #values: Float64Array;
  readonly #groups: Groups;
  readonly #isSorted = new Uint8Array(MAGNITUDES);

  constructor(values: Float64Array) {
    const bins = new Int32Array(values.length);
    const bits = new DataView(new ArrayBuffer(8));
    for (let i = 0; i < values.length; i++) {
      bits.setFloat64(0, values[i]);
      bins[i] = Number.isNaN(values[i]) ? -1 : Math.max(0, bits.getInt16(0));
    }
    this.bins = bins;
    this.#values = values;
    this.#groups = grouped(bins, MAGNITUDES);
  }

  /** The selected values at a 0-based rank and the next one. At the last rank, both are the same. */
  around(rank: number, rowSet: RowSet): [number, number] {
    const counts = rowSet.tally(this.bins, MAGNITUDES);
    let [magnitude, within] = [0, rank];
    while (within >= counts[magnitude]) within -= counts[magnitude++];
    const hasBoth = within + 1 < counts[magnitude];
    const [value, next] = this.#valuesAt(magnitude, within, within + Number(hasBoth), rowSet);
    const further = hasBoth ? -1 : counts.findIndex((count, i) => i > magnitude && count > 0);
    return [value, further < 0 ? next : this.#valuesAt(further, 0, 0, rowSet)[0]];
  }

  #valuesAt(magnitude: number, rank: number, later: number, rowSet: RowSet): number[] {
    const members = this.#ascending(magnitude);
    const [least, most] = [this.#values[members[0]], this.#values[members[members.length - 1]]];
    if (least === most) return [least, least];
    const items = rowSet.first(later + 1, members);
    return [this.#values[items[rank]], this.#values[items[later]]];
  }

  #ascending(magnitude: number): Uint32Array {
    const { items, starts } = this.#groups;
    const members = items.subarray(starts[magnitude], starts[magnitude + 1]);
    if (!this.#isSorted[magnitude])
      members.set(gather(members, sortOrder(gather(this.#values, members))));
    this.#isSorted[magnitude] = 1;
    return members;
  }
}

const cache = new WeakMap<Float64Array, Magnitudes>();

export function magnitudesOf(values: Float64Array): Magnitudes {
  const magnitudes = cache.get(values) ?? new Magnitudes(values);
  cache.set(values, magnitudes);
  return magnitudes;
}
