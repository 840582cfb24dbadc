import TinyQueue from "tinyqueue";
import type { Seconds } from "../../trace/metrics";
import type { ClusterMachine } from "./machine";
import { type AmountsByNode, copyOf, isOfModel } from "./nodes";
import { unitsIn } from "./placement";
import type { Option } from "./workload";

/** A node, a time, and the CPUs, memory and GPUs that are free on it from then. */
const STEP = 5;

export interface Slot {
  time: Seconds;
  nodes: number[];
  /** How many of the job's units go on each. */
  units: number[];
}

/** The first moment from `time` on at which a plan leaves a node free for this long. */
export type GapFinder = (node: number, time: Seconds, length: Seconds) => Seconds;

/** What will be free on each node as the running jobs reach their planned ends. It is made as far as it is read. */
export class Timeline {
  readonly #machine: ClusterMachine;
  readonly #free: AmountsByNode;
  #steps = new Float64Array(1024 * STEP);
  #length = 0;
  /** How many of the running jobs it has gone through. */
  #ended = 0;
  #madeFor = { now: NaN, version: -1 };
  /** For the job that is being planned: what each node can take, and whether the plan lets it. */
  readonly #units: Float64Array;
  readonly #isCounted: Uint8Array;

  constructor(machine: ClusterMachine) {
    this.#machine = machine;
    this.#free = copyOf(machine.free);
    this.#units = new Float64Array(machine.free.cpus.length);
    this.#isCounted = new Uint8Array(machine.free.cpus.length);
  }

  /** The earliest slot for a job that starts by `horizon`. */
  earliest(option: Option, horizon: Seconds, planned?: GapFinder): Slot | undefined {
    this.#refresh();
    const machine = this.#machine;
    const { demand, limit } = option;
    const { isAllowed, unit } = demand;
    const length = machine.lengthOf(option);
    const [units, isCounted] = [this.#units.fill(0), this.#isCounted.fill(0)];
    const blocked = new TinyQueue<{ node: number; time: Seconds }>([], (a, b) => a.time - b.time);
    let counted: number[] = [];
    let [time, total] = [machine.now, 0];

    /** Counts a node if it is available now, and otherwise notes when it next is. */
    function offer(node: number): void {
      let from = time;
      for (let before = NaN; before !== from; ) {
        before = from;
        if (!demand.reservation) from = machine.outages.gapFrom(node, from, limit);
        if (planned) from = planned(node, from, length);
      }
      isCounted[node] = Number(from === time);
      if (from === time) {
        counted.push(node);
        total += units[node];
      } else if (from <= horizon) blocked.push({ node, time: from });
    }

    for (let at = 0; total < demand.units; ) {
      if (at === this.#length) this.#extend();
      const steps = this.#steps;
      const released = at < this.#length ? steps[at + 1] : Infinity;
      const next = blocked.peek();
      if (next && next.time < released) {
        blocked.pop();
        time = next.time;
        offer(next.node);
      } else {
        if (released > horizon || released === Infinity) return undefined;
        const node = steps[at];
        const fitting = isAllowed[node]
          ? unitsIn(steps[at + 2], steps[at + 3], steps[at + 4], demand)
          : 0;
        at += STEP;
        const had = units[node];
        if (fitting <= had || (unit.models && !this.#hasModel(node, unit.models))) continue;
        time = released;
        units[node] = fitting;
        if (isCounted[node]) total += fitting - had;
        else if (had === 0) offer(node);
      }
      if (total < demand.units || demand.units === 1) continue;
      // A node that was available earlier may by now be too near its next reservation.
      const earlier = counted;
      [counted, total] = [[], 0];
      for (const node of earlier) offer(node);
    }
    return slotOf(time, counted, units, demand.units);
  }

  /** What will be free on every node at a time. */
  freeAt(time: Seconds): AmountsByNode {
    const free = copyOf(this.#machine.free);
    for (const { plannedEnd, shares } of this.#machine.running) {
      if (plannedEnd > time) break;
      for (const { node, cpus, memory, gpus } of shares) {
        free.cpus[node] += cpus;
        free.memory[node] += memory;
        free.gpus[node] += gpus;
      }
    }
    return free;
  }

  #hasModel(node: number, wanted: string[]): boolean {
    const { firstGpu, models } = this.#machine.site.nodes;
    for (let device = firstGpu[node]; device < firstGpu[node + 1]; device++)
      if (isOfModel(models[device], wanted)) return true;
    return false;
  }

  #refresh(): void {
    const { now, version, free } = this.#machine;
    if (this.#madeFor.now === now && this.#madeFor.version === version) return;
    this.#madeFor = { now, version };
    [this.#length, this.#ended] = [0, 0];
    for (const name of ["cpus", "memory", "gpus"] as const) this.#free[name].set(free[name]);
    for (let node = 0; node < free.cpus.length; node++)
      if (free.cpus[node] > 0) this.#add(node, now);
  }

  #extend(): void {
    const { running, now } = this.#machine;
    if (this.#ended === running.length) return;
    const { plannedEnd, shares } = running[this.#ended++];
    for (const { node, cpus, memory, gpus } of shares) {
      this.#free.cpus[node] += cpus;
      this.#free.memory[node] += memory;
      this.#free.gpus[node] += gpus;
      // A job that is past its limit is about to end.
      this.#add(node, Math.max(plannedEnd, now + 1));
    }
  }

  #add(node: number, time: Seconds): void {
    if (this.#length === this.#steps.length) {
      const grown = new Float64Array(2 * this.#length);
      grown.set(this.#steps);
      this.#steps = grown;
    }
    const [steps, at] = [this.#steps, this.#length];
    steps[at] = node;
    steps[at + 1] = time;
    steps[at + 2] = this.#free.cpus[node];
    steps[at + 3] = this.#free.memory[node];
    steps[at + 4] = this.#free.gpus[node];
    this.#length += STEP;
  }
}

/** On as few of the nodes as will do. */
function slotOf(time: Seconds, available: number[], room: Float64Array, wanted: number): Slot {
  const slot: Slot = { time, nodes: [], units: [] };
  for (const node of available.sort((a, b) => room[b] - room[a])) {
    if (wanted <= 0) break;
    slot.nodes.push(node);
    slot.units.push(Math.min(wanted, room[node]));
    wanted -= room[node];
  }
  return slot;
}
