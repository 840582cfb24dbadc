import { max, mean, range, sum } from "d3-array";
import type { OnProgress } from "../../contracts/experiment";
import { EventQueue } from "../../math/events";
import type { Assumptions, MetricId } from "./declaration";
import { freeIn, keyOf, type Placer, type Task } from "./policies";
import { Ring } from "./ring";

const [END, ARRIVAL] = [0, 1];
const TASKS_BETWEEN_REPORTS = 256;

export interface Placement {
  task: Task;
  ring: number;
  devices: number[];
  start: number;
  end: number;
  isReconfigured: boolean;
}

type Machine = Pick<Assumptions, "rings" | "devices" | "budget" | "reconfiguration" | "patience">;

/** The share of the free devices that are not in their ring's longest free arc. NaN if none is free. */
export const fragmentationOf = (rings: Ring[]) =>
  1 - sum(rings, ({ arcs }) => max(arcs, ({ length }) => length)) / sum(rings, freeIn);

export function simulate(tasks: Task[], machine: Machine, placer: Placer, onProgress?: OnProgress) {
  const rings = range(machine.rings).map(() => new Ring(machine.devices, machine.budget));
  const events = new EventQueue();
  const placements: Placement[] = [];
  let waiting: Task[] = [];
  const fragmentation = { since: 0, level: NaN, sum: 0, seconds: 0 };

  function tryToStart(task: Task, now: number): boolean {
    const place = placer.place(
      task.width,
      rings.filter(({ bandwidth }) => bandwidth >= task.bandwidth),
    );
    if (!place) return false;
    const { ring, devices } = place;
    const isReconfigured = devices.some(
      (device) => ring.configurations[device] !== task.configuration,
    );
    for (const device of devices) ring.configurations[device] = task.configuration;
    ring.setFree(devices, false);
    ring.bandwidth -= task.bandwidth;
    const end = now + (isReconfigured ? machine.reconfiguration : 0) + task.runtime;
    events.schedule(END, placements.length, end);
    placements.push({ task, ring: rings.indexOf(ring), devices, start: now, end, isReconfigured });
    if (placements.length % TASKS_BETWEEN_REPORTS === 0)
      onProgress?.(placements.length / tasks.length);
    return true;
  }

  function pass(now: number): void {
    const mayBePassed = ({ submit }: Task) => !placer.isStrict && now - submit < machine.patience;
    let first = 0;
    while (
      first < waiting.length &&
      !mayBePassed(waiting[first]) &&
      tryToStart(waiting[first], now)
    )
      first++;
    waiting = waiting.slice(first);
    if (waiting.length === 0 || !mayBePassed(waiting[0])) return;
    const refused = new Set<number>();
    const started = new Set<Task>();
    for (const task of placer.order(waiting)) {
      if (!refused.has(keyOf(task)) && tryToStart(task, now)) started.add(task);
      else refused.add(keyOf(task));
    }
    if (started.size > 0) waiting = waiting.filter((task) => !started.has(task));
  }

  for (const [i, { submit }] of tasks.entries()) events.schedule(ARRIVAL, i, submit);
  events.run(
    ({ kind, subject }) => {
      if (kind === ARRIVAL) waiting.push(tasks[subject]);
      else {
        const { task, ring, devices } = placements[subject];
        rings[ring].setFree(devices, true);
        rings[ring].bandwidth += task.bandwidth;
      }
    },
    (now) => {
      if (!Number.isNaN(fragmentation.level)) {
        fragmentation.sum += (now - fragmentation.since) * fragmentation.level;
        fragmentation.seconds += now - fragmentation.since;
      }
      pass(now);
      Object.assign(fragmentation, { since: now, level: fragmentationOf(rings) });
    },
  );

  const waits = placements.map(({ task, start }) => start - task.submit);
  const metrics: Record<MetricId, number> = {
    meanWait: mean(waits) ?? NaN,
    maxWait: max(waits) ?? NaN,
    fragmentation: placer.ignoresArcs ? NaN : fragmentation.sum / fragmentation.seconds || 0,
    makespan: max(placements, ({ end }) => end) ?? NaN,
    reconfigurations: placements.filter(({ isReconfigured }) => isReconfigured).length,
  };
  return { placements, metrics };
}
