import type { Seconds } from "../../trace/metrics";
import { Profile } from "./profile";
import { RunningJobs } from "./running-jobs";
import { NONE } from "./sorted-jobs";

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
  readonly #running: RunningJobs;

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
    this.#running = new RunningJobs(this.#plannedEnd, width);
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
    this.#running.add(job);
    this.free -= this.width[job];
  }

  /** A job planned to end at this very moment is already seen as gone. */
  advanceTo(now: Seconds): void {
    this.now = now;
    const running = this.#running;
    while (running.lowest !== NONE && this.#plannedEnd[running.lowest] <= now)
      this.#drop(running.lowest);
  }

  release(job: number): void {
    if (this.#plannedEnd[job] > this.now) this.#drop(job);
  }

  /** When a job of this width is planned to fit, and how many processors it leaves over then. */
  shadowOf(width: number): { shadowTime: Seconds; extra: number } {
    const shadowTime = width > this.free ? this.#running.timeToFree(width - this.free) : this.now;
    return { shadowTime, extra: this.free + this.#running.freedBy(shadowTime) - width };
  }

  /** The availability profile left by the running jobs. */
  profile(): Profile {
    const [times, freed] = [[this.now], [0]];
    let held = 0;
    this.#running.scan((job) => {
      if (held === 0 || times[times.length - 1] !== this.#plannedEnd[job])
        times.push(this.#plannedEnd[job]);
      held += this.width[job];
      freed[times.length - 1] = held;
      return true;
    });
    return new Profile(
      times,
      freed.map((back) => this.processors - held + back),
    );
  }

  #drop(job: number): void {
    this.#running.remove(job);
    this.free += this.width[job];
  }
}
