import TinyQueue from "tinyqueue";
import type { Seconds } from "../../trace/metrics";
import { JobsByShape, type Room } from "./jobs-by-shape";
import { Kinds } from "./kinds";
import type { Machine } from "./machine";
import { NONE, SortedJobs } from "./sorted-jobs";

/** Sorts waiting jobs by a key, lowest first. An unknown key comes last. */
export interface Order {
  keyOf(job: number): number;
  /** Keys change all the time, and are worked out again before a pass. */
  drifts?: boolean;
  /**
   * For keys that drift: at any one time, jobs of one kind are in order of arrival. So of those that
   * also have one shape, only the oldest needs a key. If a job's kind changes, it is at `changesAt`.
   */
  kindOf?(job: number): string;
  /** For keys that change in steps: the time after which this job's key next changes. */
  changesAt?(job: number): Seconds;
}

/** The waiting jobs in one order. */
export class Queue {
  readonly #order: Order;
  readonly #keys: Float64Array;
  readonly #machine: Machine;
  readonly #kinds?: Kinds;
  /** If the order has kinds, only the jobs that lead them. */
  readonly #byShape: JobsByShape;
  /** Kept only from the first `scan` on, since few policies need the whole order. */
  #byKey?: SortedJobs;
  readonly #changes = new TinyQueue<{ time: Seconds; job: number }>(
    [],
    (a, b) => a.time - b.time || a.job - b.job,
  );

  constructor(machine: Machine, order: Order) {
    this.#keys = new Float64Array(machine.width.length);
    this.#byShape = new JobsByShape(machine, this.#keys);
    if (order.kindOf) this.#kinds = new Kinds(machine.width.length);
    this.#order = order;
    this.#machine = machine;
  }

  get first(): number {
    return this.#byShape.first;
  }

  get narrowest(): number {
    return this.#byShape.lowest;
  }

  firstIn(room: Room): number {
    return this.#byShape.firstIn(room);
  }

  /** Visits the jobs of an order with no kinds until `goesOn` returns false. It must not add or remove jobs. */
  scan(goesOn: (job: number) => boolean): void {
    if (!this.#byKey) {
      this.#byKey = new SortedJobs(this.#keys);
      for (const job of this.#byShape.take(Infinity)) this.#byKey.add(job);
    }
    this.#byKey.scan(goesOn);
  }

  add(job: number): void {
    this.#keys[job] = this.#keyOf(job);
    const { width, length } = this.#machine;
    this.#kinds?.add(job, `${width[job]} ${length[job]} ${this.#order.kindOf?.(job)}`);
    if (!this.#kinds || this.#kinds.leads(job)) this.#byShape.add(job);
    this.#byKey?.add(job);
    const time = this.#order.changesAt?.(job) ?? Infinity;
    if (time < Infinity) this.#changes.push({ time, job });
  }

  remove(job: number): void {
    const leads = this.#kinds?.leads(job) ?? true;
    const next = this.#kinds?.remove(job) ?? NONE;
    this.#byKey?.remove(job);
    if (!leads) return;
    this.#byShape.remove(job);
    if (next === NONE) return;
    this.#keys[next] = this.#keyOf(next);
    this.#byShape.add(next);
  }

  /** Repositions the jobs whose keys have changed in a step and, if `drifted`, works out all keys again. */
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
    this.#byShape.rerank((job) => this.#keyOf(job));
    this.#byKey = undefined;
  }

  #keyOf(job: number): number {
    const key = this.#order.keyOf(job);
    return Number.isNaN(key) ? Infinity : key;
  }
}
