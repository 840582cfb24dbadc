import { gather, sortOrder } from "../../math/order";
import type { Seconds } from "../../trace/metrics";

/** Times in a file are rounded, so overlaps shorter than this are ignored. */
const ROUNDING: Seconds = 0.01;

/**
 * Starts and ends in time order: a job for its start, and `~job` for its end. At equal times, ends
 * come first. It skips jobs of no duration, and the ends after the last start.
 */
export function startsAndEnds(start: Float64Array, end: Float64Array): Int32Array {
  const freed = timesFreed(start, end);
  // Whole seconds sort quicker, and leave the second sort nothing to do unless a job is very short.
  const nearlyByEnd = sortOrder(end);
  const byEnd = gather(nearlyByEnd, sortOrder(gather(freed, nearlyByEnd)));
  const events = new Int32Array(2 * start.length);
  return events.subarray(0, merge(start, sortOrder(start), freed, byEnd, events));
}

function timesFreed(start: Float64Array, end: Float64Array): Float64Array {
  const freed = new Float64Array(start.length);
  for (let job = 0; job < start.length; job++)
    freed[job] = end[job] - Math.min(ROUNDING, (end[job] - start[job]) / 2);
  return freed;
}

/** Fills `events`, and returns their number. */
function merge(
  start: Float64Array,
  byStart: Uint32Array,
  end: Float64Array,
  byEnd: Uint32Array,
  events: Int32Array,
): number {
  let count = 0;
  let ended = 0;
  for (let i = 0; i < byStart.length; i++) {
    const job = byStart[i];
    if (!(end[job] > start[job])) continue;
    for (; end[byEnd[ended]] <= start[job]; ended++)
      if (end[byEnd[ended]] > start[byEnd[ended]]) events[count++] = ~byEnd[ended];
    events[count++] = job;
  }
  return count;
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
  events = startsAndEnds(start, end),
): { used: number; at: number }[] {
  const inUse = new Float64Array(pools);
  const peaks = Array.from(inUse, () => ({ used: 0, at: NaN }));
  for (let i = 0; i < events.length; i++) {
    const isStart = events[i] >= 0;
    const job = isStart ? events[i] : ~events[i];
    const pool = poolOf[job];
    if (!(pool >= 0 && width[job] > 0)) continue;
    inUse[pool] += isStart ? width[job] : -width[job];
    if (inUse[pool] > peaks[pool].used) peaks[pool] = { used: inUse[pool], at: start[job] };
  }
  // Sums of fractions are not exact.
  return peaks.map(({ used, at }) => ({ used: Number(used.toFixed(6)), at }));
}
