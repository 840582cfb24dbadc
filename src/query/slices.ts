import { type Groups, grouped, tally } from "../math/bins";
import type { Mask } from "../math/mask";
import type { Codes } from "../math/numbers";
import { type Binning, type Cube, cubeInOnePass, cubeSliceBySlice } from "./cube";
import { magnitudesOf } from "./magnitudes";
import { RowSet, type Sum } from "./row-set";

/**
 * Items cut into slices, such as the bins of the chart being brushed. Each slice is counted once
 * for each other chart, as in Falcon, and any choice of slices is then answered by adding those
 * counts up.
 */
export class Slices {
  /** Each item's slice, or −1. */
  readonly sliceOf: Int32Array;
  readonly sizes: Float64Array;
  #members?: Groups;
  readonly #cubes = new WeakMap<Codes, Map<Float64Array | undefined, Cube>>();
  readonly #sums = new WeakMap<Float64Array, Sum[]>();

  constructor(sliceOf: Int32Array, count: number) {
    this.sliceOf = sliceOf;
    this.sizes = tally(sliceOf, count);
  }

  /** The same slices, restricted to the items in a mask. */
  within(mask: Mask): Slices {
    const sliceOf = this.sliceOf.slice();
    for (let i = 0; i < sliceOf.length; i++) sliceOf[i] |= mask[i] - 1;
    return new Slices(sliceOf, this.sizes.length);
  }

  choose(slices: number[]): RowSet {
    return new SliceRowSet(this, slices);
  }

  cube(bins: Codes, binCount: number, weights?: Float64Array): Cube {
    const cubes = this.#cubes.get(bins) ?? new Map();
    this.#cubes.set(bins, cubes);
    if (!cubes.has(weights)) cubes.set(weights, this.#makeCube({ bins, binCount, weights }));
    return cubes.get(weights);
  }

  sums(values: Float64Array): Sum[] {
    const sums = this.#sums.get(values) ?? sumsOf(this.sliceOf, this.sizes, values);
    this.#sums.set(values, sums);
    return sums;
  }

  #makeCube(binning: Binning): Cube {
    const { sliceOf, sizes } = this;
    if (sizes.length * binning.binCount <= sliceOf.length)
      return cubeInOnePass(sliceOf, sizes.length, binning);
    this.#members ??= grouped(sliceOf, sizes.length, sizes);
    return cubeSliceBySlice(this.#members, binning);
  }
}

function sumsOf(sliceOf: Int32Array, sizes: Float64Array, values: Float64Array): Sum[] {
  // Slice −1 is summed too, at index 0, which is faster than testing for it.
  const sums = new Float64Array(sizes.length + 1);
  const unknown = new Int32Array(sizes.length + 1);
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) unknown[sliceOf[i] + 1]++;
    else sums[sliceOf[i] + 1] += values[i];
  }
  return Array.from(sizes, (size, i) => ({ count: size - unknown[i + 1], sum: sums[i + 1] }));
}

class SliceRowSet extends RowSet {
  readonly count: number;
  readonly #slices: Slices;
  readonly #wanted: number[];
  /** Indexed by slice + 1. */
  readonly #isWanted: Uint8Array;
  #mask?: Mask;

  constructor(slices: Slices, wanted: number[]) {
    super();
    this.count = wanted.reduce((sum, slice) => sum + slices.sizes[slice], 0);
    this.#slices = slices;
    this.#wanted = wanted;
    this.#isWanted = new Uint8Array(slices.sizes.length + 1);
    for (const slice of wanted) this.#isWanted[slice + 1] = 1;
  }

  get mask() {
    if (this.#mask) return this.#mask;
    const [{ sliceOf }, isWanted] = [this.#slices, this.#isWanted];
    const mask = new Uint8Array(sliceOf.length);
    for (let i = 0; i < mask.length; i++) mask[i] = isWanted[sliceOf[i] + 1];
    this.#mask = mask;
    return mask;
  }

  first(count: number, order?: Uint32Array) {
    const [{ sliceOf }, isWanted] = [this.#slices, this.#isWanted];
    const found = new Uint32Array(Math.min(count, this.count));
    for (let i = 0, at = 0; at < found.length; i++) {
      const item = order ? order[i] : i;
      found[at] = item;
      at += isWanted[sliceOf[item] + 1];
    }
    return found;
  }

  sum(values: Float64Array) {
    const sums = this.#slices.sums(values);
    let [count, sum] = [0, 0];
    for (const slice of this.#wanted) {
      count += sums[slice].count;
      sum += sums[slice].sum;
    }
    return { count, sum: count ? sum : NaN };
  }

  quantiles(values: Float64Array, shares: number[]) {
    const last = this.sum(values).count - 1;
    return shares.map((share) => {
      if (last < 0) return NaN;
      const rank = Math.floor(last * share);
      const [value, next] = magnitudesOf(values).around(rank, this);
      return value + (next - value) * (last * share - rank);
    });
  }

  protected computeTally(binOf: Codes, binCount: number, weights?: Float64Array) {
    const { starts, bins, sums } = this.#slices.cube(binOf, binCount, weights);
    const total = new Float64Array(binCount);
    for (const slice of this.#wanted) {
      for (let i = starts[slice], end = starts[slice + 1]; i < end; i++) total[bins[i]] += sums[i];
    }
    return total;
  }
}
