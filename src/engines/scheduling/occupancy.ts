import { doubled, FreeRanges } from "./free-ranges";
import { startsAndEnds } from "./peak-use";
import type { Pool } from "./pools";
import type { Schedule } from "./schedule";

/** The rectangles of a Gantt chart: a job is drawn as one or more runs of processors. */
export interface Blocks {
  /** For each job, the first of its blocks, which follow each other. */
  first: Uint32Array;
  job: Uint32Array;
  bottom: Float64Array;
  top: Float64Array;
  /** Pools lie one above another. The bottom of each, and then the top of the last. */
  edges: number[];
}

/**
 * Logs do not say which processors a job had, so this picks the lowest contiguous range that is
 * wide enough, or else the lowest free processors. A recorded schedule may overflow its pool.
 */
function layOut(
  events: Int32Array,
  width: Float64Array,
  poolOf: Int32Array,
  pools: Pool[],
): Blocks {
  const spaces = pools.map(({ processors }) => new FreeRanges(processors));
  const first = new Uint32Array(width.length);
  let jobs = new Uint32Array(width.length);
  let bottom = new Float64Array(width.length);
  let top = new Float64Array(width.length);
  let count = 0;
  for (let i = 0; i < events.length; i++) {
    const job = events[i] >= 0 ? events[i] : ~events[i];
    const space = spaces[poolOf[job]];
    if (events[i] < 0) {
      for (let block = first[job]; block < count && jobs[block] === job; block++)
        space.release(bottom[block], top[block]);
      continue;
    }
    first[job] = count;
    for (let needed = width[job], range = space.rangeFor(needed); needed > 0; count++) {
      if (count === jobs.length)
        [jobs, bottom, top] = [doubled(jobs), doubled(bottom), doubled(top)];
      jobs[count] = job;
      bottom[count] = space.bottomOf(range);
      const taken = space.take(range, needed);
      top[count] = bottom[count] + taken;
      needed -= taken;
    }
  }
  const edges = [0];
  for (const { height } of spaces) edges.push(edges[edges.length - 1] + height);
  for (let block = 0; pools.length > 1 && block < count; block++) {
    bottom[block] += edges[poolOf[jobs[block]]];
    top[block] += edges[poolOf[jobs[block]]];
  }
  return {
    first,
    job: jobs.slice(0, count),
    bottom: bottom.slice(0, count),
    top: top.slice(0, count),
    edges,
  };
}

/** A schedule with its Gantt chart. */
export interface LaidOutSchedule extends Schedule {
  blocks: Blocks;
}

export function withLayout(schedule: Schedule): LaidOutSchedule {
  const { start, end, width, poolOf, pools } = schedule;
  return { ...schedule, blocks: layOut(startsAndEnds(start, end), width, poolOf, pools) };
}
