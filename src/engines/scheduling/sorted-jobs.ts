export const NONE = -1;

/** Scrambles a job's number, so that the tree is balanced whatever order the jobs come in. */
function priorityOf(job: number): number {
  const mixed = Math.imul(job ^ (job >>> 15), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
}

/**
 * Jobs sorted by key, with ties by arrival. It is a treap whose nodes are the jobs' numbers. A
 * subclass may keep a summary of each subtree, to answer a question without visiting every job.
 */
export class SortedJobs {
  /** The job with the lowest key. */
  lowest = NONE;
  protected root = NONE;
  protected readonly left: Int32Array;
  protected readonly right: Int32Array;
  protected readonly keys: Float64Array;

  /** A job's key must not change while it is here. */
  constructor(keys: Float64Array) {
    this.keys = keys;
    this.left = new Int32Array(keys.length);
    this.right = new Int32Array(keys.length);
  }

  add(job: number): void {
    this.left[job] = this.right[job] = NONE;
    this.summarise(job);
    this.root = this.#adding(this.root, job);
    if (this.lowest === NONE || this.isBefore(job, this.lowest)) this.lowest = job;
  }

  /** The job must be here. */
  remove(job: number): void {
    this.root = this.#removing(this.root, job);
    if (job !== this.lowest) return;
    let lowest = this.root;
    while (lowest !== NONE && this.left[lowest] !== NONE) lowest = this.left[lowest];
    this.lowest = lowest;
  }

  /** Visits the jobs in order until `goesOn` returns false. It must not add or remove jobs. */
  scan(goesOn: (job: number) => boolean): void {
    const above: number[] = [];
    for (let node = this.root; node !== NONE || above.length > 0; node = this.right[node]) {
      for (; node !== NONE; node = this.left[node]) above.push(node);
      node = above.pop() as number;
      if (!goesOn(node)) return;
    }
  }

  /** The first `most` jobs, which are not removed. */
  take(most: number): number[] {
    const jobs: number[] = [];
    this.scan((job) => jobs.length < most && jobs.push(job) > 0);
    return jobs;
  }

  protected isBefore(a: number, b: number): boolean {
    return isLower(this.keys, a, b);
  }

  /** Called when a node's subtree has changed, and its children's summaries are up to date. */
  protected summarise(_node: number): void {}

  // Each of these returns the root of the subtree that it makes.

  #adding(node: number, job: number): number {
    if (node === NONE) return job;
    const goesLeft = this.isBefore(job, node);
    const near = goesLeft ? this.left : this.right;
    const child = this.#adding(near[node], job);
    if (child !== job || priorityOf(job) <= priorityOf(node)) {
      near[node] = child;
      this.summarise(node);
      return node;
    }
    const far = goesLeft ? this.right : this.left;
    near[node] = far[job];
    far[job] = node;
    this.summarise(node);
    this.summarise(job);
    return job;
  }

  #removing(node: number, job: number): number {
    if (node === job) return this.#joining(this.left[job], this.right[job]);
    const side = this.isBefore(job, node) ? this.left : this.right;
    side[node] = this.#removing(side[node], job);
    this.summarise(node);
    return node;
  }

  #joining(low: number, high: number): number {
    if (low === NONE) return high;
    if (high === NONE) return low;
    const top = priorityOf(low) > priorityOf(high) ? low : high;
    if (top === low) this.right[low] = this.#joining(this.right[low], high);
    else this.left[high] = this.#joining(low, this.left[high]);
    this.summarise(top);
    return top;
  }
}

/** Whether one job goes before another by these keys, with ties by arrival. */
export const isLower = (keys: Float64Array, a: number, b: number) =>
  keys[a] < keys[b] || (keys[a] === keys[b] && a < b);
