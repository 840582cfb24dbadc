import type { Codes, Numbers } from "../../math/numbers";
import { inSteps } from "./in-steps";
import { inTimeOrder } from "./time-order";

/** When jobs hold something, or wait for it. One with no time between the two is passed over. */
export interface Spans {
  from: Numbers;
  to: Numbers;
  /** The jobs of each pool. */
  pools: Uint32Array[];
}

/** Jobs that hold, or wait for, amounts of each resource in a pool. */
export interface Claims extends Spans {
  /** Jobs of one shape have the same pool, owner and amounts. */
  shapeOf: Codes;
  /** By shape, with −1 for unknown. */
  poolOf: Int32Array;
  ownerOf: Int32Array;
  /** By resource, then by shape. An unknown amount counts as none. */
  amounts: Float64Array[];
}

export interface Contention {
  running: Claims;
  /** Each waits `from` when it is eligible, `to` its start. */
  waiting: Claims & {
    submit: Numbers;
    /** Where this is unknown, so are the times. */
    wait: Numbers;
  };
  owners: number;
}

/** By pool, then by resource. */
export type Capacities = number[][];

/** Each pool's jobs in the order in which their spans begin, and end. */
export interface Orders {
  byStart: Uint32Array[];
  byEnd: Uint32Array[];
}

export const ordersOf = ({ from, to, pools }: Spans): Orders => ({
  byStart: inTimeOrder(from, pools),
  byEnd: inTimeOrder(to, pools),
});

const CHANGES_A_STEP = 2 ** 16;
/** Times in a file are rounded, so a shorter overlap makes no peak. */
export const ROUNDING_SECONDS = 0.01;

/** The starts and ends of one pool's spans in order of time, a block at a time. Ends come first. */
export class Changes {
  count = 0;
  readonly times: Float64Array;
  readonly jobs: Int32Array;
  /** 1 for a start, and −1 for an end. */
  readonly signs: Int8Array;
  readonly #spans: Spans;
  readonly #orders: [Uint32Array, Uint32Array];
  readonly #slack: number;
  #started = 0;
  #ended = 0;

  /** An end also comes before the starts that are up to `slack` earlier. */
  constructor(spans: Spans, { byStart, byEnd }: Orders, pool: number, slack = 0) {
    const length = Math.min(CHANGES_A_STEP, 2 * byStart[pool].length);
    this.times = new Float64Array(length);
    this.jobs = new Int32Array(length);
    this.signs = new Int8Array(length);
    this.#spans = spans;
    this.#orders = [byStart[pool], byEnd[pool]];
    this.#slack = slack;
  }

  /** Takes the next block, and says whether there was one. */
  advance(): boolean {
    const { times, jobs, signs } = this;
    const { from, to } = this.#spans;
    const [byStart, byEnd] = this.#orders;
    const slack = this.#slack;
    let started = this.#started;
    let ended = this.#ended;
    let count = 0;
    while (count < times.length && ended < byEnd.length) {
      const ending = byEnd[ended];
      const starting = started < byStart.length ? byStart[started] : ending;
      // Without branches, since starts and ends alternate at random.
      const isStart = +(started < byStart.length) & +(from[starting] + slack < to[ending]);
      const job = ending ^ ((ending ^ starting) & -isStart);
      started += isStart;
      ended += 1 - isStart;
      times[count] = (isStart ? from : to)[job];
      jobs[count] = job;
      signs[count] = 2 * isStart - 1;
      count += +(to[job] > from[job]);
    }
    [this.#started, this.#ended, this.count] = [started, ended, count];
    return count > 0;
  }
}

/** `use` has the amount in use, and the most that has been. */
function follow(
  { count, jobs, signs }: Changes,
  shapeOf: Codes,
  amounts: Float64Array,
  use: Float64Array,
) {
  let held = use[0];
  let peak = use[1];
  for (let i = 0; i < count; i++) {
    held += signs[i] * amounts[shapeOf[jobs[i]]];
    if (held > peak) peak = held;
  }
  use.set([held, peak]);
}

const peaksIn = inSteps(function* (claims: Claims, orders: Orders) {
  const { shapeOf, amounts, pools } = claims;
  const peaks: Capacities = [];
  for (const pool of pools.keys()) {
    const uses = amounts.map(() => new Float64Array(2));
    for (const changes = new Changes(claims, orders, pool, ROUNDING_SECONDS); changes.advance(); ) {
      for (const [resource, use] of uses.entries())
        follow(changes, shapeOf, amounts[resource], use);
      yield;
    }
    // Sums of fractions are not exact.
    peaks.push(uses.map(([, peak]) => Number(peak.toFixed(6))));
  }
  return peaks;
});

/** The most of each resource that each pool's jobs held at once. */
export const peaksOf = (claims: Claims): Capacities => peaksIn(claims, ordersOf(claims));
