import { cross, max, range } from "d3-array";
import { cached } from "../math/cache";
import { type Distribution, distributionOf } from "../math/distribution";
import type { Numbers } from "../math/numbers";
import { countAtMost } from "../math/order";
import { runningSum } from "../math/random";
import { tallyOf } from "./aggregates";
import { bucketEdges, bucketed, isSingle, valuesInCells } from "./buckets";
import type { RowSet } from "./row-set";

/** Many, since alike samples come near their greatest distance in many places. */
const BUCKETS = 2 ** 12;

/**
 * The samples' distributions, for Kolmogorov–Smirnov distances. They are exact in each bucket where
 * two could be furthest apart, and around the quantiles at `shares`. Any other bucket's values are moved to its lower edge.
 */
export const comparedDistributions = cached(
  (samples: [rows: RowSet | undefined, values: Numbers][], shares: number[]): Distribution[] => {
    const cuts = bucketEdges([...new Set(samples.map(([, values]) => values))], BUCKETS);
    const buckets = samples.map(([, values]) => bucketed(values, cuts, undefined, 1));
    const counts = samples.map(([rows], i) => tallyOf(rows, buckets[i].cellOf, cuts.length));
    const decisive = decisiveBuckets(counts);
    return samples.map(([rows], i) => {
      const wanted = [...new Set([...decisive, ...bucketsAround(counts[i], shares)])].filter(
        (bucket) => counts[i][bucket] > 0 && !isSingle(buckets[i].edges, bucket),
      );
      const exact = valuesInCells(rows, buckets[i], counts[i], wanted);
      const [values, repeats]: number[][] = [[], []];
      const add = (value: number, times: number) => {
        if (value === values.at(-1)) repeats[repeats.length - 1] += times;
        else if (times > 0 && values.push(value)) repeats.push(times);
      };
      for (const [bucket, edge] of cuts.entries()) {
        if (!exact.has(bucket)) add(edge, counts[i][bucket]);
        for (const value of exact.get(bucket)?.sort() ?? []) add(value, 1);
      }
      return distributionOf(Float64Array.from(values), Float64Array.from(repeats));
    });
  },
);

/** The buckets within which some two samples may be as far apart as they are at any bucket's end. */
function decisiveBuckets(counts: Float64Array[]): number[] {
  const shares = counts
    .map(runningSum)
    .map((sums) => sums.map((sum) => sum / sums[sums.length - 1]));
  const all = range(counts[0].length);
  const decisive = cross(shares, shares).flatMap(([a, b]) => {
    if (a === b) return [];
    const widest = max(all, (bucket) => Math.abs(a[bucket] - b[bucket])) ?? NaN;
    return all.filter((bucket) => a[bucket] - (b[bucket - 1] ?? 0) >= widest - 1e-12);
  });
  return decisive;
}

function bucketsAround(counts: Float64Array, shares: number[]): number[] {
  const atMost = runningSum(counts);
  const positions = shares.map((share) => (atMost[atMost.length - 1] - 1) * share);
  return positions.flatMap((at) =>
    [Math.floor(at), Math.ceil(at)].map((rank) => countAtMost(atMost, rank)),
  );
}
