import TinyQueue from "tinyqueue";
import { HOUR, MINUTE } from "../../math/calendar";
import type { Seconds } from "../../trace/metrics";
import { Machine, type Replay } from "./machine";
import type { Policy } from "./policies/policy";
import { Queue } from "./queue";

/** Events of one moment are handled in this order, and then in order of creation, as in pyss. */
const [ESTIMATE_EXPIRED, SUBMISSION, TERMINATION] = [0, 1, 2];

/** What is added to an estimate that has run out, the first time, the second and so on. */
const EXTENSIONS = [
  ...[1, 5, 15, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 5, 10, 20, 50, 100].map((hours) => hours * HOUR),
];
const JOBS_BETWEEN_REPORTS = 4096;

interface Event {
  time: Seconds;
  kind: number;
  created: number;
  job: number;
}

/** Each job's start under a policy. */
export function replay(
  jobs: Replay,
  policy: Policy,
  onProgress?: (share: number) => void,
): Float64Array {
  const { submit, runtime, estimate } = jobs;
  const start = new Float64Array(submit.length);
  const extensions = new Uint8Array(submit.length);
  const queue = new Queue(submit.length);
  const events = new TinyQueue<Event>(
    [],
    (a, b) => a.time - b.time || a.kind - b.kind || a.created - b.created,
  );
  let created = 0;
  const expect = (kind: number, job: number, time: Seconds) =>
    events.push({ time, kind, created: created++, job });

  const machine = new Machine(jobs, (job) => {
    queue.remove(job);
    start[job] = machine.now;
    expect(TERMINATION, job, start[job] + runtime[job]);
    if (estimate[job] < runtime[job]) expect(ESTIMATE_EXPIRED, job, start[job] + estimate[job]);
  });

  function extend(job: number): void {
    const beyondTheList = Math.max(0, ++extensions[job] - EXTENSIONS.length);
    const length =
      estimate[job] + EXTENSIONS[extensions[job] - beyondTheList - 1] * 2 ** beyondTheList;
    machine.hold(job, start[job] + length);
    if (length < runtime[job]) expect(ESTIMATE_EXPIRED, job, start[job] + length);
  }

  if (submit.length > 0) expect(SUBMISSION, 0, submit[0]);
  for (let event = events.pop(); event; event = events.pop()) {
    const { time, kind, job } = event;
    machine.advanceTo(time);
    if (kind === ESTIMATE_EXPIRED) {
      extend(job);
      continue;
    }
    if (kind === TERMINATION) machine.release(job);
    else {
      queue.add(job);
      if (job + 1 < submit.length) expect(SUBMISSION, job + 1, submit[job + 1]);
      if (job % JOBS_BETWEEN_REPORTS === 0) onProgress?.(job / submit.length);
    }
    policy(machine, queue);
  }
  return start;
}
