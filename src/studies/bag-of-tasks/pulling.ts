import { max } from "d3-array";
import { EventQueue } from "../../math/events";
import { billOf, type Job, type Machine } from "./packing";

const [END, PLAN] = [0, 1];
/** Limits how often the plan is remade before the deadline, however short the billing period. */
const MOST_PLANS = 200;

/** Learns the mean work of a task as tasks end. */
export interface Estimator {
  /** NaN while it has no estimate. */
  readonly mean: number;
  learn(task: number): void;
  /** A billing period has ended. */
  review?(): void;
}

export interface Pulled {
  makespan: number;
  cost: number;
  runs: { machine: number; task: number; from: number; to: number }[];
}

/**
 * How many machines, cheapest first, are needed to finish these equal tasks in time. All, if none
 * suffice.
 */
function machinesFor(machines: Machine[], tasks: number, mean: number, seconds: number): number {
  let capacity = 0;
  for (const [i, { speed }] of machines.entries()) {
    capacity += Math.floor((speed * seconds) / mean);
    if (capacity >= tasks) return i + 1;
  }
  return machines.length;
}

/**
 * Free machines pull the next task, without knowing its length. Until there is an estimate `explorers`
 * machines work; from then on, a plan for equal tasks is made every billing period.
 */
export function pull(
  job: Job,
  order: number[],
  deadline: number,
  estimator: Estimator,
  initialMachines: number,
): Pulled {
  const { works, machines, billing } = job;
  const events = new EventQueue();
  const runs: Pulled["runs"] = [];
  /** Since when each machine has been working without a break. */
  const rentedSince = machines.map(() => NaN);
  const busy = machines.map(() => false);
  const free = machines.filter(({ price }) => price === 0).length;
  const period = billing * Math.ceil(deadline / MOST_PLANS / billing);
  let [wanted, cost, ended, hasPlan, isDue] = [initialMachines, 0, 0, false, true];

  events.schedule(PLAN, 0, 0);
  events.run(
    ({ kind, subject, time }) => {
      if (kind === END) {
        busy[runs[subject].machine] = false;
        estimator.learn(runs[subject].task);
        ended++;
      } else if (runs.length < order.length) {
        estimator.review?.();
        isDue = true;
        events.schedule(PLAN, 0, time + period);
      }
    },
    (now) => {
      if ((isDue || !hasPlan) && estimator.mean > 0) {
        // A task that is under way counts as half done.
        const left = order.length - runs.length + (runs.length - ended) / 2;
        wanted = machinesFor(machines, left, estimator.mean, deadline - now);
        hasPlan = true;
      }
      isDue = false;
      for (const [i, machine] of machines.entries()) {
        if (busy[i]) continue;
        const task = i < Math.max(wanted, free) ? order[runs.length] : undefined;
        if (task === undefined) {
          if (rentedSince[i] >= 0) cost += billOf(machine, now - rentedSince[i], billing);
          rentedSince[i] = NaN;
          continue;
        }
        const to = now + works[task] / machine.speed;
        events.schedule(END, runs.length, to);
        runs.push({ machine: i, task, from: now, to });
        busy[i] = true;
        if (Number.isNaN(rentedSince[i])) rentedSince[i] = now;
      }
    },
  );
  return { makespan: max(runs, ({ to }) => to) ?? 0, cost, runs };
}

/** An estimator that gives the sample's mean once every sampled task has ended. */
export function fromSample(sample: number[], mean: number): Estimator {
  const awaited = new Set(sample);
  return {
    get mean() {
      return awaited.size === 0 ? mean : NaN;
    },
    learn: (task) => void awaited.delete(task),
  };
}
