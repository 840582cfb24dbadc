import type { Seconds } from "../../trace/metrics";
import { doubled } from "../scheduling/free-ranges";
import type { ClusterMachine } from "./machine";
import { AMOUNTS, type AmountsByNode, copyOf } from "./nodes";
import type { Shape } from "./placement";

/** A node, a time, and the CPUs, memory and GPUs that are free on it from then. */
export const STEP = 5;

const FIRST_WINDOW: Seconds = 30;
const LARGEST_BATCH = 200;

/**
 * To save time, Slurm takes the running jobs to end in batches, within ever longer windows from the
 * first end (see `bf_window_linear` in its manual). This gives each window from the one before.
 */
export type Windows = (window: Seconds) => Seconds;

/** What will be free on some nodes as the running jobs reach their planned ends. It is made as far as it is read. */
export class Releases {
  steps = new Float64Array(64 * STEP);
  length = 0;
  readonly #machine: ClusterMachine;
  readonly #nodes: Pick<Shape, "allowed" | "isAllowed">;
  readonly #windows?: Windows;
  readonly #free: AmountsByNode;
  /** How many of the running jobs it has gone through. */
  #ended = 0;
  #origin = NaN;
  #window = 0;
  #madeFor = { now: NaN, version: -1 };

  constructor(
    machine: ClusterMachine,
    nodes: Pick<Shape, "allowed" | "isAllowed">,
    windows?: Windows,
  ) {
    this.#machine = machine;
    this.#nodes = nodes;
    this.#windows = windows;
    this.#free = copyOf(machine.free);
  }

  /** Starts again if the machine has changed. */
  refresh(): void {
    const { now, version, free } = this.#machine;
    if (this.#madeFor.now === now && this.#madeFor.version === version) return;
    this.#madeFor = { now, version };
    [this.length, this.#ended, this.#window] = [0, 0, 0];
    for (const name of AMOUNTS) this.#free[name].set(free[name]);
    const { allowed } = this.#nodes;
    for (let i = 0; i < allowed.length; i++)
      if (free.cpus[allowed[i]] > 0) this.#add(allowed[i], now);
  }

  /** Adds the next batch of jobs, if any is left. */
  extend(): void {
    const { running, now } = this.#machine;
    const [{ isAllowed }, free, first] = [this.#nodes, this.#free, this.length];
    let [latest, end] = [Infinity, NaN];
    for (let count = 0; count < LARGEST_BATCH && this.#ended < running.length; this.#ended++) {
      const { plannedEnd, shares } = running[this.#ended];
      // A job that is past its limit is about to end.
      const time = Math.max(plannedEnd, now + 1);
      if (time > latest) break;
      const before = this.length;
      for (const { node, cpus, memory, gpus } of shares) {
        if (!isAllowed[node]) continue;
        free.cpus[node] += cpus;
        free.memory[node] += memory;
        free.gpus[node] += gpus;
        this.#add(node, time);
      }
      if (this.length === before) continue;
      if (count++ === 0) latest = this.#endOfWindow(time);
      end = time;
    }
    for (let at = first; at < this.length; at += STEP) this.steps[at + 1] = end;
  }

  #endOfWindow(time: Seconds): Seconds {
    const next = this.#windows;
    if (!next) return time;
    if (this.#window === 0) this.#origin = FIRST_WINDOW * (Math.floor(time / FIRST_WINDOW) + 1);
    this.#window = this.#window === 0 ? FIRST_WINDOW : next(this.#window);
    while (time > this.#origin + this.#window) this.#window = next(this.#window);
    return this.#origin + this.#window;
  }

  #add(node: number, time: Seconds): void {
    if (this.length === this.steps.length) this.steps = doubled(this.steps);
    const [steps, at] = [this.steps, this.length];
    steps[at] = node;
    steps[at + 1] = time;
    steps[at + 2] = this.#free.cpus[node];
    steps[at + 3] = this.#free.memory[node];
    steps[at + 4] = this.#free.gpus[node];
    this.length += STEP;
  }
}
