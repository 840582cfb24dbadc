import { sum } from "d3-array";
import { gather, sortOrder } from "../../math/order";
import { runningSum } from "../../math/random";
import { totals } from "../../math/statistics";
import { Profile } from "./profile";
import { type Replay, rowsByPool } from "./simulator";

/** Jobs that are all there at time 0, with known run times. */
export type Batch = Pick<Replay, "pools" | "poolOf" | "width" | "runtime">;

const volumesOf = ({ pools, poolOf, width, runtime }: Batch) =>
  runtime.map((seconds, job) => (seconds * width[job]) / pools[poolOf[job]].processors);

/** Each rule's sort keys. */
export const RULES = {
  svf: { name: "Smallest volume", keysOf: volumesOf },
  fcfs: { name: "Earliest", keysOf: ({ width }: Batch) => width.map(() => 0) },
  shortest: { name: "Shortest", keysOf: ({ runtime }: Batch) => runtime },
  narrowest: { name: "Narrowest", keysOf: ({ width }: Batch) => width },
};

/** Starts each job, in the order of the keys, as soon as it fits and no earlier than the one before in its pool. */
export function startsInOrder(
  { pools, poolOf, width, runtime }: Batch,
  keys: Float64Array,
): Float64Array {
  const profiles = pools.map(({ processors }) => new Profile([0], [processors]));
  const start = new Float64Array(keys.length);
  for (const job of sortOrder(keys)) {
    const profile = profiles[poolOf[job]];
    start[job] = profile.earliest(width[job], runtime[job]);
    profile.advanceTo(start[job]);
    profile.take(width[job], start[job], start[job] + runtime[job]);
  }
  return start;
}

/**
 * No schedule has a lower mean completion time, since a pool's j-th completion needs its j smallest
 * volumes done. Smallest volume first is within `factor` of it, which is infinite if a job fills its pool.
 */
export function boundOf(batch: Batch) {
  const volumes = volumesOf(batch);
  const { pools, poolOf, width, runtime } = batch;
  const sums = rowsByPool(batch).map((rows) => {
    const poolVolumes = gather(volumes, rows);
    const done = runningSum(gather(poolVolumes, sortOrder(poolVolumes)));
    return Math.max(totals(gather(runtime, rows)).sum, totals(done).sum);
  });
  const widestShare = totals(width.map((size, job) => size / pools[poolOf[job]].processors)).max;
  return {
    lowerBound: sum(sums) / width.length,
    widestShare,
    factor: 1 + 1 / (1 - widestShare),
  };
}
