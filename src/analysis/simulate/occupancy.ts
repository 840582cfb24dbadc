import { insertAt, removeAt } from "../../math/lists";
import { countAtMost, gather, indicesWhere, sortOrder } from "../../math/order";
import type { Schedule } from "./schedule";

interface Listener {
  onStart(job: number): void;
  onEnd(job: number): void;
}

/** Walks through the jobs that ran for some time. One that ends as another starts has gone by then. */
export function startsAndEnds(
  start: Float64Array,
  end: Float64Array,
  { onStart, onEnd }: Listener,
): void {
  const ran = indicesWhere(start.length, (job) => end[job] > start[job]);
  const [byStart, byEnd] = [start, end].map((times) => gather(ran, sortOrder(gather(times, ran))));
  let ended = 0;
  for (const job of byStart) {
    while (end[byEnd[ended]] <= start[job]) onEnd(byEnd[ended++]);
    onStart(job);
  }
}

/** The rectangles of a Gantt chart: a job is drawn as one or more runs of processors. */
export interface Blocks {
  /** For each job, the first of its blocks, which follow each other. */
  first: Uint32Array;
  job: Uint32Array;
  bottom: Float64Array;
  top: Float64Array;
}

/**
 * Logs do not say which processors a job had, so this chooses some: the lowest run that is long
 * enough, or else the lowest free ones. A recorded schedule may overflow the machine.
 */
function layOut(
  start: Float64Array,
  end: Float64Array,
  width: Float64Array,
  processors: number,
): Blocks {
  const jobs: number[] = [];
  const bottoms: number[] = [];
  const tops: number[] = [];
  const firstBlock = new Uint32Array(start.length);
  const freeFrom = [0];
  const freeTo = [Infinity];

  function onStart(job: number): void {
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
      needed -= taken;
      if (freeFrom[run] === freeTo[run]) dropRun(run);
    }
  }

  function onEnd(job: number): void {
    for (let block = firstBlock[job]; block < jobs.length && jobs[block] === job; block++) {
      const run = countAtMost(freeFrom, bottoms[block]);
      if (freeFrom[run] === tops[block]) freeFrom[run] = bottoms[block];
      else {
        insertAt(freeFrom, run, bottoms[block]);
        insertAt(freeTo, run, tops[block]);
      }
      if (run > 0 && freeTo[run - 1] === bottoms[block]) {
        freeTo[run - 1] = freeTo[run];
        dropRun(run);
      }
    }
  }

  function dropRun(run: number): void {
    removeAt(freeFrom, run);
    removeAt(freeTo, run);
  }

  startsAndEnds(start, end, { onStart, onEnd });
  return {
    first: firstBlock,
    job: Uint32Array.from(jobs),
    bottom: Float64Array.from(bottoms),
    top: Float64Array.from(tops),
  };
}

/** A schedule with its Gantt chart. */
export interface Drawn extends Schedule {
  blocks: Blocks;
}

export function drawn(schedule: Schedule): Drawn {
  const { start, end, width, processors } = schedule;
  return { ...schedule, blocks: layOut(start, end, width, processors) };
}
