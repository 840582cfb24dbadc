import { type Groups, grouped, tally } from "./bins";
import { Chosen, type Sum } from "./chosen";
import { MAGNITUDES, magnitudesOf } from "./magnitudes";
import type { Mask } from "./mask";

/** For each slice, from its start on, the bins that its items are in and their sum in each. */
interface Cube {
  starts: Uint32Array;
  bins: Int32Array;
  sums: Float64Array;
}

/**
 * Items cut into slices, such as the bins of the chart being brushed. Each slice is counted once
 * for each other chart, as in Falcon (Moritz, Howe and Heer, 2019), and any choice of slices is
 * then answered by adding those counts up.
 */
export class Slices {
  /** Each item's slice, or −1. */
  readonly sliceOf: Int32Array;
  readonly sizes: Float64Array;
  #members?: Groups;
  readonly #cubes = new WeakMap<Int32Array, Map<Float64Array | undefined, Cube>>();
  readonly #sums = new WeakMap<Float64Array, Sum[]>();

  constructor(sliceOf: Int32Array, count: number) {
    this.sliceOf = sliceOf;
    this.sizes = tally(sliceOf, count);
  }

  /** The same slices of fewer items. */
  within(mask: Mask): Slices {
    const sliceOf = this.sliceOf.slice();
    for (let i = 0; i < sliceOf.length; i++) sliceOf[i] |= mask[i] - 1;
    return new Slices(sliceOf, this.sizes.length);
  }

  choose(slices: number[]): Chosen {
    return new Sliced(this, slices);
  }

  cube(bins: Int32Array, binCount: number, weights?: Float64Array): Cube {
    const cubes = this.#cubes.get(bins) ?? new Map();
    this.#cubes.set(bins, cubes);
    if (!cubes.has(weights)) cubes.set(weights, cubeOf(this.#groups, bins, binCount, weights));
    return cubes.get(weights);
  }

  sums(values: Float64Array): Sum[] {
    const sums = this.#sums.get(values) ?? sumsOf(this.sliceOf, this.sizes, values);
    this.#sums.set(values, sums);
    return sums;
  }

  get #groups(): Groups {
    this.#members ??= grouped(this.sliceOf, this.sizes.length, this.sizes);
    return this.#members;
  }
}

function sumsOf(sliceOf: Int32Array, sizes: Float64Array, values: Float64Array): Sum[] {
  const [sums, unknown] = [0, 1].map(() => new Float64Array(sizes.length));
  for (let i = 0; i < values.length; i++) {
    if (sliceOf[i] < 0) continue;
    if (Number.isNaN(values[i])) unknown[sliceOf[i]]++;
    else sums[sliceOf[i]] += values[i];
  }
  return Array.from(sizes, (size, slice) => ({ count: size - unknown[slice], sum: sums[slice] }));
}

function cubeOf(
  { items, starts }: Groups,
  bins: Int32Array,
  binCount: number,
  weights?: Float64Array,
): Cube {
  // Room that is never written to takes no memory.
  const room = Math.min(items.length, (starts.length - 1) * binCount);
  const cube = {
    starts: new Uint32Array(starts.length),
    bins: new Int32Array(room),
    sums: new Float64Array(room),
  };
  // Bin −1 is summed too, in the first place, which is quicker than testing for it.
  const open = new Float64Array(binCount + 1);
  let used = 0;
  for (let slice = 0; slice < starts.length - 1; slice++) {
    const [from, to] = [starts[slice], starts[slice + 1]];
    addUp(open, bins, items, from, to, weights);
    // The bins in use are found from the items or by trying them all, whichever are fewer.
    const isSparse = to - from < binCount;
    for (let i = 0; i < (isSparse ? to - from : binCount); i++) {
      const bin = isSparse ? bins[items[from + i]] : i;
      if (bin < 0 || open[bin + 1] === 0) continue;
      cube.bins[used] = bin;
      cube.sums[used++] = open[bin + 1];
      open[bin + 1] = 0;
    }
    cube.starts[slice + 1] = used;
  }
  return { ...cube, bins: cube.bins.subarray(0, used), sums: cube.sums.subarray(0, used) };
}

function addUp(
  sums: Float64Array,
  bins: Int32Array,
  items: Uint32Array,
  from: number,
  to: number,
  weights?: Float64Array,
): void {
  if (weights) for (let i = from; i < to; i++) sums[bins[items[i]] + 1] += weights[items[i]] || 0;
  else for (let i = from; i < to; i++) sums[bins[items[i]] + 1]++;
}

class Sliced extends Chosen {
  readonly count: number;
  readonly #slices: Slices;
  readonly #wanted: number[];
  /** By slice, from −1 on. */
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
    const magnitudes = magnitudesOf(values);
    const counts = this.tally(magnitudes.bins, MAGNITUDES);
    const last = this.sum(values).count - 1;
    const valueAt = (rank: number) =>
      magnitudes.valueAt(rank, counts, (nth, items) => this.first(nth + 1, items)[nth]);
    return shares.map((share) => {
      if (last < 0) return NaN;
      const rank = Math.floor(last * share);
      const value = valueAt(rank);
      return rank < last * share
        ? value + (valueAt(rank + 1) - value) * (last * share - rank)
        : value;
    });
  }

  protected tallyAnew(binOf: Int32Array, binCount: number, weights?: Float64Array) {
    const { starts, bins, sums } = this.#slices.cube(binOf, binCount, weights);
    const total = new Float64Array(binCount);
    for (const slice of this.#wanted) {
      for (let i = starts[slice], end = starts[slice + 1]; i < end; i++) total[bins[i]] += sums[i];
    }
    return total;
  }
}
