import { group, max } from "d3-array";
import type { Capacities, Changes, Contention, Orders } from "./claims";
import { Holdings } from "./holdings";
import { ShortageClocks } from "./shortage-clocks";

/** Amounts are counted in whole parts, since sums of fractions are not exact. */
const PARTS = 2 ** 16;
const inParts = (amounts: Float64Array) => amounts.map((amount) => Math.floor(amount * PARTS));

/** What the sweeps of all pools share. Amounts are in parts. */
export interface Shortages {
  capacities: Capacities;
  /** By resource, then by shape: what running jobs hold, and waiting ones need. */
  held: Float64Array[];
  needs: Float64Array[];
  /** They time any shortage, and those that are an owner's own doing. */
  clocks: ShortageClocks;
  ownClocks: ShortageClocks;
  /** By waiting job: whether its clocks are being read, and their seconds. */
  isTimed: Uint8Array;
  short: Float64Array;
  own: Float64Array;
}

/**
 * Follows what is in use in one pool, and times each waiting job's shortages. It looks at the
 * queue only while some shape does not fit.
 */
export class Sweep {
  readonly #contention: Contention;
  readonly #shortages: Shortages;
  readonly #arrivals: Uint32Array;
  readonly #exits: Uint32Array;
  readonly #holdings: Holdings[];
  readonly #root: number;
  readonly #ownRoots = new Map<number, number>();
  // By resource. With up to `#ample` in use, every shape fits.
  readonly #capacity: Float64Array;
  readonly #ample: Float64Array;
  readonly #free: Float64Array;
  readonly #ownFree: Float64Array;
  readonly #majorities: Int32Array;
  #arrived = 0;
  #exited = 0;
  #now = -Infinity;
  #isTight = false;

  /** `shapes` are all those that wait in the pool. */
  constructor(
    contention: Contention,
    shortages: Shortages,
    { byStart, byEnd }: Orders,
    shapes: number[],
  ) {
    const pool = contention.waiting.poolOf[shapes[0]];
    const { needs, clocks, ownClocks } = shortages;
    const capacity = shortages.capacities[pool];
    this.#contention = contention;
    this.#shortages = shortages;
    [this.#arrivals, this.#exits] = [byStart[pool], byEnd[pool]];
    this.#holdings = capacity.map(() => new Holdings(contention.owners));
    this.#root = clocks.addTree(Uint32Array.from(shapes));
    for (const [owner, own] of group(shapes, (shape) => contention.waiting.ownerOf[shape]))
      this.#ownRoots.set(owner, ownClocks.addTree(Uint32Array.from(own)));
    this.#capacity = Float64Array.from(capacity);
    this.#ample = this.#capacity.map(
      (amount, resource) => amount - (max(shapes, (shape) => needs[resource][shape]) ?? 0),
    );
    this.#free = new Float64Array(capacity.length);
    this.#ownFree = new Float64Array(capacity.length);
    this.#majorities = new Int32Array(capacity.length);
  }

  take({ count, times, jobs, signs }: Changes): void {
    const { shapeOf, ownerOf } = this.#contention.running;
    const { held } = this.#shortages;
    const holdings = this.#holdings;
    const ample = this.#ample;
    let now = this.#now;
    let isTight = this.#isTight;
    for (let i = 0; i < count; i++) {
      if (isTight && times[i] > now) this.#timeShortage(now, times[i]);
      now = times[i];
      isTight = false;
      const shape = shapeOf[jobs[i]];
      for (let resource = 0; resource < holdings.length; resource++) {
        holdings[resource].add(ownerOf[shape], signs[i] * held[resource][shape]);
        if (holdings[resource].total > ample[resource]) isTight = true;
      }
    }
    this.#now = now;
    this.#isTight = isTight;
  }

  /** Brings the queue up to a moment, and gives the next at which it may change. */
  catchUp(now: number): number {
    const { from, to } = this.#contention.waiting;
    const { isTimed } = this.#shortages;
    const arrivals = this.#arrivals;
    const exits = this.#exits;
    let arrived = this.#arrived;
    let exited = this.#exited;
    for (; exited < exits.length && to[exits[exited]] <= now; exited++)
      if (isTimed[exits[exited]]) this.#read(exits[exited], -1);
    for (; arrived < arrivals.length && from[arrivals[arrived]] <= now; arrived++)
      if (to[arrivals[arrived]] > now) this.#read(arrivals[arrived], 1);
    this.#arrived = arrived;
    this.#exited = exited;
    return Math.min(
      exited < exits.length ? to[exits[exited]] : Infinity,
      arrived < arrivals.length ? from[arrivals[arrived]] : Infinity,
    );
  }

  #read(job: number, change: number): void {
    const { clocks, ownClocks, isTimed, short, own } = this.#shortages;
    const shape = this.#contention.waiting.shapeOf[job];
    isTimed[job] = 1;
    short[job] -= change * clocks.read(shape, change);
    own[job] -= change * ownClocks.read(shape, change);
  }

  /** Through a time in which what is in use does not change. */
  #timeShortage(from: number, to: number): void {
    for (let resource = 0; resource < this.#free.length; resource++) {
      const holdings = this.#holdings[resource];
      this.#free[resource] = Math.max(0, this.#capacity[resource] - holdings.total);
      this.#majorities[resource] = holdings.majority();
    }
    for (let now = from; now < to; ) {
      const next = Math.min(to, this.catchUp(now));
      this.#tick(next - now);
      now = next;
    }
  }

  #tick(seconds: number): void {
    const { clocks, ownClocks } = this.#shortages;
    const free = this.#free;
    const majorities = this.#majorities;
    clocks.tick(this.#root, free, seconds);
    for (let first = 0; first < free.length; first++) {
      const owner = majorities[first];
      const root = owner < 0 ? undefined : this.#ownRoots.get(owner);
      if (root === undefined || majorities.indexOf(owner) < first) continue;
      // Only a shortage of what the owner holds most of is the owner's doing.
      for (let resource = 0; resource < free.length; resource++)
        this.#ownFree[resource] = majorities[resource] === owner ? free[resource] : Infinity;
      ownClocks.tick(root, this.#ownFree, seconds);
    }
  }
}

export function shortagesOf({ running, waiting }: Contention, given: Capacities): Shortages {
  const capacities = given.map((each) => each.map((amount) => Math.ceil(amount * PARTS)));
  const { poolOf, amounts, from } = waiting;
  // A job that asks for more than there is has room once the pool is empty.
  const needs = amounts.map((each, resource) =>
    inParts(each).map((need, shape) => Math.min(need, capacities[poolOf[shape]]?.[resource] ?? 0)),
  );
  return {
    capacities,
    held: running.amounts.map(inParts),
    needs,
    clocks: new ShortageClocks(needs, poolOf.length),
    ownClocks: new ShortageClocks(needs, poolOf.length),
    isTimed: new Uint8Array(from.length),
    short: new Float64Array(from.length),
    own: new Float64Array(from.length),
  };
}
