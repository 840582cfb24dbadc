import { range } from "d3-array";
import { crossed, grouped } from "../math/bins";
import { cached } from "../math/cache";
import { codesOf } from "../math/codes-of";
import type { Codes, Numbers } from "../math/numbers";
import { countAtMost, nextAbove } from "../math/order";
import { eachBlock, type RowSet } from "./row-set";

const SAMPLED_A_BUCKET = 16;

/** The rows by group, and within that by a bucket of nearby values. */
export interface Buckets {
  values: Numbers;
  /** Each row's group × `edges.length` + its bucket, or −1. */
  cellOf: Codes;
  cells: number;
  /** Each bucket's least possible value. */
  edges: Float64Array;
}

/** Edges that cut some columns into about equal parts. A common value gets a bucket of its own. */
export const bucketEdges = cached((sets: Numbers[], wanted: number): number[] => {
  const most = Math.max(3, Math.min(wanted, sets[0].length >> 3));
  const sample = Float64Array.from(
    sets.flatMap((values) => {
      const step = Math.ceil(values.length / (most * SAMPLED_A_BUCKET));
      return range(0, values.length, step).map((row) => values[row]);
    }),
  )
    .filter(Number.isFinite)
    .sort();
  // Each cut may add two edges.
  const step = Math.max(SAMPLED_A_BUCKET, Math.ceil(sample.length / ((most - 1) >> 1)));
  const cuts = range(0, sample.length, step).flatMap((i) =>
    sample[i] === sample[i + (step >> 2)] ? [sample[i], nextAbove(sample[i])] : sample[i],
  );
  return [-Infinity, ...new Set(cuts)].sort((a, b) => a - b);
});

export const bucketed = cached(
  (values: Numbers, cuts: number[], groupOf: Codes | undefined, groups: number): Buckets => {
    const edges = Float64Array.from(cuts);
    const bucketOf = codesOf(values, edges.length, (value) => countAtMost(edges, value) - 1);
    const cellOf = groupOf ? crossed(groupOf, groups, bucketOf, edges.length) : bucketOf;
    return { values, cellOf, cells: groups * edges.length, edges };
  },
);

/** Whether a bucket can hold only one value. */
export const isSingle = (edges: Float64Array, bucket: number) =>
  edges[bucket + 1] === nextAbove(edges[bucket]);

/** The values of some rows in each wanted cell, in no order. `counts` has how many those are. */
export function valuesInCells(
  rows: RowSet | undefined,
  { values, cellOf, cells }: Buckets,
  counts: Float64Array,
  wanted: number[],
): Map<number, Float64Array> {
  const next = new Int32Array(cells + 1).fill(-1);
  let total = 0;
  for (const cell of wanted) {
    next[cell + 1] = total;
    total += counts[cell];
  }
  const found = new Float64Array(total);
  const byCell = new Map(
    wanted.map((cell) => [cell, found.subarray(next[cell + 1], next[cell + 1] + counts[cell])]),
  );
  const collect = (some: Uint32Array) => {
    for (let i = 0; i < some.length; i++) {
      const at = cellOf[some[i]] + 1;
      if (next[at] >= 0) found[next[at]++] = values[some[i]];
    }
  };
  if (rows?.isSliced) {
    const { items, starts } = grouped(cellOf, cells);
    for (const cell of wanted)
      collect(rows.first(counts[cell], items.subarray(starts[cell], starts[cell + 1])));
  } else if (total > 0) eachBlock(rows, values.length, collect);
  return byCell;
}
