import { tally } from "../math/bins";
import { type Mask, rowsInMask } from "../math/mask";
import type { Codes } from "../math/numbers";
import { knownQuantiles, totals } from "../math/statistics";

export interface Sum {
  count: number;
  sum: number;
}

/** A set of rows, with the queries that charts make at every move of a brush. */
export abstract class RowSet {
  readonly #tallies = new WeakMap<Codes, Map<Float64Array | undefined, Float64Array>>();

  /** This may cost a pass over all rows, which the other methods avoid where they can. */
  abstract get mask(): Mask;
  abstract get count(): number;
  /** The first `count` rows of the set, in row order or in the given order. */
  abstract first(count: number, order?: Uint32Array): Uint32Array;
  /** The count and sum of the known values. */
  abstract sum(values: Float64Array): Sum;
  abstract quantiles(values: Float64Array, shares: number[]): number[];
  protected abstract computeTally(
    bins: Codes,
    binCount: number,
    weights?: Float64Array,
  ): Float64Array;

  /** The result is shared, and must not be changed. */
  tally(bins: Codes, binCount: number, weights?: Float64Array): Float64Array {
    const known = this.#tallies.get(bins) ?? new Map();
    this.#tallies.set(bins, known);
    if (!known.has(weights)) known.set(weights, this.computeTally(bins, binCount, weights));
    return known.get(weights);
  }
}

class MaskRowSet extends RowSet {
  readonly mask: Mask;

  constructor(mask: Mask) {
    super();
    this.mask = mask;
  }

  get count() {
    return rowsInMask(this.mask).length;
  }

  first(count: number, order?: Uint32Array) {
    if (!order) return rowsInMask(this.mask).subarray(0, count);
    const found = new Uint32Array(Math.min(count, this.count));
    for (let i = 0, at = 0; at < found.length; i++) if (this.mask[order[i]]) found[at++] = order[i];
    return found;
  }

  sum(values: Float64Array) {
    return totals(values, this.mask);
  }

  quantiles(values: Float64Array, shares: number[]) {
    return knownQuantiles(values, shares, this.mask);
  }

  protected computeTally(bins: Codes, binCount: number, weights?: Float64Array) {
    return tally(bins, binCount, this.mask, weights);
  }
}

const byMask = new WeakMap<Mask, RowSet>();

/** Returns the same set for the same mask, so that its cached tallies are reused. */
export function rowSetOf(mask: Mask): RowSet;
export function rowSetOf(mask: Mask | undefined): RowSet | undefined;
export function rowSetOf(mask: Mask | undefined): RowSet | undefined {
  if (mask && !byMask.has(mask)) byMask.set(mask, new MaskRowSet(mask));
  return mask && byMask.get(mask);
}
