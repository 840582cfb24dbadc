import { HOUR, MINUTE } from "../../../math/calendar";
import { type Event, EventQueue } from "../../../math/events";
import type { Seconds } from "../../../trace/metrics";
import { type Arrivals, Machine, type Outcome } from "./machine";

/** Events of one moment are handled in this order, and then in order of creation, as in pyss. */
const [LENGTH_EXPIRED, SUBMISSION, TERMINATION] = [0, 1, 2];

/** What is added to a planning length that has run out, the first time, the second and so on. */
const EXTENSIONS = [
  ...[1, 5, 15, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 5, 10, 20, 50, 100].map((hours) => hours * HOUR),
];
const JOBS_BETWEEN_REPORTS = 256;

/** Jobs to replay. A scheduler sees all but their run times. */
export interface Replay extends Arrivals {
  runtime: Float64Array;
  /** Whether a forecast that has run out grows in steps, or at once to the request. */
  correction: "steps" | "request";
}

export interface Learner {
  start?(job: number, now: Seconds): void;
  learn(job: number, runtime: Seconds, now: Seconds): void;
}

export interface Scheduler {
  /** They hear of every start, and of every end before the scheduler does. */
  learners: Learner[];
  /** Must set the job's planning length. */
  submitted(job: number): void;
  ended(job: number): void;
  /** A running job's planned end has been put back. */
  extended?(): void;
  /** When `wake` is next due. It follows that moment's other events. */
  wakesAt?(): Seconds;
  wake?(): void;
}

export function replay(
  jobs: Replay,
  schedulerOf: (machine: Machine) => Scheduler,
  onProgress?: (share: number) => void,
): Outcome {
  const { submit, runtime, limit, correction } = jobs;
  const events = new EventQueue();

  const machine = new Machine(jobs, (job) => {
    const { now, length } = machine;
    for (const learner of scheduler.learners) learner.start?.(job, now);
    events.expect(TERMINATION, job, now + runtime[job]);
    if (length[job] < runtime[job]) events.expect(LENGTH_EXPIRED, job, now + length[job]);
  });
  const scheduler = schedulerOf(machine);
  const corrections = new Map<number, Iterator<Seconds>>();

  function extend(job: number): void {
    const lengths =
      corrections.get(job) ?? longerAndLonger(machine.length[job], limit[job], correction);
    const length = lengths.next().value;
    const end = machine.outcome.start[job] + length;
    machine.hold(job, end);
    scheduler.extended?.();
    corrections.set(job, lengths);
    if (length < runtime[job]) events.expect(LENGTH_EXPIRED, job, end);
    else corrections.delete(job);
  }

  function handle({ time, kind, subject: job }: Event): void {
    machine.advanceTo(time);
    if (kind === LENGTH_EXPIRED) extend(job);
    else if (kind === TERMINATION) {
      machine.release(job);
      for (const learner of scheduler.learners) learner.learn(job, runtime[job], time);
      scheduler.ended(job);
    } else {
      if (job + 1 < submit.length) events.expect(SUBMISSION, job + 1, submit[job + 1]);
      if (job % JOBS_BETWEEN_REPORTS === 0) onProgress?.(job / submit.length);
      scheduler.submitted(job);
    }
  }

  if (submit.length > 0) events.expect(SUBMISSION, 0, submit[0]);
  for (;;) {
    const wakesAt = scheduler.wakesAt?.() ?? Infinity;
    if (wakesAt < events.nextTime) {
      machine.advanceTo(wakesAt);
      scheduler.wake?.();
    } else if (events.nextTime < Infinity) handle(events.take());
    else return machine.outcome;
  }
}

/** The planning lengths after the first: up to the request, and then beyond it for a job that may run on. */
function* longerAndLonger(first: Seconds, limit: Seconds, correction: Replay["correction"]) {
  if (first < limit) {
    if (correction === "steps")
      yield* EXTENSIONS.map((more) => first + more).filter((length) => length < limit);
    yield limit;
  }
  const base = Math.max(first, limit);
  yield* EXTENSIONS.map((more) => base + more);
  for (let more = 2 * EXTENSIONS[EXTENSIONS.length - 1]; ; more *= 2) yield base + more;
}
