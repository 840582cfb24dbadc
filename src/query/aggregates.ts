import { cached } from "../math/cache";
import { BLOCK, type Codes, type Numbers, widened } from "../math/numbers";
import { type Aggregate, Cube, emptyTotals, fitsACube } from "./cube";
import { amongRows, eachBlock, gathered, inClasses, type RowSet, unsliced } from "./row-set";

/** A set and its complement have a cube each, so that a move amends the totals of both. */
const cubeOf = cached(
  (sliceOf: Codes, slices: number, aggregate: Aggregate, _isComplement: number) =>
    new Cube(sliceOf, slices, aggregate),
);

const totalsOf = cached((rows: RowSet | undefined, aggregate: Aggregate): Float64Array => {
  const slices = (rows?.isWanted.length ?? 0) - 1;
  if (rows?.isSliced && fitsACube(aggregate, slices)) {
    const sliced = cubeOf(rows.sliceOf, slices, aggregate, rows.isWanted[0]).totals(rows.isWanted);
    if (!rows.isWanted[0]) return sliced;
    const others = totalsOf(unsliced(inClasses(rows.sliceOf, slices, [-1])), aggregate);
    return sliced.map((total, i) => total + others[i]);
  }
  const totals = emptyTotals(aggregate, aggregate.size);
  eachBlock(rows, aggregate.length, (block) => aggregate.add(block, totals));
  return widened(totals);
});

/**
 * Declares an aggregate, and gives the function that answers it for some rows, or for all. Its
 * arguments are compared as those of `cached` are, and its answers must not be changed.
 */
export function aggregate<Given extends unknown[]>(declare: (...given: Given) => Aggregate) {
  const declared = cached(declare);
  return (rows: RowSet | undefined, ...given: Given) => totalsOf(rows, declared(...given));
}

const counts = aggregate((binOf: Codes, size: number) => ({
  length: binOf.length,
  size,
  cellOf: binOf,
  isCount: true,
  add(rows, totals) {
    for (let i = 0; i < rows.length; i++) {
      const bin = binOf[rows[i]];
      if (bin >= 0) totals[bin] = (totals[bin] + 1) | 0;
    }
  },
}));

const ofKnown = aggregate(
  (binOf: Codes, size: number, values: Numbers, total: "count" | "sum") => ({
    length: binOf.length,
    size,
    cellOf: binOf,
    add(rows, totals) {
      const isSum = total === "sum";
      for (let i = 0; i < rows.length; i++) {
        const bin = binOf[rows[i]];
        const value = values[rows[i]];
        if (bin >= 0 && !Number.isNaN(value)) totals[bin] += isSum ? value : 1;
      }
    },
  }),
);

/** The number of rows, or their total known weight, in each bin. */
export const tallyOf = (rows: RowSet | undefined, binOf: Codes, bins: number, weights?: Numbers) =>
  weights ? ofKnown(rows, binOf, bins, weights, "sum") : counts(rows, binOf, bins);

/** Some listed rows, such as a class's, or all but those. */
export interface Part {
  members: Uint32Array;
  isComplement?: boolean;
}

/** The number of a part's rows in each bin. Another part then costs no pass over the whole table. */
export function tallyOfPart(rows: RowSet | undefined, binOf: Codes, bins: number, part: Part) {
  const inside = counts(amongRows(rows, part.members), gathered(binOf, part.members), bins);
  return part.isComplement
    ? counts(rows, binOf, bins).map((all, bin) => all - inside[bin])
    : inside;
}

const countAndSum = aggregate((values: Numbers) => ({
  length: values.length,
  size: 2,
  add(rows, totals) {
    let count = totals[0];
    let sum = totals[1];
    for (let i = 0; i < rows.length; i++) {
      const value = values[rows[i]];
      if (Number.isNaN(value)) continue;
      count++;
      sum += value;
    }
    totals[0] = count;
    totals[1] = sum;
  },
}));

/** The count, sum and mean of the known values. With none, the sum and the mean are NaN. */
export function sumOf(rows: RowSet | undefined, values: Numbers) {
  const [count, sum] = countAndSum(rows, values);
  return { count, sum: count > 0 ? sum : NaN, mean: sum / count };
}

/** `sumOf` for each bin. */
export function sumsBy(rows: RowSet | undefined, binOf: Codes, bins: number, values: Numbers) {
  const sums = ofKnown(rows, binOf, bins, values, "sum");
  return Array.from(ofKnown(rows, binOf, bins, values, "count"), (count, bin) => ({
    count,
    sum: count > 0 ? sums[bin] : NaN,
    mean: sums[bin] / count,
  }));
}

/** The first known values, in a fresh array. It takes a pass over the rows. */
export function valuesIn(rows: RowSet | undefined, values: Numbers, most = Infinity): Float64Array {
  const found = new Float64Array(Math.min(most + BLOCK, rows?.count ?? values.length));
  let count = 0;
  eachBlock(rows, values.length, (block) => {
    let at = count;
    for (let i = 0; i < block.length; i++) {
      const value = values[block[i]];
      if (!Number.isNaN(value)) found[at++] = value;
    }
    count = at;
    return count >= most;
  });
  return found.subarray(0, Math.min(count, most));
}

/** The last of the rows in each bin, or −1. */
export const lastInEachBin = cached((rows: RowSet | undefined, binOf: Codes, bins: number) => {
  const last = new Int32Array(bins).fill(-1);
  let unfound = tallyOf(rows, binOf, bins).filter(Boolean).length;
  for (let row = binOf.length - 1; unfound > 0; row--) {
    const bin = binOf[row];
    if (bin < 0 || last[bin] >= 0 || (rows && !rows.has(row))) continue;
    last[bin] = row;
    unfound--;
  }
  return last;
});
