import type { Seconds } from "../../trace/metrics";

/** Jobs to replay, in submission order. */
export interface Replay {
  processors: number;
  submit: Float64Array;
  runtime: Float64Array;
  width: Float64Array;
  /** How long the scheduler expects each job to run. */
  estimate: Float64Array;
}

/**
 * The machine as the scheduler sees it: a job holds its processors until its planned end, or until
 * its termination is handled if that comes first.
 */
export class Machine {
  now: Seconds = 0;
  free: number;
  readonly width: Float64Array;
  readonly estimate: Float64Array;
  readonly #onStart: (job: number) => void;
  readonly #plannedEnd: Float64Array;
  /** Latest planned end first, so that the next to go is taken from the end. */
  readonly #holding: number[] = [];

  constructor({ processors, width, estimate }: Replay, onStart: (job: number) => void) {
    this.free = processors;
    this.width = width;
    this.estimate = estimate;
    this.#onStart = onStart;
    this.#plannedEnd = new Float64Array(width.length);
  }

  start(job: number): void {
    this.hold(job, this.now + this.estimate[job]);
    this.#onStart(job);
  }

  hold(job: number, plannedEnd: Seconds): void {
    this.#plannedEnd[job] = plannedEnd;
    this.#holding.splice(this.#placeOf(plannedEnd), 0, job);
    this.free -= this.width[job];
  }

  /** A job planned to end at this very moment is already seen as gone. */
  advanceTo(now: Seconds): void {
    this.now = now;
    const holding = this.#holding;
    while (holding.length > 0 && this.#plannedEnd[holding[holding.length - 1]] <= now) {
      this.free += this.width[holding[holding.length - 1]];
      holding.pop();
    }
  }

  release(job: number): void {
    if (this.#plannedEnd[job] <= this.now) return;
    this.#holding.splice(this.#holding.indexOf(job, this.#placeOf(this.#plannedEnd[job])), 1);
    this.free += this.width[job];
  }

  /** When a job of this width is planned to fit, and how many processors it leaves over then. */
  shadowOf(width: number): { shadowTime: Seconds; extra: number } {
    let free = this.free;
    let shadowTime = this.now;
    for (let i = this.#holding.length - 1; i >= 0; i--) {
      const job = this.#holding[i];
      if (free >= width && this.#plannedEnd[job] > shadowTime) break;
      shadowTime = this.#plannedEnd[job];
      free += this.width[job];
    }
    return { shadowTime, extra: free - width };
  }

  /** The first place in `holding` whose job is planned to end at or before this time. */
  #placeOf(time: Seconds): number {
    let [low, high] = [0, this.#holding.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#plannedEnd[this.#holding[middle]] > time) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
