import type { Seconds } from "../../trace/metrics";
import { NONE, SortedJobs } from "./sorted-jobs";

/** The jobs that hold processors, by planned end. */
export class RunningJobs extends SortedJobs {
  readonly #width: Float64Array;
  /** The processors that each subtree's jobs hold. */
  readonly #held: Float64Array;

  constructor(plannedEnd: Float64Array, width: Float64Array) {
    super(plannedEnd);
    this.#width = width;
    this.#held = new Float64Array(width.length);
  }

  /** The planned end by which this many processors have been given back, or else the last. */
  timeToFree(processors: number): Seconds {
    let [missing, time] = [processors, NaN];
    for (let node = this.root; node !== NONE && missing > 0; ) {
      const before = this.#heldBy(this.left[node]);
      if (before >= missing) node = this.left[node];
      else {
        missing -= before + this.#width[node];
        time = this.keys[node];
        node = this.right[node];
      }
    }
    return time;
  }

  /** The processors of the jobs that are planned to end at or before this time. */
  freedBy(time: Seconds): number {
    let freed = 0;
    for (let node = this.root; node !== NONE; ) {
      if (this.keys[node] > time) node = this.left[node];
      else {
        freed += this.#heldBy(this.left[node]) + this.#width[node];
        node = this.right[node];
      }
    }
    return freed;
  }

  protected override summarise(node: number): boolean {
    this.#held[node] =
      this.#heldBy(this.left[node]) + this.#width[node] + this.#heldBy(this.right[node]);
    return true;
  }

  #heldBy(node: number): number {
    return node === NONE ? 0 : this.#held[node];
  }
}
