import { HOUR, MINUTE } from "../../math/calendar";

const SHORTEST_BILL = MINUTE;
export const SLACK = 1e-9;

export interface Instance {
  /** Its index among all instances ever launched. */
  id: number;
  /** Its row in the Gantt chart, which is reused once it is released. */
  lane: number;
  isSpot: boolean;
  /** Per second. */
  price: number;
  launched: number;
  isReady: boolean;
  /**
   * Cores allocated to jobs, and cores in use. They differ because a multi-instance job holds whole
   * instances.
   */
  held: number;
  used: number;
  /** When it last changed. */
  since: number;
}

export type Phase = "booting" | "busy" | "idle";
export type OnInterval = (phase: Phase, from: number, to: number, cores: number) => void;

/**
 * The live instances and their bill. The cost of busy cores is attributed by the simulation, job by
 * job.
 */
export class Fleet {
  readonly alive: Instance[] = [];
  readonly all: Instance[] = [];
  readonly costs = { bill: 0, idle: 0, overhead: 0 };
  readonly #cores: number;
  readonly #onInterval?: OnInterval;
  readonly #freeLanes: number[] = [];

  constructor(cores: number, onInterval?: OnInterval) {
    this.#cores = cores;
    this.#onInterval = onInterval;
  }

  launch(now: number, isSpot: boolean, hourly: number): Instance {
    const lane = this.#freeLanes.pop() ?? this.alive.length;
    const instance = {
      id: this.all.length,
      lane,
      isSpot,
      price: hourly / HOUR,
      launched: now,
      isReady: false,
      held: 0,
      used: 0,
      since: now,
    };
    this.all.push(instance);
    this.alive.push(instance);
    return instance;
  }

  /** Must be called before an instance changes. */
  meter(instance: Instance, now: number): void {
    const { since, price, isReady, used } = instance;
    const cores = this.#cores;
    instance.since = now;
    if (isReady) {
      this.costs.idle += (now - since) * price * (1 - used / cores);
      this.#onInterval?.("busy", since, now, used);
      this.#onInterval?.("idle", since, now, cores - used);
    } else {
      this.costs.overhead += (now - since) * price;
      this.#onInterval?.("booting", since, now, cores);
    }
  }

  release(instance: Instance, now: number): void {
    const { launched, price, lane } = instance;
    this.meter(instance, now);
    this.costs.bill += Math.max(SHORTEST_BILL, now - launched) * price;
    this.costs.overhead += Math.max(0, SHORTEST_BILL - (now - launched)) * price;
    this.alive.splice(this.alive.indexOf(instance), 1);
    this.#freeLanes.push(lane);
  }

  /** Empty instances for a multi-instance job, and otherwise the fullest instance with room. */
  roomFor(width: number, count: number): Instance[] | undefined {
    if (count > 1) {
      const empty = this.alive.filter(({ isReady, held }) => isReady && held < SLACK);
      return empty.length >= count ? empty.slice(0, count) : undefined;
    }
    let fullest: Instance | undefined;
    for (const each of this.alive)
      if (
        each.isReady &&
        each.held + width <= this.#cores + SLACK &&
        (!fullest || each.held > fullest.held)
      )
        fullest = each;
    return fullest && [fullest];
  }
}
