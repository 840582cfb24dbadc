import type { Seconds } from "../../trace/metrics";
import { Profile } from "./profile";

/** What a scheduler knows of the machine, and of the jobs in submission order. */
export interface Arrivals {
  processors: number;
  submit: Float64Array;
  width: Float64Array;
  /** The requested time, or the run time for a job with no request. */
  limit: Float64Array;
}

/** One value per job. */
export interface Outcome {
  start: Float64Array;
  /** The first start that the scheduler reserved for it, and when it did so. NaN if it never did. */
  reservation: Float64Array;
  reservedAt: Float64Array;
}

/**
 * The machine as the scheduler sees it: a job holds its processors until its planned end, or until
 * its termination is handled if that comes first.
 */
export class Machine {
  now: Seconds = 0;
  free: number;
  readonly processors: number;
  readonly submit: Float64Array;
  readonly width: Float64Array;
  readonly limit: Float64Array;
  /** How long the scheduler first planned each job to run. */
  readonly length: Float64Array;
  readonly outcome: Outcome;
  readonly #onStart: (job: number) => void;
  readonly #plannedEnd: Float64Array;
  /** Latest planned end first, so that the next to go is taken from the end. */
  readonly #holding: number[] = [];

  constructor({ processors, submit, width, limit }: Arrivals, onStart: (job: number) => void) {
    const unknown = () => new Float64Array(width.length).fill(NaN);
    this.free = this.processors = processors;
    this.submit = submit;
    this.width = width;
    this.limit = limit;
    this.length = unknown();
    this.outcome = { start: unknown(), reservation: unknown(), reservedAt: unknown() };
    this.#onStart = onStart;
    this.#plannedEnd = unknown();
  }

  /** Valid only for a job that has been submitted. */
  isWaiting(job: number): boolean {
    return Number.isNaN(this.outcome.start[job]);
  }

  /** Throws on a policy's fault, which would else give waits that look good. */
  start(job: number): void {
    if (!this.isWaiting(job)) throw new Error(`The policy started job ${job} twice.`);
    if (!(this.length[job] >= 0))
      throw new Error(`The policy started job ${job} with no planning length.`);
    if (this.width[job] > this.free)
      throw new Error(
        `The policy started job ${job}, which needs ${this.width[job]} processors, with ${this.free} free.`,
      );
    this.outcome.start[job] = this.now;
    this.hold(job, this.now + this.length[job]);
    this.#onStart(job);
  }

  plannedEnd(job: number): Seconds {
    return this.#plannedEnd[job];
  }

  noteReservation(job: number, time: Seconds): void {
    if (!Number.isNaN(this.outcome.reservation[job]) || time <= this.now) return;
    this.outcome.reservation[job] = time;
    this.outcome.reservedAt[job] = this.now;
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

  /** The availability profile left by the running jobs, or by those for which `counts` is true. */
  profile(counts: (job: number) => unknown = () => true): Profile {
    const [times, free] = [[] as Seconds[], [] as number[]];
    let left = this.processors;
    for (const job of this.#holding) {
      if (!counts(job)) continue;
      if (times.at(-1) !== this.#plannedEnd[job]) {
        times.push(this.#plannedEnd[job]);
        free.push(left);
      }
      left -= this.width[job];
    }
    return new Profile([this.now, ...times.reverse()], [left, ...free.reverse()]);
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
