export const NONE = -1;

/** The waiting jobs in order of arrival, as a linked list: a job can leave from anywhere at no cost. */
export class Queue {
  first = NONE;
  #last = NONE;
  readonly #next: Int32Array;
  readonly #previous: Int32Array;

  constructor(jobCount: number) {
    this.#next = new Int32Array(jobCount);
    this.#previous = new Int32Array(jobCount);
  }

  /** Also for a job that has just been removed. */
  after(job: number): number {
    return this.#next[job];
  }

  add(job: number): void {
    this.#next[job] = NONE;
    this.#previous[job] = this.#last;
    if (this.#last === NONE) this.first = job;
    else this.#next[this.#last] = job;
    this.#last = job;
  }

  remove(job: number): void {
    const [before, after] = [this.#previous[job], this.#next[job]];
    if (before === NONE) this.first = after;
    else this.#next[before] = after;
    if (after === NONE) this.#last = before;
    else this.#previous[after] = before;
  }
}
