import { type QueueOptions, queueOrders } from "../../scheduling/policies/backfilling";
import type { Order } from "../../scheduling/queue";
import type { ClusterMachine } from "../machine";
import { AMOUNTS, type AmountsByNode, copyOf, type Share } from "../nodes";
import type { Room } from "../placement";
import { ClusterQueue, type Entry, inOrder, tierOf } from "../queue";
import { Slots } from "../slots";
import type { Option } from "../workload";
import { Failures } from "./failures";
import type { ClusterPolicy } from "./policy";

const keyIn = (order: Order, { job }: Option) => {
  const key = order.keyOf(job);
  return Number.isNaN(key)
    ? Number.MAX_VALUE
    : Math.max(-Number.MAX_VALUE, Math.min(key, Number.MAX_VALUE));
};

/** What will be free on every node at a time. */
function freeAt({ free, running }: ClusterMachine, time: number): AmountsByNode {
  const then = copyOf(free);
  for (const { plannedEnd, shares } of running) {
    if (plannedEnd > time) break;
    for (const share of shares) for (const name of AMOUNTS) then[name][share.node] += share[name];
  }
  return then;
}

/**
 * Reserves CPUs, memory and GPUs for the head of each partition, and starts the other jobs that
 * end before then or fit in what the heads leave.
 */
function backfill(machine: ClusterMachine, slots: Slots, heads: Option[], others: Entry[]) {
  const spare = copyOf(machine.free);
  const room = { until: new Float64Array(spare.cpus.length).fill(Infinity), spare };
  // Where partitions overlap, a later head keeps off the nodes of an earlier one.
  const isTaken = (node: number, time: number) => (room.until[node] < Infinity ? Infinity : time);
  for (const head of heads) {
    if (!machine.isWaiting[head.job]) continue;
    const slot = slots.earliest(head, Number.MAX_VALUE, isTaken);
    if (!slot) continue;
    machine.noteReservation(head.job, slot.time);
    const then = freeAt(machine, slot.time);
    for (const [i, node] of slot.nodes.entries()) {
      room.until[node] = slot.time;
      for (const name of AMOUNTS)
        spare[name][node] = then[name][node] - slot.units[i] * head.demand.unit[name];
    }
  }
  const failed = new Failures();
  for (const { option } of others) {
    const length = machine.lengthOf(option);
    if (
      failed.includes(option, length) ||
      !machine.isWaiting[option.job] ||
      machine.isLimited(option)
    )
      continue;
    const shares = machine.place(option, room);
    if (!shares) failed.add(option, length);
    else machine.start(option, shares);
    for (const share of shares ?? [])
      if (room.until[share.node] < machine.now + length)
        for (const name of AMOUNTS) spare[name][share.node] -= share[name];
  }
}

/** FCFS or EASY on nodes, with a queue in the order that the options give. */
const ordered =
  (backfills: boolean): ClusterPolicy<QueueOptions> =>
  (machine, context, options) => {
    const {
      order,
      backfill: tried,
      learners,
      submitted,
    } = queueOrders(context.arrived, context, options);
    const queue = new ClusterQueue(machine);
    const slots = new Slots(machine);
    let sortedAt = -Infinity;
    function start(option: Option, room: Room): Share[] | undefined {
      const shares = machine.place(option, room);
      if (shares) machine.start(option, shares);
      return shares;
    }
    return {
      learners,
      submitted,
      dropped: (job) => context.planner.forget(job),
      queued(job) {
        for (const option of machine.jobs[job].options)
          queue.add({ option, tier: tierOf(option, machine), key: keyIn(order, option) });
      },
      pass() {
        if (queue.isEmpty) return Infinity;
        if ((order.drifts || order.changesAt) && machine.now >= sortedAt + (options.refresh ?? 0)) {
          sortedAt = machine.now;
          queue.sortBy(({ option }) => keyIn(order, option));
        }
        const heads = queue.startInOrder(start);
        const others = !backfills
          ? []
          : tried === order
            ? queue.entries
            : queue.entries
                .map((entry) => ({ ...entry, key: keyIn(tried, entry.option) }))
                .sort(inOrder);
        const isNew = ({ job }: Option) => Number.isNaN(machine.reservation[job]);
        if (heads.length > 0 && (others.length > 1 || heads.some(isNew)))
          backfill(machine, slots, heads, others);
        return Infinity;
      },
    };
  };

export const fcfsOnNodes = ordered(false);
export const easyOnNodes = ordered(true);
