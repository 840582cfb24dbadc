import { range } from "d3-array";
import { insertAt, removeAt } from "../../math/order";

export const NONE = -1;
const MOST_IN_A_BLOCK = 256;

/** Jobs sorted by key, with ties by arrival. Stored in blocks, so that a long list is quick to update. */
export class SortedJobs {
  /** No block is empty. */
  blocks: number[][] = [];
  readonly #keys: Float64Array;

  /** A job's key must not change while it is here, unless `sort` follows. */
  constructor(keys: Float64Array) {
    this.#keys = keys;
  }

  get first(): number {
    return this.blocks.length > 0 ? this.blocks[0][0] : NONE;
  }

  add(job: number): void {
    if (this.blocks.length === 0) this.blocks.push([]);
    const at = this.#blockOf(job);
    const block = this.blocks[at];
    insertAt(block, this.#placeIn(block, job), job);
    if (block.length > MOST_IN_A_BLOCK)
      this.blocks.splice(at + 1, 0, block.splice(MOST_IN_A_BLOCK / 2));
  }

  remove(job: number): void {
    const at = this.#blockOf(job);
    const block = this.blocks[at];
    removeAt(block, this.#placeIn(block, job));
    if (block.length === 0) this.blocks.splice(at, 1);
  }

  /** Visits the jobs in order until `goesOn` returns false. It must not add or remove jobs. */
  scan(goesOn: (job: number) => boolean): void {
    for (const block of this.blocks)
      for (let i = 0; i < block.length; i++) if (!goesOn(block[i])) return;
  }

  /** The first `most` jobs, which are not removed. */
  take(most: number): number[] {
    const jobs: number[] = [];
    this.scan((job) => jobs.length < most && jobs.push(job) > 0);
    return jobs;
  }

  sort(): void {
    let [previous, isSorted] = [NONE, true];
    this.scan((job) => {
      isSorted = previous === NONE || this.#isBefore(previous, job);
      previous = job;
      return isSorted;
    });
    if (isSorted) return;
    const jobs = this.take(Infinity).sort((a, b) => (this.#isBefore(a, b) ? -1 : 1));
    this.blocks = range(0, jobs.length, MOST_IN_A_BLOCK).map((first) =>
      jobs.slice(first, first + MOST_IN_A_BLOCK),
    );
  }

  #isBefore(a: number, b: number): boolean {
    return this.#keys[a] < this.#keys[b] || (this.#keys[a] === this.#keys[b] && a < b);
  }

  #blockOf(job: number): number {
    let [low, high] = [0, this.blocks.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (this.#isBefore(job, this.blocks[middle][0])) high = middle - 1;
      else low = middle;
    }
    return low;
  }

  #placeIn(block: number[], job: number): number {
    let [low, high] = [0, block.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#isBefore(block[middle], job)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
