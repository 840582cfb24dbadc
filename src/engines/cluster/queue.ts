import type { ClusterMachine } from "./machine";
import type { Share } from "./nodes";
import type { Room } from "./placement";
import { REASONS } from "./reasons";
import type { Option } from "./workload";

/** A waiting job, in one of its partitions. The highest tier goes first, and then the lowest key. */
export interface Entry {
  option: Option;
  tier: number;
  key: number;
}

/** Above any partition's tier. */
const URGENT = 2 ** 40;

export const inOrder = (a: Entry, b: Entry) =>
  b.tier - a.tier || a.key - b.key || a.option.job - b.option.job;

/** Jobs that were running when the log began come first, and then those with a reservation. */
export const tierOf = ({ job, demand }: Option, { jobs }: ClusterMachine) =>
  demand.partition.tier + URGENT * (jobs[job].isUnderWay ? 2 : Number(Boolean(demand.reservation)));

/** How a scheduler starts a job, if it can. */
export type Starter = (option: Option, room: Room) => Share[] | undefined;

/** The eligible jobs in order, and the pass that starts those at the front of each partition. */
export class ClusterQueue<Each extends Entry = Entry> {
  #entries: Each[] = [];
  readonly #machine: ClusterMachine;
  readonly #room: Room;

  constructor(machine: ClusterMachine) {
    this.#machine = machine;
    this.#room = { until: new Float64Array(machine.site.nodes.names.length) };
  }

  /** Without the jobs that have left. */
  get entries(): Each[] {
    const [entries, { isWaiting }] = [this.#entries, this.#machine];
    let kept = 0;
    for (let i = 0; i < entries.length; i++)
      if (isWaiting[entries[i].option.job]) entries[kept++] = entries[i];
    entries.length = kept;
    return entries;
  }

  get isEmpty(): boolean {
    return !this.#entries.some(({ option }) => this.#machine.isWaiting[option.job]);
  }

  add(entry: Each): void {
    const entries = this.#entries;
    let [low, high] = [0, entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (inOrder(entries[middle], entry) <= 0) low = middle + 1;
      else high = middle;
    }
    entries.splice(low, 0, entry);
  }

  sortBy(keyOf: (entry: Each) => number): void {
    for (const entry of this.entries) entry.key = keyOf(entry);
    this.#entries.sort(inOrder);
  }

  /**
   * Goes down the queue and starts what fits, trying at most `depth` jobs. A job that a limit keeps
   * back is passed over. The first that does not fit closes its partition, and that partition's
   * nodes to every other. Returns the jobs that did so.
   */
  startInOrder(start: Starter, depth = Infinity): Option[] {
    const machine = this.#machine;
    const room = this.#room;
    const isClosed = new Uint8Array(machine.site.partitions.length);
    const heads: Option[] = [];
    room.until.fill(Infinity);
    for (const { option } of this.entries) {
      const { job, demand } = option;
      if (!machine.isWaiting[job]) continue;
      if (isClosed[demand.partition.index]) {
        const reason = machine.reasons.of(job) ?? "";
        const isSettled = reason === "Priority" || heads.some((head) => head.job === job);
        if (!isSettled && (reason in REASONS || !machine.isLimited(option)))
          machine.note(job, "Priority");
        continue;
      }
      if (machine.isLimited(option)) continue;
      if (depth-- <= 0) break;
      if (start(option, room)) continue;
      // One that waits only for an outage to pass keeps nobody back.
      if (this.#awaitsOutage(option)) {
        machine.note(job, "Reservation");
        continue;
      }
      const isBehind = heads.length > 0 && machine.place(option) !== undefined;
      machine.note(job, isBehind ? "Priority" : "Resources");
      if (demand.reservation) continue;
      heads.push(option);
      isClosed[demand.partition.index] = 1;
      for (const node of demand.partition.nodes) room.until[node] = -Infinity;
    }
    return heads;
  }

  /** Whether too few of its nodes stay in service for its limit, however empty they were. */
  #awaitsOutage({ demand, limit }: Option): boolean {
    const { outages, now } = this.#machine;
    let wanted = demand.isRigid ? demand.units : 1;
    for (let i = 0; wanted > 0 && i < demand.allowed.length; i++)
      if (outages.openUntil[demand.allowed[i]] >= now + limit) wanted--;
    return wanted > 0 && !demand.reservation;
  }
}
