import { countAtMost, insertAt, removeAt } from "../../math/order";
import { startsAndEnds } from "./peak-use";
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
function layOut({ start, end, width, pools, poolOf }: Schedule): Blocks {
  const jobs: number[] = [];
  const bottoms: number[] = [];
  const tops: number[] = [];
  const firstBlock = new Uint32Array(start.length);
  const spaces = pools.map(({ processors }) => ({
    processors,
    height: processors,
    freeFrom: [0],
    freeTo: [Infinity],
  }));

  function onStart(job: number): void {
    const space = spaces[poolOf[job]];
    const { processors, freeFrom, freeTo } = space;
    firstBlock[job] = jobs.length;
    let needed = width[job];
    const fitting = freeFrom.findIndex(
      (from, i) => from + needed <= Math.min(freeTo[i], processors),
    );
    for (const run = Math.max(fitting, 0); needed > 0; ) {
      const taken = Math.min(needed, freeTo[run] - freeFrom[run]);
      jobs.push(job);
      bottoms.push(freeFrom[run]);
      freeFrom[run] += taken;
      tops.push(freeFrom[run]);
      space.height = Math.max(space.height, freeFrom[run]);
      needed -= taken;
      if (freeFrom[run] === freeTo[run]) dropRun(space, run);
    }
  }

  function onEnd(job: number): void {
    const space = spaces[poolOf[job]];
    const { freeFrom, freeTo } = space;
    for (let block = firstBlock[job]; block < jobs.length && jobs[block] === job; block++) {
      const run = countAtMost(freeFrom, bottoms[block]);
      if (freeFrom[run] === tops[block]) freeFrom[run] = bottoms[block];
      else {
        insertAt(freeFrom, run, bottoms[block]);
        insertAt(freeTo, run, tops[block]);
      }
      if (run > 0 && freeTo[run - 1] === bottoms[block]) {
        freeTo[run - 1] = freeTo[run];
        dropRun(space, run);
      }
    }
  }

  function dropRun({ freeFrom, freeTo }: (typeof spaces)[0], run: number): void {
    removeAt(freeFrom, run);
    removeAt(freeTo, run);
  }

  startsAndEnds(start, end, { onStart, onEnd });
  const edges = [0];
  for (const { height } of spaces) edges.push(edges[edges.length - 1] + height);
  const raised = (heights: number[]) =>
    Float64Array.from(heights).map((height, block) => height + edges[poolOf[jobs[block]]]);
  return {
    first: firstBlock,
    job: Uint32Array.from(jobs),
    bottom: raised(bottoms),
    top: raised(tops),
    edges,
  };
}

/** A schedule with its Gantt chart. */
export interface LaidOutSchedule extends Schedule {
  blocks: Blocks;
}

export const withLayout = (schedule: Schedule): LaidOutSchedule => ({
  ...schedule,
  blocks: layOut(schedule),
});
