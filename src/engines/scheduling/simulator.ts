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
  extended?(): void;
  /** When `wake` is next due. It follows that moment's other events. */
  wakesAt?(): Seconds;
  wake?(): void;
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

/** Every pool has a scheduler of its own. They run on one clock, so that none learns of a later event in another. */
export function replay(
  jobs: Replay,
  schedulerOf: (machine: Machine, rows: Uint32Array) => Scheduler,
  onProgress?: (share: number) => void,
): Outcome {
  const { submit, runtime, limit, correction, poolOf } = jobs;
  const events = new EventQueue();
  /** Each job's number in its pool. */
  const numbers = new Uint32Array(submit.length);

  const pools = rowsByPool(jobs).map((rows, pool) => {
    for (let job = 0; job < rows.length; job++) numbers[rows[job]] = job;
    const inPool = (values: Float64Array) =>
      rows.length === values.length ? values : gather(values, rows);
    const { processors } = jobs.pools[pool];
    const arrivals = {
      processors,
      submit: inPool(submit),
      width: inPool(jobs.width),
      limit: inPool(limit),
    };
    const machine = new Machine(arrivals, (job) => {
      const { now, length } = machine;
      const row = rows[job];
      for (const learner of scheduler.learners) learner.start?.(job, now);
      events.schedule(TERMINATION, row, now + runtime[row]);
      if (length[job] < runtime[row]) events.schedule(LENGTH_EXPIRED, row, now + length[job]);
    });
    const scheduler: Scheduler = schedulerOf(machine, rows);
    return { rows, machine, scheduler, wakesAt: Infinity };
  });
  let ended = 0;
  const corrections = new Map<number, Iterator<Seconds>>();

  function extend(row: number): void {
    const { machine, scheduler } = pools[poolOf[row]];
    const job = numbers[row];
    const lengths =
      corrections.get(row) ?? correctedLengths(machine.length[job], limit[row], correction);
    const length = lengths.next().value;
    const end = machine.outcome.start[job] + length;
    machine.hold(job, end);
    scheduler.extended?.();
    corrections.set(row, lengths);
    if (length < runtime[row]) events.schedule(LENGTH_EXPIRED, row, end);
    else corrections.delete(row);
  }

  function handle(kind: number, row: number, time: Seconds): void {
    const pool = pools[poolOf[row]];
    const { machine, scheduler } = pool;
    const job = numbers[row];
    if (kind === WAKE && time !== pool.wakesAt) return;
    machine.advanceTo(time);
    if (kind === LENGTH_EXPIRED) extend(row);
    else if (kind === TERMINATION) {
      machine.release(job);
      for (const learner of scheduler.learners) learner.learn(job, runtime[row], time);
      scheduler.ended(job);
      if (++ended % JOBS_BETWEEN_REPORTS === 0) onProgress?.(ended / submit.length);
    } else if (kind === SUBMISSION) scheduler.submitted(job);
    else {
      pool.wakesAt = Infinity;
      scheduler.wake?.();
    }
    const wakesAt = scheduler.wakesAt?.() ?? Infinity;
    if (wakesAt !== pool.wakesAt && wakesAt < Infinity) events.schedule(WAKE, row, wakesAt);
    pool.wakesAt = wakesAt;
  }

  function handleBefore(time: Seconds): void {
    while (events.hasBefore(time, SUBMISSION)) {
      const event = events.take();
      handle(event.kind, event.subject, event.time);
    }
  }

  for (let row = 0; row < submit.length; row++) {
    handleBefore(submit[row]);
    handle(SUBMISSION, row, submit[row]);
  }
  handleBefore(Infinity);
  const outcome = joinPools(pools.map(({ rows, machine }) => ({ rows, columns: machine.outcome })));
  if (ended < submit.length)
    throw new Error(`The policy never started job ${outcome.start.findIndex(Number.isNaN)}.`);
  return outcome;
}

/** The planning lengths after the first: up to the request, and then beyond it for a job that may run on. */
function* correctedLengths(first: Seconds, limit: Seconds, correction: Replay["correction"]) {
  if (first < limit) {
    if (correction === "steps")
      yield* EXTENSIONS.map((more) => first + more).filter((length) => length < limit);
    yield limit;
  }
  const base = Math.max(first, limit);
  yield* EXTENSIONS.map((more) => base + more);
  for (let more = 2 * EXTENSIONS[EXTENSIONS.length - 1]; ; more *= 2) yield base + more;
}
