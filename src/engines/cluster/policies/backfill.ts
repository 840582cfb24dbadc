import { MINUTE } from "../../../math/calendar";
import type { Seconds } from "../../../trace/metrics";
import type { ClusterMachine } from "../machine";
import type { Share } from "../nodes";
import type { Room } from "../placement";
import type { Entry, Starter } from "../queue";
import { Slots } from "../slots";
import type { Option } from "../workload";
import { Failures } from "./failures";

/** How many of an array's tasks one pass tries to start, beyond those that it makes reservations for. */
const MOST_TASKS_STARTED = 100;

/** The times for which whole nodes are set aside. */
class Plan implements Room {
  readonly until: Float64Array;
  /** For each node, a start and an end in turn, in order. */
  readonly #times: number[][];
  #used: number[] = [];

  constructor(nodes: number) {
    this.until = new Float64Array(nodes).fill(Infinity);
    this.#times = Array.from({ length: nodes }, () => []);
  }

  clear(): void {
    for (const node of this.#used) {
      this.until[node] = Infinity;
      this.#times[node].length = 0;
    }
    this.#used = [];
  }

  add(node: number, from: Seconds, to: Seconds): void {
    const times = this.#times[node];
    if (times.length === 0) this.#used.push(node);
    let at = times.length;
    while (at > 0 && times[at - 2] > from) at -= 2;
    if (at === times.length) times.push(from, to);
    else times.splice(at, 0, from, to);
    this.until[node] = times[0];
  }

  readonly gapFrom = (node: number, time: Seconds, length: Seconds): Seconds => {
    if (time + length <= this.until[node]) return time;
    const times = this.#times[node];
    for (let i = 0; i < times.length && times[i] < time + length; i += 2)
      if (times[i + 1] > time) time = times[i + 1];
    return time;
  };
}

/** Slurm's backfill scheduler. Each pass starts from an empty plan. */
export class Backfill {
  readonly #machine: ClusterMachine;
  readonly #plan: Plan;
  readonly #slots: Slots;
  readonly #place: Starter;
  readonly #start: Starter;
  readonly #settings;

  /** `place` only finds the nodes that `start` would give a job. */
  constructor(machine: ClusterMachine, place: Starter, start: Starter) {
    const { site } = machine;
    this.#machine = machine;
    this.#plan = new Plan(site.nodes.names.length);
    const linear = site.number("bf_window_linear");
    this.#slots = new Slots(machine, (window) => window + (linear || window));
    this.#place = place;
    this.#start = start;
    this.#settings = {
      window: MINUTE * site.number("bf_window"),
      resolution: Math.max(1, site.number("bf_resolution")),
      depth: site.number("bf_max_job_test"),
      perArray: site.number("bf_max_job_array_resv"),
      perUser: site.number("bf_max_job_user") || Infinity,
      perPartition: site.number("bf_max_job_part") || Infinity,
    };
  }

  pass(queue: Entry[]): void {
    const [machine, plan] = [this.#machine, this.#plan];
    const { window, resolution, perArray } = this.#settings;
    const tested = this.#tested(queue);
    const [notNow, notInWindow] = [new Failures(), new Failures()];
    const reservedFor = new Map<string, number>();
    const placed = (option: Option, tryTo: Starter): Share[] | undefined => {
      const length = machine.lengthOf(option);
      if (!machine.isWaiting[option.job] || notNow.includes(option, length)) return undefined;
      const shares = tryTo(option, plan);
      if (!shares) notNow.add(option, length);
      return shares;
    };
    plan.clear();

    // The plan only grows, so the pass can end after the last job that could still start now.
    let last = tested.length;
    let found: { shares: Share[]; version: number } | undefined;
    const stillFits = () =>
      found?.version === machine.version &&
      found.shares.every(
        ({ node }) => plan.until[node] >= machine.now + machine.lengthOf(tested[last]),
      );
    for (let i = 0; i < tested.length; i++) {
      if (!stillFits()) {
        found = undefined;
        for (last = Math.min(last, tested.length - 1); !found && last >= i; ) {
          const shares = placed(tested[last], this.#place);
          if (shares) found = { shares, version: machine.version };
          else last--;
        }
      }
      if (last < i) return;
      const option = tested[i];
      const { job } = option;
      if (!machine.isWaiting[job] || machine.isLimited(option) || placed(option, this.#start))
        continue;
      const { array } = machine.jobs[job];
      const length = machine.lengthOf(option);
      if (
        (array && (reservedFor.get(array) ?? 0) >= perArray) ||
        notInWindow.includes(option, length)
      )
        continue;
      const slot = this.#slots.earliest(option, machine.now + window, plan.gapFrom);
      if (!slot) {
        notInWindow.add(option, length);
        continue;
      }
      const [from, to] = [slot.time, slot.time + length].map(
        (time) => resolution * Math.floor(time / resolution),
      );
      for (const node of slot.nodes) plan.add(node, from, Math.max(to, from + resolution));
      machine.noteReservation(job, slot.time);
      if (array) reservedFor.set(array, (reservedFor.get(array) ?? 0) + 1);
    }
  }

  /** The first jobs of the queue that no limit keeps back. */
  #tested(queue: Entry[]): Option[] {
    const machine = this.#machine;
    const { depth, perUser, perPartition, perArray } = this.#settings;
    const tested: Option[] = [];
    const counts = new Map<unknown, number>();
    function isWithin(most: number, whose: unknown): boolean {
      const count = most < Infinity ? (counts.get(whose) ?? 0) + 1 : 0;
      if (count > 0) counts.set(whose, count);
      return count <= most;
    }
    for (let i = 0; i < queue.length && tested.length < depth; i++) {
      const { option } = queue[i];
      if (machine.isLimited(option)) continue;
      const { array } = machine.jobs[option.job];
      // An array's waiting tasks are one job to Slurm, which tries no more of them than it can use.
      if (array && !isWithin(perArray + MOST_TASKS_STARTED, `array ${array}`)) continue;
      if (
        isWithin(perUser, option.association.row.User) &&
        isWithin(perPartition, option.demand.partition)
      )
        tested.push(option);
    }
    return tested;
  }
}
