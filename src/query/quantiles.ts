import { range } from "d3-array";
import { cached } from "../math/cache";
import type { Codes, Numbers } from "../math/numbers";
import { valueAtRank } from "../math/statistics";
import { tallyOf } from "./aggregates";
import { bucketEdges, bucketed, isSingle, valuesInCells } from "./buckets";
import type { RowSet } from "./row-set";

const MAX_BUCKETS = 2048;
const MAX_CELLS = 2 ** 15;

export interface Quantiles {
  /** How many values are known. */
  count: number;
  quantiles: number[];
}

/**
 * Exact quantiles of each group's known values, interpolated as R's default does. The counts of the
 * buckets say which of them hold the wanted ranks, and only those are looked into.
 */
export const quantilesBy = cached(
  (
    rows: RowSet | undefined,
    values: Numbers,
    shares: number[],
    groupOf: Codes | undefined,
    groups: number,
  ): Quantiles[] => {
    const buckets = bucketed(
      values,
      bucketEdges([values], Math.min(MAX_BUCKETS, Math.floor(MAX_CELLS / groups))),
      groupOf,
      groups,
    );
    const { edges, cellOf, cells } = buckets;
    const counts = tallyOf(rows, cellOf, cells);
    const wanted = new Set<number>();
    /** Says where a rank is now, and gives its value once that cell has been read. */
    function locate(group: number, rank: number) {
      let [cell, within] = [group * edges.length, rank];
      while (within >= counts[cell]) within -= counts[cell++];
      const bucket = cell % edges.length;
      if (isSingle(edges, bucket)) return () => edges[bucket];
      wanted.add(cell);
      return () => valueAtRank(byCell.get(cell) as Float64Array, within);
    }
    const located = range(groups).map((group) => {
      let count = 0;
      for (let i = 0; i < edges.length; i++) count += counts[group * edges.length + i];
      const quantiles = shares.map((share) => {
        if (count === 0) return () => NaN;
        const position = (count - 1) * share;
        const [low, high] = [Math.floor, Math.ceil].map((round) => locate(group, round(position)));
        return position % 1 === 0 ? low : () => interpolated(low(), high(), position % 1);
      });
      return { count, quantiles };
    });
    const byCell = valuesInCells(rows, buckets, counts, [...wanted]);
    return located.map(({ count, quantiles }) => ({
      count,
      quantiles: quantiles.map((read) => read()),
    }));
  },
);

const interpolated = (low: number, high: number, share: number) => low + (high - low) * share;

export const quantilesOf = (rows: RowSet | undefined, values: Numbers, ...shares: number[]) =>
  quantilesBy(rows, values, shares, undefined, 1)[0].quantiles;
