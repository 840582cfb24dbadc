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
  readonly #parent: Int32Array;

  /** A job's key must not change while it is here. */
  constructor(keys: Float64Array) {
    this.keys = keys;
    this.left = new Int32Array(keys.length);
    this.right = new Int32Array(keys.length);
    this.#parent = new Int32Array(keys.length);
  }

  add(job: number): void {
    const { left, right } = this;
    let parent = NONE;
    let goesLeft = true;
    let isLowest = true;
    for (let node = this.root; node !== NONE; node = goesLeft ? left[node] : right[node]) {
      parent = node;
      goesLeft = this.isBefore(job, node);
      isLowest &&= goesLeft;
    }
    if (isLowest) this.lowest = job;
    left[job] = right[job] = NONE;
    this.#attach(job, parent, goesLeft);
    this.summarise(job);
    const priority = priorityOf(job);
    for (; parent !== NONE && priority > priorityOf(parent); parent = this.#parent[job])
      this.#rotateUp(job);
    this.#summariseUp(parent);
  }

  /** The job must be here. */
  remove(job: number): void {
    const { left, right } = this;
    if (job === this.lowest) this.lowest = this.#after(job);
    while (left[job] !== NONE && right[job] !== NONE)
      this.#rotateUp(priorityOf(left[job]) > priorityOf(right[job]) ? left[job] : right[job]);
    this.#replace(job, left[job] === NONE ? right[job] : left[job]);
    this.#summariseUp(this.#parent[job]);
  }

  /** Visits the jobs in order until `goesOn` returns false. It must not add or remove jobs. */
  scan(goesOn: (job: number) => boolean): void {
    for (let job = this.lowest; job !== NONE && goesOn(job); ) job = this.#after(job);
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

  /** Remakes a node's summary from its children's, and returns whether it has changed. */
  protected summarise(_node: number): boolean {
    return false;
  }

  #summariseUp(from: number): void {
    for (let node = from; node !== NONE && this.summarise(node); ) node = this.#parent[node];
  }

  #after(job: number): number {
    const { left, right } = this;
    let node = right[job];
    if (node !== NONE) {
      while (left[node] !== NONE) node = left[node];
      return node;
    }
    const parent = this.#parent;
    for (node = job; parent[node] !== NONE && right[parent[node]] === node; ) node = parent[node];
    return parent[node];
  }

  #rotateUp(node: number): void {
    const parent = this.#parent[node];
    const isLeft = this.left[parent] === node;
    this.#replace(parent, node);
    this.#attach(isLeft ? this.right[node] : this.left[node], parent, isLeft);
    this.#attach(parent, node, !isLeft);
    this.summarise(parent);
    this.summarise(node);
  }

  #replace(old: number, node: number): void {
    const parent = this.#parent[old];
    this.#attach(node, parent, parent !== NONE && this.left[parent] === old);
  }

  #attach(node: number, parent: number, isLeft: boolean): void {
    if (node !== NONE) this.#parent[node] = parent;
    if (parent === NONE) this.root = node;
    else if (isLeft) this.left[parent] = node;
    else this.right[parent] = node;
  }
}

/** Whether one job goes before another by these keys, with ties by arrival. */
export const isLower = (keys: Float64Array, a: number, b: number) =>
  keys[a] < keys[b] || (keys[a] === keys[b] && a < b);
