import { type Mask, rowsInMask } from "./mask";
import type { Numbers } from "./numbers";

/** A fresh array of the values that are known and, given a mask, chosen. */
export function knownValues(values: Numbers, mask?: Mask): Float64Array {
  const chosen = mask && rowsInMask(mask);
  const known = new Float64Array((chosen ?? values).length);
  let count = 0;
  for (let i = 0; i < known.length; i++) {
    const value = values[chosen ? chosen[i] : i];
    if (!Number.isNaN(value)) known[count++] = value;
  }
  return known.subarray(0, count);
}

/** The count, sum, mean and maximum of the known, chosen values; NaN where there are none. */
export function totals(values: Numbers, mask?: Mask) {
  const chosen = mask && rowsInMask(mask);
  const { length } = chosen ?? values;
  let count = 0;
  let sum = 0;
  let max = -Infinity;
  for (let i = 0; i < length; i++) {
    const value = values[chosen ? chosen[i] : i];
    if (Number.isNaN(value)) continue;
    count++;
    sum += value;
    if (value > max) max = value;
  }
  return count ? { count, sum, mean: sum / count, max } : { count, sum: NaN, mean: NaN, max: NaN };
}

/** Jain's index: 1 when all are equal, 1/n when one has everything, and NaN when none has anything. */
export function jainIndex(values: ArrayLike<number>): number {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    sum += values[i];
    squares += values[i] ** 2;
  }
  return sum ** 2 / (values.length * squares);
}

/** Interpolates as R's default (type 7) does. Reorders `values`, which must hold no NaN. */
export function quantile(values: Float64Array, share: number): number {
  if (values.length === 0) return NaN;
  const position = (values.length - 1) * share;
  const rank = Math.floor(position);
  quickselect(values, rank);
  if (rank === position) return values[rank];
  let next = Infinity;
  for (let i = rank + 1; i < values.length; i++) if (values[i] < next) next = values[i];
  return values[rank] + (next - values[rank]) * (position - rank);
}

/** The value at a 0-based rank. Reorders `values`, which must hold no NaN. */
export function valueAtRank(values: Float64Array, rank: number): number {
  quickselect(values, rank);
  return values[rank];
}

/** Hoare's selection. It runs on every brush, where a library's comparator calls cost too much. */
function quickselect(values: Float64Array, rank: number): void {
  let left = 0;
  let right = values.length - 1;
  while (left < right) {
    const pivot = values[rank];
    let i = left;
    let j = right;
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const swapped = values[i];
      values[i++] = values[j];
      values[j--] = swapped;
    }
    if (j < rank) left = i;
    if (rank < i) right = j;
  }
}
