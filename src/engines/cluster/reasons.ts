import type { Seconds } from "../../trace/metrics";

/** Slurm's words, and two for a user's own policy, with what they mean. Any other reason is the name of a limit. */
export const REASONS = {
  None: "the scheduler had not yet looked at it",
  Priority: "jobs ahead of it were waiting for the same nodes",
  Resources: "it was first in line, and its nodes were not free",
  Reservation: "it could not have ended before its nodes went out of service",
  Dependency: "a job that it depends on had not ended",
  JobArrayTaskLimit: "its array had as many tasks under way as it allows",
  BeginTime: "it was held until its recorded Eligible time",
  Preempted: "it had been preempted, and was not yet eligible again",
  Policy: "the policy had not chosen it",
  Unplaced: "the policy had chosen it, but no nodes had room for it",
  Running: "it ran",
};

/** Every change of a job's reason, in order of time. */
export interface ReasonLog {
  jobs: Int32Array;
  times: Float64Array;
  /** Indices into `names`. */
  codes: Int32Array;
  names: string[];
}

export class Reasons {
  readonly #latest: (string | undefined)[];
  readonly #codes = new Map<string, number>();
  /** A job, a time and a code in turn. */
  readonly #changes: number[] = [];

  constructor(jobs: number) {
    this.#latest = new Array(jobs).fill(undefined);
  }

  of(job: number): string | undefined {
    return this.#latest[job];
  }

  note(job: number, reason: string, now: Seconds): void {
    if (this.#latest[job] === reason) return;
    this.#latest[job] = reason;
    if (!this.#codes.has(reason)) this.#codes.set(reason, this.#codes.size);
    this.#changes.push(job, now, this.#codes.get(reason) as number);
  }

  get log(): ReasonLog {
    const every = { length: this.#changes.length / 3 };
    const part = (offset: number) => (_: unknown, i: number) => this.#changes[3 * i + offset];
    return {
      jobs: Int32Array.from(every, part(0)),
      times: Float64Array.from(every, part(1)),
      codes: Int32Array.from(every, part(2)),
      names: [...this.#codes.keys()],
    };
  }
}

/** One job's reasons, each with the time from which it held. */
export function reasonsOf({ jobs, times, codes, names }: ReasonLog, job: number) {
  const found: { from: Seconds; reason: string }[] = [];
  for (let i = jobs.indexOf(job); i >= 0; i = jobs.indexOf(job, i + 1)) {
    if (found.at(-1)?.from === times[i]) found.pop();
    if (found.at(-1)?.reason !== names[codes[i]])
      found.push({ from: times[i], reason: names[codes[i]] });
  }
  return found;
}
