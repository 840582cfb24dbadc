import type { Seconds } from "../../../trace/metrics";
import type { Room } from "../jobs-by-shape";
import type { Arrivals, Machine } from "../machine";
import { type Order, Queue } from "../queue";
import { replay } from "../simulator";
import { NONE } from "../sorted-jobs";
import { type Arrived, ageingLimits, orderReader, withAgeing } from "./orders";
import type { Estimate, Policy, PolicyContext } from "./policy";

interface Rules {
  order: Order;
  /** The order in which jobs are tried for backfilling. Unset means no backfilling. */
  backfill?: Order;
  /** The least time between two sorts of a queue whose keys change over time. */
  refresh?: Seconds;
  /** The job to go first, if not always the queue's first. */
  headOf?(queue: Queue): number;
}

/** What the head's reservation leaves: processors until its shadow time, and some extra ones after. */
class Shadow implements Room {
  readonly time: Seconds;
  #extra: number;
  readonly #machine: Machine;

  constructor(machine: Machine, head: number) {
    const { shadowTime, extra } = machine.shadowOf(machine.width[head]);
    this.time = shadowTime;
    this.#extra = extra;
    this.#machine = machine;
  }

  admits(width: number, length: Seconds): boolean {
    return width <= this.#machine.free && (width <= this.#extra || !this.#outlasts(length));
  }

  take(width: number, length: Seconds): void {
    if (this.#outlasts(length)) this.#extra -= width;
  }

  #outlasts(length: Seconds): boolean {
    return this.#machine.now + length > this.time;
  }
}

/**
 * Starts the head of the queue while it fits, and then backfills jobs that cannot delay it (Lifka's
 * EASY).
 */
export class Backfiller {
  readonly #machine: Machine;
  readonly #rules: Rules;
  readonly #queue: Queue;
  /** The same jobs, if they are backfilled in another order. */
  readonly #candidates?: Queue;
  #sortedAt = -Infinity;

  constructor(machine: Machine, { order, backfill, refresh, headOf }: Rules) {
    this.#machine = machine;
    this.#rules = { order, backfill, refresh, headOf };
    // Between sorts, the keys of one kind of job are of different times.
    const queueIn = (each: Order) =>
      new Queue(machine, refresh ? { ...each, kindOf: undefined } : each);
    this.#queue = queueIn(order);
    if (backfill && backfill !== order) this.#candidates = queueIn(backfill);
  }

  /** The job's planning length must have been set. */
  enqueue(job: number): void {
    const { order, backfill } = this.#rules;
    const isAlone = this.#queue.first === NONE && !order.drifts && !backfill?.drifts;
    if (isAlone && this.#fits(job)) this.#machine.start(job);
    else {
      this.#queue.add(job);
      this.#candidates?.add(job);
      this.pass();
    }
  }

  pass(): void {
    const machine = this.#machine;
    const queue = this.#queue;
    const { order, backfill, refresh = 0, headOf } = this.#rules;
    if (queue.first === NONE) return;
    const anyFits = this.#fits(queue.narrowest);
    if (!anyFits && (order.drifts || headOf)) return;
    const isDue = anyFits && machine.now >= this.#sortedAt + refresh;
    if (isDue) this.#sortedAt = machine.now;
    queue.update(isDue);
    this.#candidates?.update(isDue);
    while (queue.first !== NONE) {
      const head = headOf?.(queue) ?? queue.first;
      if (!this.#fits(head)) {
        const mayBackfill = backfill && this.#fits(queue.narrowest);
        if (mayBackfill || Number.isNaN(machine.outcome.reservation[head])) this.#fillAround(head);
        return;
      }
      this.#start(head);
    }
  }

  /** Room only shrinks, so the first job that it admits is the next that a scan would start. */
  #fillAround(head: number): void {
    const machine = this.#machine;
    const shadow = new Shadow(machine, head);
    machine.noteReservation(head, shadow.time);
    while (this.#rules.backfill) {
      const job = (this.#candidates ?? this.#queue).firstIn(shadow);
      if (job === NONE) return;
      shadow.take(machine.width[job], machine.length[job]);
      this.#start(job);
    }
  }

  #fits(job: number): boolean {
    return this.#machine.width[job] <= this.#machine.free;
  }

  #start(job: number): void {
    this.#queue.remove(job);
    this.#candidates?.remove(job);
    this.#machine.start(job);
  }
}

/** Orders are names in `ORDERS`, or expressions. */
export interface QueueOptions {
  order?: string;
  backfill?: string;
  orderEstimate?: Estimate;
  ageing?: Seconds;
  patience?: number;
  refresh?: Seconds;
}

/** The orders that the options give, and what they need to hear of. */
export function queueOrders(machine: Arrived, context: PolicyContext, queueOptions: QueueOptions) {
  const { options, planner } = context;
  const { orderEstimate } = queueOptions;
  const isOther = orderEstimate && orderEstimate !== options.estimate;
  const orderer = isOther ? context.predictor(orderEstimate) : undefined;
  const orders = orderReader(machine, context);
  const { ageing, patience } = queueOptions;
  const limits =
    ageing || patience ? ageingLimits(machine, orders.estimate, queueOptions) : undefined;
  const given = orders.read("order", queueOptions.order ?? "arrival");
  const order = limits ? withAgeing(given, machine, limits.of) : given;
  const backfill = queueOptions.backfill ? orders.read("backfill", queueOptions.backfill) : order;
  return {
    order,
    backfill,
    learners: [planner, ...orders.learners(), limits, orderer].filter((each) => each !== undefined),
    submitted(job: number) {
      const forecast = planner.forecast(job, machine.now);
      machine.length[job] = forecast.point;
      orders.submitted(job, orderer?.forecast(job, machine.now) ?? forecast);
      limits?.submitted(job);
    },
  };
}

const ordered =
  (backfills: boolean): Policy<QueueOptions> =>
  (machine, context, queueOptions) => {
    const { order, backfill, learners, submitted } = queueOrders(machine, context, queueOptions);
    const backfiller = new Backfiller(machine, {
      order,
      backfill: backfills ? backfill : undefined,
      refresh: queueOptions.refresh,
    });
    return {
      learners,
      ended: () => backfiller.pass(),
      submitted(job) {
        submitted(job);
        backfiller.enqueue(job);
      },
    };
  };

export const fcfs = ordered(false);
export const easy = ordered(true);

/** Each job's start under plain EASY with requested times, which needs no `PolicyContext`. */
export function replayUnderEasy(jobs: Arrivals & { runtime: Float64Array }): Float64Array {
  const order = { keyOf: () => 0 };
  const onePool = { pools: [jobs], poolOf: new Int32Array(jobs.submit.length) };
  return replay({ ...jobs, ...onePool, correction: "steps" }, (machine) => {
    machine.length.set(jobs.limit);
    const backfiller = new Backfiller(machine, { order, backfill: order });
    return {
      learners: [],
      ended: () => backfiller.pass(),
      submitted: (job) => backfiller.enqueue(job),
    };
  }).start;
}
