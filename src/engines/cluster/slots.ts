import TinyQueue from "tinyqueue";
import type { Seconds } from "../../trace/metrics";
import type { ClusterMachine } from "./machine";
import { isOfModel } from "./nodes";
import { unitsIn } from "./placement";
import { Releases, STEP, type Windows } from "./releases";
import type { Option } from "./workload";

/** When and where a waiting job is planned to start. */
export interface Slot {
  time: Seconds;
  nodes: number[];
  /** How many of the job's units go on each. */
  units: number[];
}

/** The first moment from `time` on at which a plan leaves a node free for this long. */
export type GapFinder = (node: number, time: Seconds, length: Seconds) => Seconds;

const soonest = (a: { time: Seconds }, b: { time: Seconds }) => a.time - b.time;

/** Finds slots, taking the running jobs to end as planned. */
export class Slots {
  readonly #machine: ClusterMachine;
  readonly #windows?: Windows;
  /** By the nodes that they are of. */
  readonly #releases = new Map<Int32Array, Releases>();
  /** For the job that is being planned: what each node can take, and whether the plan lets it. */
  readonly #units: Int32Array;
  readonly #isCounted: Uint8Array;

  constructor(machine: ClusterMachine, windows?: Windows) {
    this.#machine = machine;
    this.#windows = windows;
    this.#units = new Int32Array(machine.free.cpus.length);
    this.#isCounted = new Uint8Array(machine.free.cpus.length);
  }

  /** The earliest slot for a job that starts by `horizon`. */
  earliest(option: Option, horizon: Seconds, planned: GapFinder): Slot | undefined {
    const machine = this.#machine;
    const { demand, limit } = option;
    const releases =
      this.#releases.get(demand.allowed) ?? new Releases(machine, demand, this.#windows);
    this.#releases.set(demand.allowed, releases);
    releases.refresh();
    const { models } = demand.unit;
    const length = machine.lengthOf(option);
    const [units, isCounted] = [this.#units.fill(0), this.#isCounted.fill(0)];
    const blocked = new TinyQueue<{ node: number; time: Seconds }>([], soonest);
    let counted: number[] = [];
    let [time, total] = [machine.now, 0];

    /** Counts a node if it is available at `time`, and otherwise notes when it next is. */
    function offer(node: number): void {
      let from = time;
      for (let before = NaN; before !== from && from <= horizon; ) {
        before = from;
        from = planned(
          node,
          demand.reservation ? from : machine.outages.gapFrom(node, from, limit),
          length,
        );
      }
      isCounted[node] = Number(from === time);
      if (from === time) {
        counted.push(node);
        total += units[node];
      } else if (from <= horizon) blocked.push({ node, time: from });
    }

    for (let at = 0; total < demand.units; ) {
      if (at === releases.length) releases.extend();
      const { steps } = releases;
      const released = at < releases.length ? steps[at + 1] : Infinity;
      const next = blocked.peek();
      if (next && next.time < released) {
        blocked.pop();
        time = next.time;
        offer(next.node);
      } else {
        if (released > horizon) return undefined;
        const node = steps[at] | 0;
        const [had, fitting] = [
          units[node],
          unitsIn(steps[at + 2], steps[at + 3], steps[at + 4], demand),
        ];
        at += STEP;
        if (fitting <= had || (models && !this.#hasModel(node, models))) continue;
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

  #hasModel(node: number, wanted: string[]): boolean {
    const { firstGpu, models } = this.#machine.site.nodes;
    for (let device = firstGpu[node]; device < firstGpu[node + 1]; device++)
      if (isOfModel(models[device], wanted)) return true;
    return false;
  }
}

/** On as few of the nodes as will do. */
function slotOf(time: Seconds, available: number[], room: Int32Array, wanted: number): Slot {
  const slot: Slot = { time, nodes: [], units: [] };
  for (const node of available.sort((a, b) => room[b] - room[a])) {
    if (wanted <= 0) break;
    slot.nodes.push(node);
    slot.units.push(Math.min(wanted, room[node]));
    wanted -= room[node];
  }
  return slot;
}
