import { type Groups, grouped } from "./bins";
import { gather, sortOrder } from "./order";

/** A positive float's first 16 bits rise with its value, in 16 steps to a doubling. */
export const MAGNITUDES = 2 ** 15;

/**
 * A column's values, sorted at first only by magnitude. Given how many chosen values have each
 * magnitude, the value at any rank is found among the members of one.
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

  /** `nth` gives the chosen item at a rank, from 0, among some items. */
  valueAt(rank: number, counts: Float64Array, nth: (rank: number, items: Uint32Array) => number) {
    let [magnitude, within] = [0, rank];
    while (within >= counts[magnitude]) within -= counts[magnitude++];
    const members = this.#ascending(magnitude);
    const [least, most] = [this.#values[members[0]], this.#values[members[members.length - 1]]];
    return least === most ? least : this.#values[nth(within, members)];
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

const made = new WeakMap<Float64Array, Magnitudes>();

export function magnitudesOf(values: Float64Array): Magnitudes {
  const magnitudes = made.get(values) ?? new Magnitudes(values);
  made.set(values, magnitudes);
  return magnitudes;
}
