import { HOUR, MINUTE } from "../../math/calendar";
import { EventQueue } from "../../math/events";
import { gather } from "../../math/order";
import type { Seconds } from "../../trace/metrics";
import { type Arrivals, Machine, type Outcome } from "./machine";

/** Events of one moment are handled in this order, and then in order of creation, as in pyss. */
const [LENGTH_EXPIRED, SUBMISSION, TERMINATION, WAKE] = [0, 1, 2, 3];

/** What is added to a planning length that has run out, the first time, the second and so on. */
const EXTENSIONS = [
  ...[1, 5, 15, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 5, 10, 20, 50, 100].map((hours) => hours * HOUR),
];
const JOBS_BETWEEN_REPORTS = 256;

/** Jobs to replay. A scheduler sees all but their run times. */
export interface Replay extends Omit<Arrivals, "processors"> {
  pools: { processors: number }[];
  /** Each job's index in `pools`. */
  poolOf: Int32Array;
  runtime: Float64Array;
  /** Whether a forecast that has run out grows in steps, or at once to the request. */
  correction: "steps" | "request";
}

export interface Learner {
  start?(job: number, now: Seconds): void;
  learn(job: number, runtime: Seconds, now: Seconds): void;
}

/** Schedules one pool, whose jobs are numbered from 0. */
export interface Scheduler {
  /** Notified of every start, and of every end before the scheduler is. */
  learners: Learner[];
  /** Must set the job's planning length. */
  submitted(job: number): void;
  ended(job: number): void;
  /** Called when a running job's planned end has been postponed. */
  extended?(job: number): void;
  /** When `wake` is next due. It follows that moment's other events. */
  wakesAt?(): Seconds;
  wake?(): void;
  /** The error for a replay that ends with some of its jobs still waiting. */
  stalled?(): Error;
  /** Called last, even after an error. */
  close?(): void;
}

/** Each pool's jobs, in order. */
export function rowsByPool({ pools, poolOf }: Pick<Replay, "pools" | "poolOf">): Uint32Array[] {
  const counts = new Uint32Array(pools.length);
  for (let job = 0; job < poolOf.length; job++) counts[poolOf[job]]++;
  const rows = Array.from(counts, (count) => new Uint32Array(count));
  for (let job = poolOf.length - 1; job >= 0; job--) rows[poolOf[job]][--counts[poolOf[job]]] = job;
  return rows;
}

/** Columns for all the jobs, from those that each pool has for its own. */
export function joinPools<Columns extends { [Name in keyof Columns]?: Float64Array }>(
  parts: { rows: Uint32Array; columns: Columns }[],
): Columns {
  if (parts.length === 1) return parts[0].columns;
  const count = parts.reduce((sum, { rows }) => sum + rows.length, 0);
  const joined: Record<string, Float64Array> = {};
  for (const { rows, columns } of parts)
    for (const [name, values] of Object.entries<Float64Array>(columns as typeof joined)) {
      joined[name] ??= new Float64Array(count);
      for (let job = 0; job < rows.length; job++) joined[name][rows[job]] = values[job];
    }
  return joined as Columns;
}

type SchedulerOf = (machine: Machine, rows: Uint32Array) => Scheduler;

interface RunningPool {
  rows: Uint32Array;
  machine: Machine;
  scheduler: Scheduler;
  wakesAt: Seconds;
}

/** Every pool has a scheduler of its own. They run on one clock, so that none learns of a later event in another. */
export function replay(
  jobs: Replay,
  schedulerOf: SchedulerOf,
  onProgress?: (share: number) => void,
): Outcome {
  const schedulers: Scheduler[] = [];
  const kept: SchedulerOf = (...pool) => schedulers[schedulers.push(schedulerOf(...pool)) - 1];
  try {
    return new Simulator(jobs, kept, onProgress).run();
  } finally {
    for (const scheduler of schedulers) scheduler.close?.();
  }
}

class Simulator {
  readonly #jobs: Replay;
  readonly #onProgress?: (share: number) => void;
  /** All but the submissions, which are in order already. */
  readonly #events = new EventQueue();
  readonly #pools: RunningPool[];
  /** Each job's number in its pool. */
  readonly #numbers: Uint32Array;
  readonly #corrections = new Map<number, Iterator<Seconds>>();
  #ended = 0;

