import { cached } from "../../math/cache";
import type { Codes, Numbers } from "../../math/numbers";
import { sortInSteps } from "../../math/order";
import { inSteps } from "./in-steps";

/** Jobs that hold, or wait for, amounts of each resource in a pool. */
export interface Claims {
  /** A job with no time between them is passed over, as is one of pool −1. */
  from: Numbers;
  to: Numbers;
  poolOf: Codes;
  /** −1 where unknown. */
  ownerOf: Codes;
  /** By resource. An unknown amount counts as none. */
  amounts: Numbers[];
}

/** By pool, then by resource. */
export type Capacities = number[][];

export const EVENTS_A_STEP = 2 ** 16;
/** Times in a file are rounded, so a shorter overlap makes no peak. */
const ROUNDING_SECONDS = 0.01;

/** The starts or the ends of some claims, in order of time. */
export class Events {
  time = -Infinity;
  job = -1;
  readonly #order: Uint32Array;
  readonly #times: Numbers;
  readonly #counts: Uint8Array;
  #at = -1;

  constructor(order: Uint32Array, times: Numbers, counts: Uint8Array) {
    [this.#order, this.#times, this.#counts] = [order, times, counts];
    this.advance();
  }

  advance(): void {
    const order = this.#order;
    do this.#at++;
    while (this.#at < order.length && !this.#counts[order[this.#at]]);
    this.job = order[this.#at] ?? -1;
    this.time = this.job < 0 ? Infinity : this.#times[this.job];
  }
}

export interface Orders {
  byStart: Uint32Array;
  byEnd: Uint32Array;
  /** Whether each job is not passed over. */
  counts: Uint8Array;
}

const sorted = inSteps(sortInSteps);

export const ordersOf = cached(({ from, to, poolOf }: Claims): Orders => {
  const [byStart, byEnd, counts] = [sorted(from), sorted(to), new Uint8Array(from.length)];
  for (let job = 0; job < counts.length; job++)
    counts[job] = +(to[job] > from[job] && poolOf[job] >= 0);
  return { byStart, byEnd, counts };
});

export const eventsOf = ({ from, to }: Claims, { byStart, byEnd, counts }: Orders) => [
  new Events(byStart, from, counts),
  new Events(byEnd, to, counts),
];

const peaksIn = inSteps(function* (claims: Claims, orders: Orders, pools: number) {
  const [{ poolOf, amounts }, [starts, ends]] = [claims, eventsOf(claims, orders)];
  const { length } = amounts;
  const [inUse, peaks] = [new Float64Array(pools * length), new Float64Array(pools * length)];
  function take(events: Events, change: number) {
    const { job } = events;
    for (let resource = 0, at = poolOf[job] * length; resource < length; resource++, at++) {
      inUse[at] += change * amounts[resource][job] || 0;
      if (inUse[at] > peaks[at]) peaks[at] = inUse[at];
    }
    events.advance();
  }
  for (let taken = 1; starts.job >= 0; taken++) {
    if (ends.time <= starts.time + ROUNDING_SECONDS) take(ends, -1);
    else take(starts, 1);
    if (taken % EVENTS_A_STEP === 0) yield;
  }
  // Sums of fractions are not exact.
  return Array.from({ length: pools }, (_, pool) =>
    amounts.map((_, resource) => Number(peaks[pool * length + resource].toFixed(6))),
  );
});

/** The most of each resource that each pool's jobs held at once. */
export const peaksOf = (claims: Claims, pools: number): Capacities =>
  peaksIn(claims, ordersOf(claims), pools);
