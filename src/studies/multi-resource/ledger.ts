import { max, mean, rollup, sort, sum } from "d3-array";
import { jainIndex } from "../../math/statistics";
import { boundedSlowdown, DEFAULT_TAU } from "../../trace/metrics";
import { Timelines } from "../charts/timelines";
import type { MetricId } from "./declaration";
import { type Amounts, CPU, MEMORY, SLACK, type Task } from "./model";
import { dominant } from "./policies";
import type { Meter, Running } from "./server";

const USERS_CHARTED = 5;

/** Over time, as shares of the server. */
export type ServerLines = Record<"reserved" | "used", Float64Array>[];

/** Records a run, and works out its metrics. */
export class Ledger {
  kills = 0;
  fitTests = 0;
  readonly ends: Float64Array;
  /** The measured period ends at the last arrival, after which the servers only drain. */
  readonly window: number;
  /** The users with the most work. */
  readonly chartedUsers: number[];
  readonly #tasks: Task[];
  readonly #servers: number;
  readonly #held: Amounts[];
  /** Each user's dominant share. */
  readonly #shares: Float64Array;
  readonly #serverLines: Timelines;
  readonly #shareLines: Timelines;
  /** The number of queued or running tasks of each user who has any. */
  readonly #active = new Map<number, number>();
  readonly #totals = { reserved: [0, 0], idle: [0, 0], fairness: 0, shared: 0, stretch: 0 };
  #sharesNoted = 0;

  constructor(tasks: Task[], servers: number, held: Amounts[]) {
    this.#tasks = tasks;
    this.#servers = servers;
    this.#held = held;
    this.#shares = new Float64Array(held.length);
    this.ends = new Float64Array(tasks.length).fill(NaN);
    this.window = tasks[tasks.length - 1].submit || (max(tasks, ({ runtime }) => runtime) ?? 1);
    const work = rollup(
      tasks,
      (ofUser) =>
        sum(ofUser, ({ runtime, request }) => Math.min(runtime, this.window) * dominant(request)),
      ({ user }) => user,
    );
    this.chartedUsers = sort(work.keys(), (user) => -(work.get(user) ?? 0)).slice(0, USERS_CHARTED);
    this.#serverLines = new Timelines(4 * servers, this.window);
    this.#shareLines = new Timelines(this.chartedUsers.length, this.window);
  }

  readonly meter: Meter = ({ index, used, reserved }, from, to) => {
    for (let r = CPU; r <= MEMORY; r++) {
      const delivered = Math.min(1, used[r]);
      this.#serverLines.add(4 * index + 2 * r, from, to, reserved[r]);
      this.#serverLines.add(4 * index + 2 * r + 1, from, to, delivered);
      this.#totals.reserved[r] += (to - from) * reserved[r];
      this.#totals.idle[r] += (to - from) * Math.max(0, reserved[r] - used[r]);
    }
  };

  /** Must be called after a user's reservations change. */
  noteHolding(user: number, now: number): void {
    this.#noteShares(now);
    const share = dominant(this.#held[user]);
    this.#shares[user] = share > SLACK ? share / this.#servers : 0;
  }

  #noteShares(now: number): void {
    const [from, shares] = [this.#sharesNoted, this.#shares];
    this.#sharesNoted = now;
    if (now === from || from >= this.window) return;
    for (let line = 0; line < this.chartedUsers.length; line++)
      this.#shareLines.add(line, from, now, shares[this.chartedUsers[line]]);
    // Rescales Jain's index from all users to the active ones. Inactive users hold nothing.
    const fairness = (jainIndex(shares) * shares.length) / this.#active.size;
    if (Number.isNaN(fairness)) return;
    const seconds = Math.min(now, this.window) - from;
    this.#totals.fairness += seconds * fairness;
    this.#totals.shared += seconds;
  }

  noteArrival({ user }: Task, now: number): void {
    this.#noteShares(now);
    this.#active.set(user, (this.#active.get(user) ?? 0) + 1);
  }

  noteEnd({ task: { user, order, runtime }, started }: Running, now: number): void {
    this.ends[order] = now;
    this.#totals.stretch += Math.max(runtime, now - started);
    const left = (this.#active.get(user) ?? 0) - 1;
    if (left > 0) this.#active.set(user, left);
    else this.#active.delete(user);
  }

  /** By server, for CPU and for memory. */
  get serverLines(): ServerLines[] {
    const { lines } = this.#serverLines;
    return Array.from({ length: this.#servers }, (_, server) =>
      [CPU, MEMORY].map((r) => ({
        reserved: lines[4 * server + 2 * r],
        used: lines[4 * server + 2 * r + 1],
      })),
    );
  }

  get shareLines(): Float64Array[] {
    return this.#shareLines.lines;
  }

  get metrics(): Record<MetricId, number> {
    const tasks = this.#tasks;
    const { reserved, idle, fairness, shared, stretch } = this.#totals;
    const { serverLines } = this;
    const utilisation = (r: number) => mean(serverLines, (lines) => mean(lines[r].used)) ?? NaN;
    const response = ({ order, submit }: Task) => this.ends[order] - submit;
    const slowdown = (task: Task) =>
      boundedSlowdown(response(task) - task.runtime, task.runtime, DEFAULT_TAU);
    const slowdowns = rollup(
      tasks,
      (ofUser) => mean(ofUser, slowdown) ?? NaN,
      ({ user }) => user,
    );
    return {
      meanResponse: sum(tasks, response) / tasks.length,
      utilisation: utilisation(CPU),
      memoryUtilisation: utilisation(MEMORY),
      cpuWaste: idle[CPU] / reserved[CPU] || 0,
      memoryWaste: idle[MEMORY] / reserved[MEMORY] || 0,
      contention: stretch / sum(tasks, ({ runtime }) => runtime),
      kills: this.kills,
      fairness: fairness / shared,
      slowdownFairness: jainIndex([...slowdowns.values()]),
      fitTests: this.fitTests / tasks.length,
    };
  }
}
