import { EventQueue } from "../../math/events";
import type { Seconds } from "../../trace/metrics";
import { correctedLengths, type Learner, type Replay } from "../scheduling/simulator";
import { ClusterMachine, type Running } from "./machine";
import type { Share } from "./nodes";
import type { ReasonLog } from "./reasons";
import type { Site } from "./site";
import type { Workload } from "./workload";

const [OUTAGE, EXPIRY, END, WITHDRAWAL, SUBMISSION, RELEASE, BEGIN, WAKE] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];
const JOBS_BETWEEN_REPORTS = 256;

/** Schedules a cluster. */
export interface ClusterScheduler {
  learners: Learner[];
  /** How long an ended job keeps its resources, and how long a preempted one stays out of the queue. */
  releaseDelay?: Seconds;
  requeueDelay?: Seconds;
  /** It may set the job's planning length. */
  submitted(job: number): void;
  /** The job has become eligible. */
  queued(job: number): void;
  started?(running: Running): void;
  extended?(running: Running): void;
  released?(running: Running): void;
  /** It never started, or was cancelled when it was preempted. */
  dropped?(job: number): void;
  /** Called after each moment's events, and when it asked to be. Returns when to call it next. */
  pass(hasChanged: boolean): Seconds;
  /** The error for a replay in which it leaves jobs waiting for good. */
  stalled?(): Error | undefined;
  /** Called last, even after an error. */
  close?(): void;
}

/** For each job. One that never started has NaN. */
export interface ClusterOutcome {
  start: Float64Array;
  /** Over all its attempts. */
  wait: Float64Array;
  /** Of its last attempt. */
  runtime: Float64Array;
  partition: Int32Array;
  shares: (Share[] | undefined)[];
  reservation: Float64Array;
  reservedAt: Float64Array;
  reasons: ReasonLog;
  preemptions: number;
}

export interface ReplaySetting {
  schedulerOf(machine: ClusterMachine): ClusterScheduler;
  /** How much later than recorded a job that was submitted at this time becomes eligible. */
  shake?(submit: Seconds): Seconds;
  correction: Replay["correction"];
  onProgress?(share: number): void;
}

export const replayOnNodes = (site: Site, workload: Workload, setting: ReplaySetting) =>
  new Simulator(site, workload, setting).run();

class Simulator {
  readonly #workload: Workload;
  readonly #setting: ReplaySetting;
  readonly #machine: ClusterMachine;
  readonly #scheduler: ClusterScheduler;
  readonly #events = new EventQueue();
  readonly #outcome: Omit<ClusterOutcome, "reasons" | "reservation" | "reservedAt">;
  /** With the time of its end, since the event of a preempted attempt's end is still to come. */
  readonly #running = new Map<
    number,
    { running: Running; end: Seconds; lengths?: Iterator<Seconds> }
  >();
  /** How many of its prerequisites each job still waits for. */
  readonly #unmet: Int32Array;
  readonly #dependents = new Map<number, { job: number; afterStart?: Seconds }[]>();
  /** 1 once a job's own hold is over, and 2 once it has left for good. */
  readonly #stage: Uint8Array;
  /** For each throttled array, its tasks that are eligible or running, and those that are next. */
  readonly #arrays = new Map<string, { admitted: Set<number>; held: Set<number> }>();
  #finished = 0;

