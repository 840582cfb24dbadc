import type { Seconds } from "../../../trace/metrics";

/** What is known of a job when it is submitted. */
export interface Submission {
  job: number;
  request: Seconds;
  logRequest: number;
  logSize: number;
  logGpus: number;
  executable: number;
  /** Its name with digits removed, so that the jobs of a parameter sweep match. */
  stem: number;
  /** One code for its queue, partition and QOS. */
  queue: number;
  memory: number;
  /** How many jobs its user had submitted just before it, in quick succession. */
  placeInBatch: number;
  /** Logarithms of its user's last run time, and of the number of their unfinished jobs. */
  previous: number;
  backlog: number;
}

/** Where each of a finished job's numbers is, from its offset. */
export const AT = {
  job: 0,
  request: 1,
  logRequest: 2,
  logSize: 3,
  logGpus: 4,
  executable: 5,
  stem: 6,
  queue: 7,
  memory: 8,
  placeInBatch: 9,
  previous: 10,
  backlog: 11,
  ended: 12,
  runtime: 13,
  logRuntime: 14,
} as const;
const WIDTH = Object.keys(AT).length;

/**
 * The last submitted of some finished jobs, in submission order. They are a ring of numbers, because
 * a long log leaves millions of them, and as objects they would slow every garbage collection.
 */
export class FinishedJobs {
  count = 0;
  values = new Float64Array(0);
  readonly #most: number;
  #first = 0;

  constructor(most: number) {
    this.#most = most;
  }

  offsetOf(place: number): number {
    const slot = this.#first + place;
    return WIDTH * (slot < this.#most ? slot : slot - this.#most);
  }

  /** How many of these were submitted before all the others. */
  countBefore(others: FinishedJobs): number {
    return this.#placeOf(others.#jobAt(0) - 1);
  }

  add(submission: Submission, runtime: Seconds, logRuntime: number, ended: Seconds): void {
    let place = this.#placeOf(submission.job);
    if (this.count === this.#most) {
      if (place-- === 0) return;
      this.#first = (this.#first + 1) % this.#most;
      this.count--;
    } else if (this.values.length === WIDTH * this.count) this.#grow();
    const { values } = this;
    for (let later = this.count++; later > place; later--) {
      const to = this.offsetOf(later);
      const from = this.offsetOf(later - 1);
      for (let i = 0; i < WIDTH; i++) values[to + i] = values[from + i];
    }
    const at = this.offsetOf(place);
    values[at + AT.job] = submission.job;
    values[at + AT.request] = submission.request;
    values[at + AT.logRequest] = submission.logRequest;
    values[at + AT.logSize] = submission.logSize;
    values[at + AT.logGpus] = submission.logGpus;
    values[at + AT.executable] = submission.executable;
    values[at + AT.stem] = submission.stem;
    values[at + AT.queue] = submission.queue;
    values[at + AT.memory] = submission.memory;
    values[at + AT.placeInBatch] = submission.placeInBatch;
    values[at + AT.previous] = submission.previous;
    values[at + AT.backlog] = submission.backlog;
    values[at + AT.ended] = ended;
    values[at + AT.runtime] = runtime;
    values[at + AT.logRuntime] = logRuntime;
  }

  #jobAt(place: number): number {
    return this.values[this.offsetOf(place) + AT.job];
  }

  /** How many of these were submitted no later than a job. */
  #placeOf(job: number): number {
    let place = this.count;
    while (place > 0 && this.#jobAt(place - 1) > job) place--;
    return place;
  }

  /** The ring turns only once it is full, so until then its values are in order. */
  #grow(): void {
    const grown = new Float64Array(WIDTH * Math.min(2 * this.count || 2, this.#most));
    grown.set(this.values);
    this.values = grown;
  }
}
