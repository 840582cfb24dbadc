import { insertAt, removeAt } from "../../math/lists";
import { countAtMost, gather, indicesWhere, sortOrder } from "../../math/order";
import type { Seconds } from "../../trace/metrics";
import type { Schedule } from "./schedule";

/** Times in a file are rounded, so jobs that overlap by less than this did not. */
const ROUNDING: Seconds = 0.01;

interface Listener {
  onStart(job: number): void;
  onEnd(job: number): void;
}

/** Walks through the jobs that ran for some time. One that ends as another starts has gone by then. */
function startsAndEnds(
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
  { start, end, width, poolOf }: Pick<Schedule, "start" | "end" | "width" | "poolOf">,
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
 * Logs do not say which processors a job had, so this chooses some: the lowest run that is long
 * enough, or else the lowest free ones. A recorded schedule may overflow its pool.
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
export interface Drawn extends Schedule {
  blocks: Blocks;
}

export const drawn = (schedule: Schedule): Drawn => ({ ...schedule, blocks: layOut(schedule) });
