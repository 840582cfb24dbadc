import { gather, indicesWhere, sortOrder } from "../../math/order";
import type { Seconds } from "../../trace/metrics";

/** Times in a file are rounded, so overlaps shorter than this are ignored. */
const ROUNDING: Seconds = 0.01;

interface Listener {
  onStart(job: number): void;
  onEnd(job: number): void;
}

/** Visits starts and ends in time order, skipping jobs of no duration. At equal times, ends come first. */
export function startsAndEnds(
  start: Float64Array,
  givenEnd: Float64Array,
  { onStart, onEnd }: Listener,
): void {
  const end = givenEnd.map((time, job) => time - Math.min(ROUNDING, (time - start[job]) / 2));
  const ran = indicesWhere(start.length, (job) => end[job] > start[job]);
  const [byStart, byEnd] = [start, end].map((times) => gather(ran, sortOrder(gather(times, ran))));
  let ended = 0;
  for (const job of byStart) {
    while (end[byEnd[ended]] <= start[job]) onEnd(byEnd[ended++]);
    onStart(job);
  }
}

/** The most processors that each pool's jobs held at once, and when they first did. A job of pool −1 is passed over. */
export function peakUse(
  {
    start,
    end,
    width,
    poolOf,
  }: Record<"start" | "end" | "width", Float64Array> & { poolOf: Int32Array },
  pools: number,
): { used: number; at: number }[] {
  const inUse = new Float64Array(pools);
  const peaks = Array.from(inUse, () => ({ used: 0, at: NaN }));
  const counts = (job: number) => poolOf[job] >= 0 && width[job] > 0;
  startsAndEnds(start, end, {
    onStart(job) {
      if (!counts(job)) return;
      const pool = poolOf[job];
      inUse[pool] += width[job];
      if (inUse[pool] > peaks[pool].used) peaks[pool] = { used: inUse[pool], at: start[job] };
    },
    onEnd(job) {
      if (counts(job)) inUse[poolOf[job]] -= width[job];
    },
  });
  // Sums of fractions are not exact.
  return peaks.map(({ used, at }) => ({ used: Number(used.toFixed(6)), at }));
}
