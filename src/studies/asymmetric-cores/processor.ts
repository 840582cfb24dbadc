import type { OnProgress } from "../../contracts/experiment";
import { EventQueue } from "../../math/events";

const CRITICALITY_DECAY = 0.9;
const QUANTA_BETWEEN_REPORTS = 4096;

export interface ThreadPlan {
  /** The work in each phase. */
  work: number[];
  speedUp: number;
  estimate: number;
}

export interface JobPlan {
  arrival: number;
  threads: ThreadPlan[];
}

export interface Job {
  index: number;
  threads: Thread[];
  phase: number;
  unfinished: number;
  virtualTime: number;
}

export interface Thread extends ThreadPlan {
  job: Job;
  /** Work left in this phase. At 0 the thread waits at the barrier. */
  left: number;
  /** How much it has lately kept its siblings waiting. */
  criticality: number;
  /** Quanta run on any core. It starts at the minimum over the threads that are runnable on arrival. */
  ran: number;
  label: "big" | "little" | "any";
}

/** The cores are numbered with the big ones first. */
export interface Cores {
  big: number;
  little: number;
}

/** Gives each core its thread for one quantum. */
export type Selector = (runnable: Thread[], quantum: number) => (Thread | undefined)[];

export type OnQuantum = (
  quantum: number,
  placed: (Thread | undefined)[],
  runnable: Thread[],
) => void;

const leastOf = <T>(all: T[], of: (each: T) => number) =>
  all.length > 0 ? all.reduce((least, each) => Math.min(least, of(each)), Infinity) : 0;

/** Returns each job's end time, in quanta. */
export function runJobs(
  plans: JobPlan[],
  cores: Cores,
  select: Selector,
  { onQuantum, onProgress }: { onQuantum?: OnQuantum; onProgress?: OnProgress } = {},
): number[] {
  const arrivals = new EventQueue();
  for (const [i, { arrival }] of plans.entries()) arrivals.schedule(0, i, arrival);
  const ends = plans.map(() => NaN);
  let jobs: Job[] = [];
  let runnable: Thread[] = [];
  let [ended, hasChanged] = [0, false];

  function arrive(index: number): void {
    const virtualTime = leastOf(jobs, (each) => each.virtualTime);
    const ran = leastOf(runnable, (thread) => thread.ran);
    const job: Job = { index, threads: [], phase: -1, unfinished: 0, virtualTime };
    job.threads = plans[index].threads.map(({ work, speedUp, estimate }) => ({
      work,
      speedUp,
      estimate,
      job,
      left: 0,
      criticality: 0,
      ran,
      label: "any",
    }));
    jobs.push(job);
    startPhase(job);
  }

  function startPhase(job: Job): void {
    job.phase++;
    job.unfinished = job.threads.length;
    for (const thread of job.threads) thread.left = thread.work[job.phase];
    hasChanged = true;
  }

  function work(thread: Thread, speed: number, quantum: number): void {
    const { job } = thread;
    job.virtualTime += Math.min(speed, thread.left);
    thread.left -= speed;
    thread.ran++;
    if (thread.left > 1e-9) return;
    thread.left = 0;
    hasChanged = true;
    if (--job.unfinished > 0) return;
    if (job.phase + 1 < thread.work.length) startPhase(job);
    else {
      ends[job.index] = quantum + 1;
      ended++;
      jobs = jobs.filter((each) => each !== job);
    }
  }

  for (let quantum = 0; ended < plans.length; quantum++) {
    if (jobs.length === 0) quantum = Math.max(quantum, Math.ceil(arrivals.nextTime));
    while (arrivals.nextTime <= quantum) arrive(arrivals.take().subject);
    if (hasChanged)
      runnable = jobs.flatMap(({ threads }) => threads.filter(({ left }) => left > 0));
    hasChanged = false;
    for (const { threads, unfinished } of jobs) {
      const blockedPerRunning = (threads.length - unfinished) / unfinished;
      for (const thread of threads)
        thread.criticality =
          CRITICALITY_DECAY * thread.criticality + (thread.left > 0 ? blockedPerRunning : 0);
    }
    const placed = select(runnable, quantum);
    onQuantum?.(quantum, placed, runnable);
    for (let core = 0; core < placed.length; core++) {
      const thread = placed[core];
      if (thread) work(thread, core < cores.big ? thread.speedUp : 1, quantum);
    }
    if (quantum % QUANTA_BETWEEN_REPORTS === 0) onProgress?.(ended / plans.length);
  }
  return ends;
}
