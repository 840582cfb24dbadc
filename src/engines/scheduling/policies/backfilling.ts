import type { Seconds } from "../../../trace/metrics";
import type { Arrivals, Machine } from "../machine";
import { type Order, Queue } from "../queue";
import { replay } from "../simulator";
import { NONE } from "../sorted-jobs";
import { ageingLimits, orderReader, withAgeing } from "./orders";
import type { Estimate, Policy } from "./policy";

interface Rules {
  order: Order;
  /** The order in which jobs are tried for backfilling. Unset means no backfilling. */
  backfill?: Order;
  /** The least time between two sorts of a queue whose keys change over time. */
  refresh?: Seconds;
  /** The job to go first, if not always the queue's first. */
  headOf?(queue: Queue): number;
}

/**
 * Starts the head of the queue while it fits, and then backfills jobs that cannot delay it (Lifka's
 * EASY).
 */
export function backfiller(machine: Machine, { order, backfill, refresh = 0, headOf }: Rules) {
  const { width, length } = machine;
  const queue = new Queue(machine, order);
  const candidates = backfill && backfill !== order ? new Queue(machine, backfill) : queue;
  const queues = [...new Set([queue, candidates])];
  const fits = (job: number) => width[job] <= machine.free;
  let sortedAt = -Infinity;

  function start(job: number): void {
    for (const each of queues) each.remove(job);
    machine.start(job);
  }

  /** Room only shrinks, so a job that is passed over need not be tried again. */
  function fillAround(head: number): void {
    let { shadowTime, extra } = machine.shadowOf(width[head]);
    machine.noteReservation(head, shadowTime);
    if (!backfill) return;
    const outlasts = (seconds: Seconds) => machine.now + seconds > shadowTime;
    const mayStart = (processors: number, seconds: Seconds) =>
      processors <= machine.free && (processors <= extra || !outlasts(seconds));
    for (
      let job = candidates.firstThat(mayStart);
      job !== NONE;
      job = candidates.firstThat(mayStart)
    ) {
      if (outlasts(length[job])) extra -= width[job];
      start(job);
    }
  }

  function pass(): void {
    const anyFits = queue.narrowest !== NONE && fits(queue.narrowest);
    if (!anyFits && (order.drifts || headOf)) return;
    const isDue = anyFits && machine.now >= sortedAt + refresh;
    if (isDue) sortedAt = machine.now;
    for (const each of queues) each.update(isDue);
    while (queue.first !== NONE) {
      const head = headOf?.(queue) ?? queue.first;
      if (!fits(head)) {
        const mayBackfill = anyFits && backfill;
        if (mayBackfill || Number.isNaN(machine.outcome.reservation[head])) fillAround(head);
        return;
      }
      start(head);
    }
  }

  return {
    ended: pass,
    /** The job's planning length must have been set. */
    enqueue(job: number): void {
      for (const each of queues) each.add(job);
      pass();
    },
  };
}

/** Orders are names in `ORDERS`, or expressions. */
interface QueueOptions {
  order?: string;
  backfill?: string;
  orderEstimate?: Estimate;
  ageing?: Seconds;
  patience?: number;
  refresh?: Seconds;
}

/** A queue in the order that the options give. */
const ordered =
  (backfills: boolean): Policy<QueueOptions> =>
  (machine, context, queueOptions) => {
    const { options, planner } = context;
    const { orderEstimate } = queueOptions;
    const isOther = orderEstimate && orderEstimate !== options.estimate;
    const orderer = isOther ? context.predictor(orderEstimate) : undefined;
    const orders = orderReader(machine, context);
    const limits = ageingLimits(machine, orders.estimate, queueOptions);
    const order = withAgeing(
      orders.read("order", queueOptions.order ?? "arrival"),
      machine,
      limits.of,
    );
    const backfill = queueOptions.backfill ? orders.read("backfill", queueOptions.backfill) : order;
    const { ended, enqueue } = backfiller(machine, {
      order,
      backfill: backfills ? backfill : undefined,
      refresh: queueOptions.refresh,
    });
    return {
      learners: [planner, orders, limits, ...(orderer ? [orderer] : [])],
      ended,
      submitted(job) {
        const forecast = planner.forecast(job, machine.now);
        machine.length[job] = forecast.point;
        orders.submitted(job, orderer?.forecast(job, machine.now) ?? forecast);
        limits.submitted(job);
        enqueue(job);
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
    const { ended, enqueue } = backfiller(machine, { order, backfill: order });
    return { learners: [], ended, submitted: enqueue };
  }).start;
}
