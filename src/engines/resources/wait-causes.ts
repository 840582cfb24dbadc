import { group } from "d3-array";
import { type Codes, mapped, type Numbers, narrowed } from "../../math/numbers";
import { allIndices } from "../../math/order";
import {
  type Capacities,
  type Claims,
  EVENTS_A_STEP,
  type Events,
  eventsOf,
  type Orders,
  ordersOf,
} from "./claims";
import { Holdings } from "./holdings";
import { inSteps } from "./in-steps";
import { ShortageClocks } from "./shortage-clocks";

export const CAUSES = ["held", "own-jobs", "full", "idle"] as const;
export type Cause = (typeof CAUSES)[number];

export interface Contention {
  running: Claims;
  /** Each waits `from` when it is eligible, `to` its start. */
  waiting: Claims & {
    submit: Numbers;
    /** Jobs of one shape have the same pool, owner and amounts. */
    shapeOf: Codes;
    /** A job of each shape. */
    firsts: Uint32Array;
  };
  owners: number;
}

/** Amounts are counted in whole parts, since sums of fractions are not exact. */
const PARTS = 2 ** 16;
const inParts = (amount: number) => Math.floor(amount * PARTS) || 0;

/** A partition, as the sweep passes through time. */
interface Pool {
  now: number;
  capacity: number[];
  holdings: Holdings[];
  /** In the clocks of any shortage, and by owner in those of the owners' own. */
  root: number;
  ownRoots: Map<number, number>;
}

/** Follows what is in use, and times each waiting job's shortages. */
class Sweep {
  /** By waiting job: the seconds with no room, and those of them that were its owner's doing. */
  readonly short: Float64Array;
  readonly own: Float64Array;
  readonly #contention: Contention;
  readonly #pools: Pool[];
  readonly #clocks: ShortageClocks;
  readonly #ownClocks: ShortageClocks;
  readonly #free: Float64Array;
  readonly #ownFree: Float64Array;
  readonly #majorities: Int32Array;

