import TinyQueue from "tinyqueue";
import { countAtMost } from "../../math/order";
import type { Seconds } from "../../trace/metrics";
import type { Machine } from "./machine";
import { NONE, SortedJobs } from "./sorted-jobs";

/** Sorts waiting jobs by a key, lowest first. An unknown key comes last. */
export interface Order {
  keyOf(job: number): number;
  /** Keys change all the time, and are worked out again before a pass. */
  drifts?: boolean;
  /** For keys that change in steps: the time after which this job's key next changes. */
  changesAt?(job: number): Seconds;
}

/** The waiting jobs in one order. */
export class Queue extends SortedJobs {
  readonly #order: Order;
  readonly #keys: Float64Array;
  readonly #machine: Machine;
  readonly #changes = new TinyQueue<{ time: Seconds; job: number }>([], (a, b) => a.time - b.time);

  constructor(machine: Machine, order: Order) {
    const keys = new Float64Array(machine.width.length);
    super(keys);
    this.#keys = keys;
    this.#order = order;
    this.#machine = machine;
  }

  override add(job: number): void {
    this.#rekey(job);
    super.add(job);
    const time = this.#order.changesAt?.(job) ?? Infinity;
    if (time < Infinity) this.#changes.push({ time, job });
  }

  /** Repositions the jobs whose keys have changed in a step and, if `drifted`, sorts by all keys again. */
  update(drifted: boolean): void {
    for (
      let next = this.#changes.peek();
      next && next.time < this.#machine.now;
      next = this.#changes.peek()
    ) {
      this.#changes.pop();
      if (!this.#machine.isWaiting(next.job)) continue;
      this.remove(next.job);
      this.add(next.job);
    }
    if (!drifted || !this.#order.drifts) return;
    for (const block of this.blocks) for (const job of block) this.#rekey(job);
    this.sort();
  }

  #rekey(job: number): void {
    const key = this.#order.keyOf(job);
    this.#keys[job] = Number.isNaN(key) ? Infinity : key;
  }
}

/** The waiting jobs by width, to tell at once whether a long queue holds any that could start. */
export class JobsByWidth {
  /** The distinct widths of the waiting jobs, ascending, and for each width its jobs by length. */
  readonly #widths: number[] = [];
  readonly #jobs: SortedJobs[] = [];
  readonly #machine: Machine;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  add(job: number): void {
    const { width, length } = this.#machine;
    let at = countAtMost(this.#widths, width[job]) - 1;
    if (at < 0 || this.#widths[at] < width[job]) {
      this.#widths.splice(++at, 0, width[job]);
      this.#jobs.splice(at, 0, new SortedJobs(length));
    }
    this.#jobs[at].add(job);
  }

  remove(job: number): void {
    const at = countAtMost(this.#widths, this.#machine.width[job]) - 1;
    this.#jobs[at].remove(job);
    if (this.#jobs[at].first !== NONE) return;
    this.#widths.splice(at, 1);
    this.#jobs.splice(at, 1);
  }

  get anyFits(): boolean {
    return this.#widths.length > 0 && this.#widths[0] <= this.#machine.free;
  }

  /** Whether the shortest job of some width that fits now passes a test. */
  some(passes: (job: number) => boolean): boolean {
    for (let i = 0; i < this.#widths.length && this.#widths[i] <= this.#machine.free; i++)
      if (passes(this.#jobs[i].first)) return true;
    return false;
  }
}
