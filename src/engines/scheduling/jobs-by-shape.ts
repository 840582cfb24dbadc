import { isLower, NONE, SortedJobs } from "./sorted-jobs";

/** What a backfilling rule leaves to the waiting jobs. */
export interface Room {
  /** Whether a job of this shape may start. If so, any that is no wider and no longer may too. */
  admits(width: number, length: number): boolean;
}

/**
 * Waiting jobs, sorted by width and then by length. Each subtree knows which of its jobs is first in
 * the queue, so the first that may start is found without trying the others. `lowest` is the narrowest.
 */
export class JobsByShape extends SortedJobs {
  readonly #length: Float64Array;
  readonly #rank: Float64Array;
  /** Of each subtree's jobs, the one of lowest rank and the least length. */
  readonly #first: Int32Array;
  readonly #shortest: Float64Array;

  /** A job's rank must not change while it is here, but through `rerank`. */
  constructor({ width, length }: Record<"width" | "length", Float64Array>, rank: Float64Array) {
    super(width);
    this.#length = length;
    this.#rank = rank;
    this.#first = new Int32Array(width.length);
    this.#shortest = new Float64Array(width.length);
  }

  /** The job of lowest rank, with ties by arrival. */
  get first(): number {
    return this.root === NONE ? NONE : this.#first[this.root];
  }

  firstIn(room: Room): number {
    return this.root === NONE ? NONE : this.#search(this.root, this.keys[this.lowest], room, NONE);
  }

  rerank(rankOf: (job: number) => number, node = this.root): void {
    if (node === NONE) return;
    this.rerank(rankOf, this.left[node]);
    this.#rank[node] = rankOf(node);
    this.rerank(rankOf, this.right[node]);
    this.summarise(node);
  }

  protected override isBefore(a: number, b: number): boolean {
    const width = this.keys;
    return width[a] === width[b] ? isLower(this.#length, a, b) : width[a] < width[b];
  }

  protected override summarise(node: number): boolean {
    const left = this.left[node];
    const right = this.right[node];
    let first = node;
    let shortest = this.#length[node];
    if (left !== NONE) {
      if (isLower(this.#rank, this.#first[left], first)) first = this.#first[left];
      if (this.#shortest[left] < shortest) shortest = this.#shortest[left];
    }
    if (right !== NONE) {
      if (isLower(this.#rank, this.#first[right], first)) first = this.#first[right];
      if (this.#shortest[right] < shortest) shortest = this.#shortest[right];
    }
    if (first === this.#first[node] && shortest === this.#shortest[node]) return false;
    this.#first[node] = first;
    this.#shortest[node] = shortest;
    return true;
  }

  /** The better of `found` and the first admitted job of a subtree, in which none is under `leastWidth`. */
  #search(node: number, leastWidth: number, room: Room, found: number): number {
    if (node === NONE || !room.admits(leastWidth, this.#shortest[node])) return found;
    const width = this.keys;
    const first = this.#first[node];
    if (found !== NONE && isLower(this.#rank, found, first)) return found;
    if (room.admits(width[first], this.#length[first])) return first;
    let best = this.#search(this.left[node], leastWidth, room, found);
    const isBetter = best === NONE || isLower(this.#rank, node, best);
    if (isBetter && room.admits(width[node], this.#length[node])) best = node;
    return this.#search(this.right[node], width[node], room, best);
  }
}
