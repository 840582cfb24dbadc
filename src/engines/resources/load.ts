import type { Numbers } from "../../math/numbers";
import {
  type Capacities,
  Changes,
  type Claims,
  type Contention,
  type Orders,
  ordersOf,
} from "./claims";
import { inSteps } from "./in-steps";

/** A clock that runs as fast as a pool is full, in the resource of which it has least to spare. */
class LoadClock {
  readonly #changes: Changes;
  readonly #running: Claims;
  readonly #capacity: number[];
  readonly #held: Float64Array;
  #at = 0;
  #now = 0;
  #load = 0;
  #seconds = 0;

  constructor(changes: Changes, running: Claims, capacity: number[]) {
    this.#changes = changes;
    this.#running = running;
    this.#capacity = capacity;
    this.#held = new Float64Array(capacity.length);
  }

  /** The moments must ascend. */
  read(moment: number): number {
    const changes = this.#changes;
    const { shapeOf, amounts } = this.#running;
    for (; ; this.#at++) {
      if (this.#at >= changes.count) {
        this.#at = 0;
        if (!changes.advance()) break;
      }
      const time = changes.times[this.#at];
      if (time > moment) break;
      this.#seconds += this.#load * (time - this.#now);
      this.#now = time;
      this.#load = 0;
      const shape = shapeOf[changes.jobs[this.#at]];
      for (let resource = 0; resource < amounts.length; resource++) {
        this.#held[resource] += changes.signs[this.#at] * amounts[resource][shape];
        if (this.#capacity[resource] > 0)
          this.#load = Math.max(
            this.#load,
            Math.min(1, this.#held[resource] / this.#capacity[resource]),
          );
      }
    }
    return this.#seconds + this.#load * (moment - this.#now);
  }
}

function readAll({ count, times, jobs, signs }: Changes, clock: LoadClock, seconds: Float64Array) {
  for (let i = 0; i < count; i++) seconds[jobs[i]] -= signs[i] * clock.read(times[i]);
}

const loadsOf = inSteps(function* (
  { running, waiting }: Contention,
  capacities: Capacities,
  ofRunning: Orders,
  ofWaiting: Orders,
) {
  const seconds = new Float64Array(waiting.from.length);
  for (const [pool, capacity] of capacities.entries()) {
    const clock = new LoadClock(new Changes(running, ofRunning, pool), running, capacity);
    for (const queue = new Changes(waiting, ofWaiting, pool); queue.advance(); ) {
      readAll(queue, clock, seconds);
      yield;
    }
  }
  return seconds;
});

/** Each job's seconds of eligible waiting, weighted by the share of its pool that was then in use. */
export const loadedSeconds = (contention: Contention, capacities: Capacities): Numbers =>
  loadsOf(contention, capacities, ordersOf(contention.running), ordersOf(contention.waiting));
