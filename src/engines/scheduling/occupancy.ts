import { doubled, FreeRanges } from "./free-ranges";
import { startsAndEnds } from "./peak-use";
import type { Schedule } from "./schedule";

const EVENTS_BETWEEN_REPORTS = 4096;

/** The rectangles of a Gantt chart: a job is drawn as one or more runs of processors. */
export interface Blocks {
  /** For each job, the first of its blocks, which follow each other. */
  first: Uint32Array;
  job: Uint32Array;
  bottom: Float64Array;
  top: Float64Array;
  /** Pools lie one above another. The bottom of each, and then the top of the last. */
  edges: number[];
  /** On a cluster with nodes, each has a row of height 1 in place of that. */
  nodes?: string[];
}

/** Blocks in the order in which their jobs start. */
class BlockList {
  count = 0;
  job: Uint32Array;
  bottom: Float64Array;
  top: Float64Array;

  readonly #first: Uint32Array;
  #starting = 0;

  constructor(first: Uint32Array) {
    this.#first = first;
    this.job = new Uint32Array(first.length);
    this.bottom = new Float64Array(first.length);
    this.top = new Float64Array(first.length);
  }

  follow(events: Int32Array, width: Float64Array, poolOf: Int32Array, spaces: FreeRanges[]): void {
    for (let i = 0; i < events.length; i++) {
      const job = events[i] >= 0 ? events[i] : ~events[i];
      const space = spaces[poolOf[job]];
      if (events[i] >= 0) {
        this.#first[job] = this.count;
        this.#starting = job;
        space.take(width[job], this);
      } else
        for (let block = this.#first[job]; block < this.count && this.job[block] === job; block++)
          space.release(this.bottom[block], this.top[block]);
    }
  }

  add(bottom: number, top: number): void {
    if (this.count === this.job.length) {
      this.job = doubled(this.job);
      this.bottom = doubled(this.bottom);
      this.top = doubled(this.top);
    }
    this.job[this.count] = this.#starting;
    this.bottom[this.count] = bottom;
    this.top[this.count++] = top;
  }
}

/**
 * Logs do not say which processors a job had, so this picks the lowest contiguous range that is
 * wide enough, or else the lowest free processors. A recorded schedule may overflow its pool.
 */
function layOut(
  { width, poolOf, pools }: Schedule,
  events: Int32Array,
  onProgress?: (share: number) => void,
): Blocks {
  const spaces = pools.map(({ processors }) => new FreeRanges(processors));
  const first = new Uint32Array(width.length);
  const blocks = new BlockList(first);
  for (let from = 0; from < events.length; from += EVENTS_BETWEEN_REPORTS) {
    onProgress?.(from / events.length);
    blocks.follow(events.subarray(from, from + EVENTS_BETWEEN_REPORTS), width, poolOf, spaces);
  }
  const edges = [0];
  for (const { height } of spaces) edges.push(edges[edges.length - 1] + height);
  const job = blocks.job.slice(0, blocks.count);
  const [bottom, top] = [blocks.bottom, blocks.top].map((all) => all.slice(0, blocks.count));
  for (let block = 0; pools.length > 1 && block < job.length; block++) {
    bottom[block] += edges[poolOf[job[block]]];
    top[block] += edges[poolOf[job[block]]];
  }
  return { first, job, bottom, top, edges };
}

/** A schedule with its Gantt chart. */
export interface LaidOutSchedule extends Schedule {
  blocks: Blocks;
}

export const withLayout = (
  schedule: Schedule,
  onProgress?: (share: number) => void,
  events = startsAndEnds(schedule.start, schedule.end),
): LaidOutSchedule => ({ ...schedule, blocks: layOut(schedule, events, onProgress) });
