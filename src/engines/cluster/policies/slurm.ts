import type { Seconds } from "../../../trace/metrics";
import { FairTree } from "../fair-tree";
import type { Running } from "../machine";
import { ClusterQueue, type Entry, type Starter, tierOf } from "../queue";
import { preempts } from "../workload";
import { Backfill } from "./backfill";
import type { ClusterPolicy } from "./policy";
import { Preemption } from "./preemption";
import { multifactor } from "./priority";

const DEFAULT_CRED_EXPIRE: Seconds = 120;
/** Above any partition's tier. */
const PREEMPTOR = 2 ** 20;

interface Prioritised extends Entry {
  eligible: Seconds;
  fixedPart: number;
}

/** Calls that fall every so often, from a random moment on. */
class Clock {
  due = -Infinity;
  readonly #period: Seconds;
  readonly #phase: Seconds;

  constructor(period: Seconds, chance: number) {
    this.#period = Math.max(1, period);
    this.#phase = Math.floor(chance * this.#period);
  }

  /** Whether one has fallen since this was last asked. */
  hasStruck(now: Seconds): boolean {
    const hasStruck = now >= this.due;
    this.due = this.#phase + this.#period * (Math.floor((now - this.#phase) / this.#period) + 1);
    return hasStruck;
  }
}

/** Slurm's priorities, with its main scheduler and its backfill scheduler. */
export const slurm: ClusterPolicy = (machine, context) => {
  const { site } = machine;
  const { planner, associations, random, rows } = context;
  const [cpus, nodes] = context.jobs.valuesOf("requestedProcessors", "requestedNodes");
  const weights = multifactor(site);
  const tree = new FairTree(associations, site.number("PriorityDecayHalfLife"), context.begins);
  const preemption = preempts(site) ? new Preemption(machine) : undefined;
  const queue = new ClusterQueue<Prioritised>(machine);
  const [priorities, main, backfills] = (
    ["PriorityCalcPeriod", "sched_interval", "bf_interval"] as const
  ).map((name) => new Clock(site.number(name), random()));
  const depth = site.number("default_queue_depth");
  /** The machine's version when each scheduler last found nothing to start. */
  const settled = { main: -1, backfill: -1 };

  const place: Starter = (option, room) =>
    machine.place(option, room) ?? preemption?.plan(option, room)?.shares;
  const start: Starter = (option, room) => {
    const free = machine.place(option, room);
    const { shares = free, victims = [] } =
      (free ? undefined : preemption?.plan(option, room)) ?? {};
    preemption?.evict(victims);
    if (shares) machine.start(option, shares);
    return shares;
  };
  const backfill = site.word("SchedulerType").endsWith("builtin")
    ? undefined
    : new Backfill(machine, place, start);

  const keyOf = ({ option, eligible, fixedPart }: Omit<Prioritised, "key">) =>
    -weights.priority(fixedPart, machine.now - eligible, tree.factors[option.association.index]);
  function updatePriorities(): void {
    if (!priorities.hasStruck(machine.now) || !weights.drifts) return;
    if (weights.usesFairShare) tree.rank(machine.now);
    queue.sortBy(keyOf);
    machine.version++;
  }
  function charge({ option: { association, demand } }: Running, sign: number): void {
    const factor = Number(site.qos.get(demand.qos)?.UsageFactor || 1);
    tree.charge(association, sign * factor * (demand.tres.get("billing") ?? 0), machine.now);
  }

  return {
    learners: [planner],
    releaseDelay: site.number("ReleaseDelay"),
    // A requeued job waits until the credentials of its last attempt have expired.
    requeueDelay:
      1 + Number(/cred_expire=(\d+)/.exec(site.word("AuthInfo"))?.[1] ?? DEFAULT_CRED_EXPIRE),
    submitted(job) {
      machine.length[job] = planner.forecast(job, machine.now).point;
    },
    dropped: (job) => planner.forget(job),
    started: (running) => charge(running, 1),
    released: (running) => charge(running, -1),
    queued(job) {
      updatePriorities();
      for (const option of machine.jobs[job].options) {
        const { demand } = option;
        const request = {
          cpus: cpus[rows[job]] || (demand.tres.get("cpu") ?? 0),
          nodes: nodes[rows[job]] || (demand.tres.get("node") ?? 1),
        };
        const entry = {
          option,
          tier: tierOf(option, machine) + PREEMPTOR * (preemption?.precedence(demand) ?? 0),
          eligible: machine.now,
          fixedPart: weights.fixedPart(demand, request),
        };
        queue.add({ ...entry, key: keyOf(entry) });
      }
      machine.version++;
    },
    pass(hasChanged) {
      const isBackfillDue = machine.now === backfills.due;
      const isMainDue = machine.now === main.due;
      for (const clock of [main, backfills]) clock.hasStruck(machine.now);
      if (queue.isEmpty) return Infinity;
      updatePriorities();
      if ((hasChanged || isMainDue) && machine.version !== settled.main) {
        queue.startInOrder(start, isMainDue ? Infinity : depth);
        if (isMainDue) settled.main = machine.version;
      }
      if (isBackfillDue && machine.version !== settled.backfill) {
        settled.backfill = machine.version;
        backfill?.pass(queue.entries);
      }
      return Math.min(main.due, backfills.due, priorities.due);
    },
  };
};
