import type { Seconds } from "../../../trace/metrics";
import type { Machine } from "../engine/machine";
import type { Order } from "../engine/queue";
import type { SimulateParameters } from "../parameters";

/** Jobs that have waited longer than their limit go first, oldest first. A job's limit must not change. */
export function withAgeing(
  order: Order,
  machine: Machine,
  limitOf: (job: number) => Seconds,
): Order {
  const agesAt = (job: number) => machine.submit[job] + limitOf(job);
  return {
    drifts: order.drifts,
    keyOf: (job) =>
      machine.now > agesAt(job) ? -Infinity : Math.max(order.keyOf(job), -Number.MAX_VALUE),
    changesAt: (job) =>
      machine.now > agesAt(job)
        ? Infinity
        : Math.min(agesAt(job), order.changesAt?.(job) ?? Infinity),
  };
}

/**
 * Each job's ageing limit. With `patience`, it is that many times the longest backlog until the job
 * came: the time that the whole machine would need for the waiting jobs. So it suits any machine.
 */
export function ageingLimits(
  { processors, width }: Machine,
  estimate: Float64Array,
  { ageing, patience }: SimulateParameters,
) {
  const limits = new Float64Array(width.length);
  const workOf = (job: number) => (estimate[job] * width[job]) / processors;
  let [backlog, longest] = [0, 0];
  return {
    of: (job: number) => limits[job],
    submitted(job: number) {
      backlog += workOf(job);
      longest = Math.max(longest, backlog);
      limits[job] = Math.min(ageing || Infinity, patience ? patience * longest : Infinity);
    },
    start(job: number) {
      backlog -= workOf(job);
    },
    learn() {},
  };
}