  constructor(site: Site, workload: Workload, setting: ReplaySetting) {
    const { jobs, outages } = workload;
    const unknown = () => new Float64Array(jobs.length).fill(NaN);
    this.#workload = workload;
    this.#setting = setting;
    this.#outcome = {
      start: unknown(),
      wait: unknown(),
      runtime: unknown(),
      partition: new Int32Array(jobs.length),
      shares: new Array(jobs.length).fill(undefined),
      preemptions: 0,
    };
    this.#stage = new Uint8Array(jobs.length);
    this.#unmet = Int32Array.from(jobs, ({ dependency }) => dependency?.needed ?? 0);
    for (const [job, { dependency }] of jobs.entries())
      for (const { job: first, afterStart } of dependency?.on ?? []) {
        if (!this.#dependents.has(first)) this.#dependents.set(first, []);
        this.#dependents.get(first)?.push({ job, afterStart });
      }
    for (const [i, { from, to }] of outages.entries())
      for (const time of [from, to]) this.#events.schedule(OUTAGE, i, time);
    this.#machine = new ClusterMachine(site, workload, {
      started: (running) => this.#started(running),
      preempted: (running, requeues) => this.#preempted(running, requeues),
    });
    this.#scheduler = setting.schedulerOf(this.#machine);
  }

  run(): ClusterOutcome {
    try {
      return this.#run();
    } finally {
      this.#scheduler.close?.();
    }
  }

  #run(): ClusterOutcome {
    const { jobs } = this.#workload;
    const [machine, events] = [this.#machine, this.#events];
    events.schedule(SUBMISSION, 0, jobs[0].submit);
    let wakesAt = Infinity;
    while (this.#finished < jobs.length) {
      machine.now = Math.min(events.nextTime, wakesAt);
      if (machine.now === Infinity) this.#checkProgress();
      const hasChanged = events.nextTime === machine.now;
      while (events.nextTime === machine.now) {
        const { kind, subject } = events.take();
        this.#handle(kind, subject);
      }
      wakesAt = this.#scheduler.pass(hasChanged);
      if (
        this.#finished < jobs.length &&
        events.nextTime === Infinity &&
        (!hasChanged || wakesAt === Infinity)
      )
        this.#checkProgress();
    }
    const { reservation, reservedAt, reasons } = machine;
    return { ...this.#outcome, reservation, reservedAt, reasons: reasons.log };
  }

  #idlePasses = 0;

  /** With nothing running and nothing to come, a scheduler has a few more passes to start a job. */
  #checkProgress(): void {
    if (++this.#idlePasses > 1000 || this.#machine.now === Infinity)
      throw (
        this.#scheduler.stalled?.() ??
        new Error(`The policy never started job ${this.#stage.findIndex((stage) => stage < 2)}.`)
      );
  }

  #handle(kind: number, job: number): void {
    const machine = this.#machine;
    if (kind === OUTAGE) {
      machine.outages.update(this.#workload.outages[job], machine.now);
      machine.version++;
    } else if (kind === SUBMISSION) this.#submit(job);
    else if (kind === EXPIRY) this.#extend(job);
    else if (kind === END) this.#end(job);
    else if (kind === WITHDRAWAL) {
      if (!this.#running.has(job)) this.#drop(job);
    } else if (kind === WAKE) this.#enqueue(job);
    else {
      if (kind === BEGIN) this.#stage[job] ||= 1;
      // Where any one of several will do, the others come too late.
      else if (--this.#unmet[job] < 0) return;
      this.#admit(job);
    }
  }

  #submit(job: number): void {
    const { jobs } = this.#workload;
    const { submit, notBefore, withdrawn, options } = jobs[job];
    if (job + 1 < jobs.length) this.#events.schedule(SUBMISSION, job + 1, jobs[job + 1].submit);
    this.#scheduler.submitted(job);
    if (options.length === 0) {
      this.#drop(job);
      return;
    }
    const opens = options[0].demand.reservation?.from;
    const begin = Math.max(
      notBefore,
      opens === undefined ? notBefore : this.#workload.scaled(opens),
    );
    const shift = jobs[job].isUnderWay ? 0 : (this.#setting.shake?.(submit) ?? 0);
    this.#machine.note(
      job,
      this.#unmet[job] > 0 ? "Dependency" : begin > submit ? "BeginTime" : "None",
    );
    this.#events.schedule(BEGIN, job, begin + shift);
    if (withdrawn < Infinity) this.#events.schedule(WITHDRAWAL, job, withdrawn);
  }

  #arrayOf(job: number) {
    const { array, throttle } = this.#workload.jobs[job];
    if (!array || !throttle) return undefined;
    const tasks = this.#arrays.get(array) ?? {
      admitted: new Set<number>(),
      held: new Set<number>(),
    };
    this.#arrays.set(array, tasks);
    return { ...tasks, throttle };
  }

  /** Queues a job if nothing holds it any more. */
  #admit(job: number): void {
    if (this.#stage[job] !== 1 || this.#unmet[job] > 0) return;
    const array = this.#arrayOf(job);
    if (array && array.admitted.size >= array.throttle) {
      array.held.add(job);
      this.#machine.note(job, "JobArrayTaskLimit");
      return;
    }
    array?.admitted.add(job);
    this.#enqueue(job);
  }

  #enqueue(job: number): void {
    if (this.#stage[job] === 2) return;
    this.#machine.isWaiting[job] = 1;
    this.#machine.note(job, "Priority");
    this.#scheduler.queued(job);
  }

  #started(running: Running): void {
    const { option, shares, start } = running;
    const { job } = option;
    const { submit, runtime, withdrawn } = this.#workload.jobs[job];
    const outcome = this.#outcome;
    const isFirst = Number.isNaN(outcome.start[job]);
    const since = isFirst ? submit : outcome.start[job] + outcome.runtime[job];
    outcome.wait[job] = (outcome.wait[job] || 0) + start - since;
    outcome.start[job] = start;
    outcome.runtime[job] =
      withdrawn < Infinity ? Math.max(0, Math.min(option.limit, withdrawn - start)) : runtime;
    outcome.partition[job] = option.demand.partition.index;
    outcome.shares[job] = shares;
    const end = start + outcome.runtime[job] + (this.#scheduler.releaseDelay ?? 0);
    this.#running.set(job, { running, end });
    this.#events.schedule(END, job, end);
    if (running.plannedEnd < Math.min(end, start + option.limit))
      this.#events.schedule(EXPIRY, job, running.plannedEnd);
    this.#idlePasses = 0;
    this.#machine.note(job, "Running");
    this.#scheduler.started?.(running);
    if (!isFirst) return;
    for (const learner of this.#scheduler.learners) learner.start?.(job, start);
    this.#releaseDependents(job, true);
  }

  /** A forecast that has run out grows, up to the limit. */
  #extend(job: number): void {
    const current = this.#running.get(job);
    if (current?.running.plannedEnd !== this.#machine.now) return;
    const { running, end } = current;
    const { start, option } = running;
    current.lengths ??= correctedLengths(
      running.plannedEnd - start,
      option.limit,
      this.#setting.correction,
    );
    this.#machine.postpone(running, start + current.lengths.next().value);
    this.#scheduler.extended?.(running);
    if (running.plannedEnd < Math.min(end, start + option.limit))
      this.#events.schedule(EXPIRY, job, running.plannedEnd);
  }

  #end(job: number): void {
    const current = this.#running.get(job);
    if (current?.end !== this.#machine.now) return;
    this.#release(current.running);
    for (const learner of this.#scheduler.learners)
      learner.learn(job, Math.max(1, this.#outcome.runtime[job]), this.#machine.now);
    this.#finish(job);
  }

  #preempted(running: Running, requeues: boolean): void {
    const { job } = running.option;
    const { now } = this.#machine;
    this.#release(running);
    this.#outcome.preemptions++;
    this.#outcome.runtime[job] = now - running.start;
    if (!requeues || this.#workload.jobs[job].withdrawn < Infinity) {
      this.#drop(job);
      return;
    }
    this.#machine.note(job, "Preempted");
    this.#events.schedule(WAKE, job, now + (this.#scheduler.requeueDelay ?? 1));
  }

  #release(running: Running): void {
    this.#running.delete(running.option.job);
    this.#machine.release(running);
    this.#scheduler.released?.(running);
  }

  #drop(job: number): void {
    if (this.#stage[job] === 2) return;
    this.#machine.isWaiting[job] = 0;
    this.#scheduler.dropped?.(job);
    if (Number.isNaN(this.#outcome.start[job])) this.#releaseDependents(job, true);
    this.#finish(job);
  }

  #finish(job: number): void {
    this.#stage[job] = 2;
    this.#releaseDependents(job, false);
    const array = this.#arrayOf(job);
    array?.held.delete(job);
    const [next] = array?.admitted.delete(job) ? array.held : [];
    if (next !== undefined && array?.held.delete(next)) this.#admit(next);
    if (++this.#finished % JOBS_BETWEEN_REPORTS === 0)
      this.#setting.onProgress?.(this.#finished / this.#stage.length);
  }

  #releaseDependents(first: number, atStart: boolean): void {
    for (const { job, afterStart } of this.#dependents.get(first) ?? [])
      if ((afterStart !== undefined) === atStart)
        this.#events.schedule(RELEASE, job, this.#machine.now + (afterStart ?? 0));
  }
}
