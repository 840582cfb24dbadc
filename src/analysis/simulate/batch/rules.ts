import { gather, sortOrder } from "../../../math/order";
import { runningSum } from "../../../math/random";
import { totals } from "../../../math/statistics";
import { Profile } from "../engine/profile";

/** Jobs that are all there at time 0, with known run times. */
export interface Batch {
  processors: number;
  width: Float64Array;
  runtime: Float64Array;
}

const volumesOf = ({ processors, width, runtime }: Batch) =>
  runtime.map((seconds, job) => (seconds * width[job]) / processors);

/** Each rule's sort keys. */
export const RULES = {
  svf: { name: "Smallest volume", keysOf: volumesOf },
  fcfs: { name: "Earliest", keysOf: ({ width }: Batch) => width.map(() => 0) },
  shortest: { name: "Shortest", keysOf: ({ runtime }: Batch) => runtime },
  narrowest: { name: "Narrowest", keysOf: ({ width }: Batch) => width },
};

/** Starts each job, in the order of the keys, as soon as it fits and no earlier than the one before. */
export function startsInOrder(
  { processors, width, runtime }: Batch,
  keys: Float64Array,
): Float64Array {
  const profile = new Profile([0], [processors]);
  const start = new Float64Array(keys.length);
  for (const job of sortOrder(keys)) {
    start[job] = profile.earliest(width[job], runtime[job]);
    profile.advanceTo(start[job]);
    profile.take(width[job], start[job], start[job] + runtime[job]);
  }
  return start;
}

/**
 * No schedule has a lower mean completion time, since its j-th completion needs the j smallest
 * volumes done. Smallest volume first is within `factor` of it, which is infinite if a job fills the machine.
 */
export function boundOf(batch: Batch) {
  const volumes = volumesOf(batch);
  const done = runningSum(gather(volumes, sortOrder(volumes)));
  const widestShare = totals(batch.width).max / batch.processors;
  return {
    lowerBound: Math.max(totals(batch.runtime).mean, totals(done).mean),
    widestShare,
    factor: 1 + 1 / (1 - widestShare),
  };
}
