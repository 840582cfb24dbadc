import { greatest, least, range, sort, sum } from "d3-array";
import { type Coefficients, FactorFilter, HostDemand } from "./interference";
import type { Machine } from "./machines";

export interface Guest {
  machine: Machine;
  /** Its index among the machines. */
  index: number;
  /** Steps of useful work done or, for a machine with a fixed lifetime, steps elapsed. */
  age: number;
  demand: number;
  filter: FactorFilter;
  /** Steps of migration pause left. */
  paused: number;
}

export const guestOf = (machine: Machine, index: number): Guest => ({
  machine,
  index,
  age: 0,
  demand: machine.demandAt(0),
  filter: new FactorFilter(),
  paused: 0,
});

/** A host is switched on while it has guests. */
export class Host {
  guests: Guest[] = [];
  readonly demands = new HostDemand();
  memory = 0;
  /** The number of consecutive steps in which it has appeared overloaded. */
  overloads = 0;

  get isOn(): boolean {
    return this.guests.length > 0;
  }

  /** Adds a guest's demand and memory to the totals, or removes them with −1, without moving the guest. */
  book({ machine, demand }: Guest, sign = 1): void {
    this.demands.add(machine.kind, demand, sign);
    this.memory += sign * machine.memory;
  }

  setGuests(guests: Guest[]): void {
    this.guests = guests;
    if (!this.isOn) this.overloads = 0;
    for (const { filter } of guests) filter.resetVariance();
    this.refresh();
  }

  /** Recomputes the totals from the guests' current demands. */
  refresh(): void {
    this.demands.clear();
    this.memory = 0;
    for (const guest of this.guests) {
      guest.demand = guest.machine.demandAt(guest.age);
      this.book(guest);
    }
  }
}

export interface PlacementRule {
  /** What the placer takes the interference to be. */
  coefficients: Coefficients;
  fill: number;
  /** The migration pause, in steps. */
  pause: number;
  /** The feasible host with the least cost is chosen. */
  cost(host: Host, increase: number): number;
}

export const byFallingDemand = (guests: Guest[]) => sort(guests, ({ demand }) => -demand);

export class Fleet {
  readonly hosts: Host[];
  migrations = 0;
  readonly #rule: PlacementRule;

  constructor(size: number, rule: PlacementRule) {
    this.hosts = range(size).map(() => new Host());
    this.#rule = rule;
  }

  /**
   * Places a guest on the best feasible host, or else on the least loaded one with enough memory.
   * False if there is none.
   */
  admit(guest: Guest): boolean {
    const host =
      this.#bestFor(guest, this.hosts) ??
      least(
        this.hosts.filter((each) => hasMemory(each, guest)),
        (each) => this.#needOf(each),
      );
    host?.setGuests([...host.guests, guest]);
    return host !== undefined;
  }

  /** Migrates the most slowed guest among those with at least the mean demand. */
  relieve(host: Host, factorOf: (guest: Guest) => number): void {
    const meanDemand = sum(host.guests, ({ demand }) => demand) / host.guests.length;
    const large = byFallingDemand(host.guests).filter(
      ({ demand }, i) => i === 0 || demand >= meanDemand,
    );
    const guest = greatest(
      large.filter(({ paused }) => paused === 0),
      factorOf,
    );
    const others = this.hosts.filter((each) => each !== host);
    const target = guest && host.guests.length > 1 && this.#bestFor(guest, others);
    if (target) this.#move(guest, host, target);
  }

  /** Switches off the least loaded host, if the others that are on can take all its guests. */
  consolidate(): void {
    const on = this.hosts.filter(({ isOn }) => isOn);
    const host = least(on, (each) => this.#needOf(each));
    if (!host || host.guests.some(({ paused }) => paused > 0)) return;
    const others = on.filter((each) => each !== host);
    const moves: [Guest, Host][] = [];
    for (const guest of byFallingDemand(host.guests)) {
      const target = this.#bestFor(guest, others);
      if (!target) break;
      target.book(guest);
      moves.push([guest, target]);
    }
    for (const [guest, target] of moves) target.book(guest, -1);
    if (moves.length === host.guests.length)
      for (const [guest, target] of moves) this.#move(guest, host, target);
  }

  #needOf(host: Host): number {
    return host.demands.need(this.#rule.coefficients);
  }

  #bestFor(guest: Guest, hosts: Host[]): Host | undefined {
    const { coefficients, fill, cost } = this.#rule;
    const increaseOn = ({ demands: crowd }: Host) =>
      crowd.increase(guest.machine.kind, guest.demand, coefficients);
    const feasible = hosts.filter(
      (host) =>
        hasMemory(host, guest) && (!host.isOn || this.#needOf(host) + increaseOn(host) <= fill),
    );
    return least(feasible, (host) => cost(host, increaseOn(host)));
  }

  #move(guest: Guest, from: Host, to: Host): void {
    from.setGuests(from.guests.filter((each) => each !== guest));
    to.setGuests([...to.guests, guest]);
    guest.paused += this.#rule.pause;
    this.migrations++;
  }
}

const hasMemory = ({ memory }: Host, { machine }: Guest) => memory + machine.memory <= 1 + 1e-9;