  constructor(jobs: Replay, schedulerOf: SchedulerOf, onProgress?: (share: number) => void) {
    const { pools, poolOf, submit, width, limit, runtime, correction } = jobs;
    this.#jobs = { pools, poolOf, submit, width, limit, runtime, correction };
    this.#onProgress = onProgress;
    this.#numbers = new Uint32Array(submit.length);
    this.#pools = rowsByPool(jobs).map((rows, pool) => {
      for (let job = 0; job < rows.length; job++) this.#numbers[rows[job]] = job;
      const inPool = (values: Float64Array) =>
        rows.length === values.length ? values : gather(values, rows);
      const arrivals = {
        processors: pools[pool].processors,
        submit: inPool(submit),
        width: inPool(width),
        limit: inPool(limit),
      };
      const machine = new Machine(arrivals, (job) => this.#started(this.#pools[pool], job));
      return { rows, machine, scheduler: schedulerOf(machine, rows), wakesAt: Infinity };
    });
  }

  run(): Outcome {
    const { submit } = this.#jobs;
    this.#onProgress?.(0);
    for (let row = 0; row < submit.length; row++) {
      this.#handleBefore(submit[row]);
      this.#handle(SUBMISSION, row, submit[row]);
    }
    this.#handleBefore(Infinity);
    const outcome = joinPools(
      this.#pools.map(({ rows, machine }) => ({ rows, columns: machine.outcome })),
    );
    if (this.#ended === submit.length) return outcome;
    const row = outcome.start.findIndex(Number.isNaN);
    const { scheduler } = this.#pools[this.#jobs.poolOf[row]];
    throw scheduler.stalled?.() ?? new Error(`The policy never started job ${row}.`);
  }

  #handleBefore(submission: Seconds): void {
    while (this.#events.hasBefore(submission, SUBMISSION)) {
      const { kind, subject, time } = this.#events.take();
      this.#handle(kind, subject, time);
    }
  }

  #handle(kind: number, row: number, time: Seconds): void {
    const { poolOf, runtime } = this.#jobs;
    const pool = this.#pools[poolOf[row]];
    const { machine, scheduler } = pool;
    const job = this.#numbers[row];
    if (kind === WAKE && time !== pool.wakesAt) return;
    machine.advanceTo(time);
    if (kind === SUBMISSION) scheduler.submitted(job);
    else if (kind === LENGTH_EXPIRED) this.#extend(pool, job);
    else if (kind === TERMINATION) {
      machine.release(job);
      for (const learner of scheduler.learners) learner.learn(job, runtime[row], time);
      scheduler.ended(job);
      // Ends follow the work done, where a whole array may be submitted at once.
      if (++this.#ended % JOBS_BETWEEN_REPORTS === 0)
        this.#onProgress?.(this.#ended / runtime.length);
    } else {
      pool.wakesAt = Infinity;
      scheduler.wake?.();
    }
    if (!scheduler.wakesAt) return;
    const wakesAt = scheduler.wakesAt();
    if (wakesAt !== pool.wakesAt && wakesAt < Infinity) this.#events.schedule(WAKE, row, wakesAt);
    pool.wakesAt = wakesAt;
  }

  #started({ rows, machine, scheduler }: RunningPool, job: number): void {
    const { now, length } = machine;
    const row = rows[job];
    const runtime = this.#jobs.runtime[row];
    for (const learner of scheduler.learners) learner.start?.(job, now);
    this.#events.schedule(TERMINATION, row, now + runtime);
    if (length[job] < runtime) this.#events.schedule(LENGTH_EXPIRED, row, now + length[job]);
  }

  #extend({ rows, machine, scheduler }: RunningPool, job: number): void {
    const { limit, runtime, correction } = this.#jobs;
    const row = rows[job];
    const lengths =
      this.#corrections.get(row) ?? correctedLengths(machine.length[job], limit[row], correction);
    const length = lengths.next().value;
    const end = machine.outcome.start[job] + length;
    machine.hold(job, end);
    scheduler.extended?.(job);
    this.#corrections.set(row, lengths);
    if (length < runtime[row]) this.#events.schedule(LENGTH_EXPIRED, row, end);
    else this.#corrections.delete(row);
  }
}

/** The planning lengths after the first: up to the request, and then beyond it for a job that may run on. */
export function* correctedLengths(
  first: Seconds,
  limit: Seconds,
  correction: Replay["correction"],
) {
  if (first < limit) {
    if (correction === "steps")
      yield* EXTENSIONS.map((more) => first + more).filter((length) => length < limit);
    yield limit;
  }
  const base = Math.max(first, limit);
  yield* EXTENSIONS.map((more) => base + more);
  for (let more = 2 * EXTENSIONS[EXTENSIONS.length - 1]; ; more *= 2) yield base + more;
}
