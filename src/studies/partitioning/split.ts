import { EventQueue } from "../../math/events";

/** Times are in seconds. */
export interface Worker {
  speed: number;
  /** Per block. */
  compute: number;
  transfer: number;
  delay: number;
  /** In blocks. */
  limit: number;
}

/** A policy's estimate of when a worker finishes this many blocks. */
export type FinishEstimate = (worker: Worker, blocks: number) => number;

export const finishOf: FinishEstimate = ({ delay, compute, transfer }, blocks) =>
  blocks > 0 ? delay + blocks * (compute + transfer) : 0;

export const ESTIMATES = {
  "earliest-finish": finishOf,
  "by-speed": ({ speed }, blocks) => blocks / speed,
  equal: (_, blocks) => blocks,
} satisfies Record<string, FinishEstimate>;

/**
 * Gives each block to the non-full worker that is estimated to finish it first. The total room must
 * suffice.
 */
export function split(blocks: number, workers: Worker[], estimate: FinishEstimate): number[] {
  const held = workers.map(() => 0);
  const finishes = new EventQueue();
  const offer = (i: number) => {
    if (held[i] < workers[i].limit) finishes.schedule(i, i, estimate(workers[i], held[i] + 1));
  };
  for (const i of workers.keys()) offer(i);
  for (let block = 0; block < blocks; block++) {
    const { subject } = finishes.take();
    held[subject]++;
    offer(subject);
  }
  return held;
}

export const makespanOf = (workers: Worker[], held: number[]) =>
  Math.max(...workers.map((worker, i) => finishOf(worker, held[i])));