  constructor(contention: Contention, capacities: Capacities) {
    const { amounts, poolOf, firsts, from } = contention.waiting;
    this.#contention = contention;
    this.#pools = capacities.map((each) => ({
      now: -Infinity,
      capacity: each.map((amount) => Math.ceil(amount * PARTS)),
      holdings: each.map(() => new Holdings(contention.owners)),
      root: -1,
      ownRoots: new Map(),
    }));
    // A job that asks for more than there is has room once the pool is empty.
    const needs = amounts.map((each, resource) =>
      mapped(firsts, (job) =>
        Math.min(inParts(each[job]), this.#pools[poolOf[job]]?.capacity[resource] ?? 0),
      ),
    );
    this.#clocks = new ShortageClocks(needs, firsts.length);
    this.#ownClocks = new ShortageClocks(needs, firsts.length);
    [this.short, this.own] = [new Float64Array(from.length), new Float64Array(from.length)];
    this.#free = new Float64Array(amounts.length);
    this.#ownFree = new Float64Array(amounts.length);
    this.#majorities = new Int32Array(amounts.length);
  }

  *plantTrees(): Generator<void> {
    const { poolOf, ownerOf, firsts } = this.#contention.waiting;
    for (const [place, shapes] of group(
      allIndices(firsts.length),
      (shape) => poolOf[firsts[shape]],
    )) {
      if (place < 0) continue;
      const pool = this.#pools[place];
      pool.root = this.#clocks.addTree(Uint32Array.from(shapes));
      yield;
      for (const [owner, own] of group(shapes, (shape) => ownerOf[firsts[shape]]))
        pool.ownRoots.set(owner, this.#ownClocks.addTree(Uint32Array.from(own)));
    }
  }

  /** Takes some events, and says whether any job has yet to stop waiting. */
  take([starts, ends, arrivals, exits]: Events[], count: number): boolean {
    for (let taken = 0; taken < count && exits.job >= 0; taken++) {
      const ofRunning = ends.time <= starts.time ? ends : starts;
      const ofWaiting = arrivals.time <= exits.time ? arrivals : exits;
      const next = ofRunning.time < ofWaiting.time ? ofRunning : ofWaiting;
      if (next === ofRunning) this.#hold(next, next === starts ? 1 : -1);
      else this.#wait(next, next === arrivals ? 1 : -1);
      next.advance();
    }
    return exits.job >= 0;
  }

  #hold({ job, time }: Events, change: number): void {
    const { poolOf, ownerOf, amounts } = this.#contention.running;
    const pool = this.#pools[poolOf[job]];
    this.#passTime(pool, time);
    for (let resource = 0; resource < amounts.length; resource++)
      pool.holdings[resource].add(ownerOf[job], change * inParts(amounts[resource][job]));
  }

  #wait({ job, time }: Events, change: number): void {
    const { poolOf, shapeOf } = this.#contention.waiting;
    this.#passTime(this.#pools[poolOf[job]], time);
    this.short[job] -= change * this.#clocks.read(shapeOf[job], change);
    this.own[job] -= change * this.#ownClocks.read(shapeOf[job], change);
  }

  #passTime(pool: Pool, time: number): void {
    const seconds = time - pool.now;
    pool.now = time;
    if (seconds === 0 || pool.root < 0 || !this.#clocks.isWaitedOn(pool.root)) return;
    const free = this.#free;
    const majorities = this.#majorities;
    for (let resource = 0; resource < free.length; resource++) {
      free[resource] = Math.max(0, pool.capacity[resource] - pool.holdings[resource].total);
      majorities[resource] = pool.holdings[resource].majority();
    }
    this.#clocks.tick(pool.root, free, seconds);
    for (let first = 0; first < free.length; first++) {
      const owner = majorities[first];
      const root = owner < 0 ? undefined : pool.ownRoots.get(owner);
      if (root === undefined || majorities.indexOf(owner) < first) continue;
      // Only a shortage of what the owner holds most of is the owner's doing.
      for (let resource = 0; resource < free.length; resource++)
        this.#ownFree[resource] = majorities[resource] === owner ? free[resource] : Infinity;
      this.#ownClocks.tick(root, this.#ownFree, seconds);
    }
  }
}

function* splitInSteps(
  contention: Contention,
  capacities: Capacities,
  ofRunning: Orders,
  ofWaiting: Orders,
): Generator<void, Numbers[]> {
  const { running, waiting } = contention;
  const events = [...eventsOf(running, ofRunning), ...eventsOf(waiting, ofWaiting)];
  const sweep = new Sweep(contention, capacities);
  yield* sweep.plantTrees();
  while (sweep.take(events, EVENTS_A_STEP)) yield;
  const parts = partsOf(waiting, sweep);
  const narrow: Numbers[] = [];
  for (const part of parts) {
    yield;
    narrow.push(narrowed(part));
  }
  return narrow;
}

function partsOf({ submit, from, to, poolOf }: Contention["waiting"], sweep: Sweep) {
  const parts = CAUSES.map(() => new Float64Array(from.length).fill(NaN));
  const [held, own, full, idle] = parts;
  for (let job = 0; job < from.length; job++) {
    const eligibleFor = to[job] - from[job];
    if (!(eligibleFor >= 0 && poolOf[job] >= 0)) continue;
    // Where times have fractions, the clocks' rounding could take a part past its bounds.
    const short = Math.min(Math.max(0, sweep.short[job]), eligibleFor);
    held[job] = from[job] - submit[job];
    own[job] = Math.min(Math.max(0, sweep.own[job]), short);
    full[job] = short - own[job];
    idle[job] = eligibleFor - short;
  }
  return parts;
}

const splitOf = inSteps(splitInSteps);

/** Each waiting job's seconds under each of `CAUSES`. They add up to its wait, or are all NaN. */
export const splitWaits = (contention: Contention, capacities: Capacities): Numbers[] =>
  splitOf(contention, capacities, ordersOf(contention.running), ordersOf(contention.waiting));
