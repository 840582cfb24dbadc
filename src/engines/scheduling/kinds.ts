import { NONE } from "./sorted-jobs";

/** For each kind of job, a list of those that wait, in the order in which they were added. */
export class Kinds {
  readonly #before: Int32Array;
  readonly #after: Int32Array;
  readonly #lastOfKind = new Map<string, number>();
  readonly #kindOfLast = new Map<number, string>();

  constructor(jobs: number) {
    this.#before = new Int32Array(jobs);
    this.#after = new Int32Array(jobs);
  }

  leads(job: number): boolean {
    return this.#before[job] === NONE;
  }

  add(job: number, kind: string): void {
    const last = this.#lastOfKind.get(kind) ?? NONE;
    this.#before[job] = last;
    this.#after[job] = NONE;
    if (last !== NONE) this.#after[last] = job;
    this.#setLast(kind, last, job);
  }

  /** Returns the job that came after it, or `NONE`. */
  remove(job: number): number {
    const before = this.#before[job];
    const after = this.#after[job];
    if (before !== NONE) this.#after[before] = after;
    if (after !== NONE) this.#before[after] = before;
    else this.#setLast(this.#kindOfLast.get(job) as string, job, before);
    return after;
  }

  #setLast(kind: string, old: number, job: number): void {
    this.#kindOfLast.delete(old);
    if (job === NONE) this.#lastOfKind.delete(kind);
    else {
      this.#lastOfKind.set(kind, job);
      this.#kindOfLast.set(job, kind);
    }
  }
}
