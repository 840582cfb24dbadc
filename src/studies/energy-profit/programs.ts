import { minIndex, sum } from "d3-array";
import type { Constraint, Solve } from "../../math/linear-program";
import type { Bag } from "../allocation/bag";
import { optimumOf, Relaxation } from "../allocation/relaxation";

const TOLERANCE = 1e-7;
const MOST_VERTICES = 200;

/** By machine type. Energy is power times the bag's unit of time. */
export interface Powers {
  idle: number[];
  /** By task type and machine type. */
  busy: number[][];
}

/** A solution of the relaxation, in which tasks are divisible. */
export interface Vertex {
  makespan: number;
  energy: number;
  amounts: number[][];
}

export const idlePowerOf = ({ machines }: Bag, { idle }: Powers) =>
  sum(machines, (count, type) => count * idle[type]);

const addedEnergy = ({ times }: Bag, { busy, idle }: Powers, task: number, type: number) =>
  times[task][type] * (busy[task][type] - idle[type]);

/** Gives each task type to the machine type on which it adds the least energy to the idle draw. */
export const leastAddedEnergy = (bag: Bag, powers: Powers): number[][] =>
  bag.tasks.map((count, task) => {
    const best = minIndex(bag.machines, (_, type) => addedEnergy(bag, powers, task, type));
    return bag.machines.map((_, type) => (type === best ? count : 0));
  });

/** Every machine stays on until the makespan. */
export function energyOf(bag: Bag, powers: Powers, amounts: number[][], makespan: number): number {
  const working = sum(amounts, (row, task) =>
    sum(row, (amount, type) => (amount > 0 ? amount * addedEnergy(bag, powers, task, type) : 0)),
  );
  return working + makespan * idlePowerOf(bag, powers);
}

/** The linear programs that bound energy, makespan and profit. */
export class Programs {
  readonly #relaxation: Relaxation;
  readonly #powers: Powers;
  readonly #solve: Solve;
  /** Each variable's energy coefficient, scaled to be about 1. */
  readonly #energies: number[];
  readonly #energyUnit: number;

  constructor(bag: Bag, powers: Powers, solve: Solve) {
    this.#relaxation = new Relaxation(bag);
    this.#powers = powers;
    this.#solve = solve;
    const { pairs, scale } = this.#relaxation;
    const energies = [
      scale * idlePowerOf(bag, powers),
      ...pairs.map(
        ({ task, machine, work }) => work * (powers.busy[task][machine] - powers.idle[machine]),
      ),
    ];
    this.#energyUnit = sum(energies) / bag.machines.length || 1;
    this.#energies = energies.map((energy) => energy / this.#energyUnit);
  }

  /** The least of `makespanWeight` × makespan + `energyWeight` × energy. */
  least(
    makespanWeight: number,
    energyWeight: number,
    within: Partial<Omit<Vertex, "amounts">> = {},
  ): Vertex {
    const relaxation = this.#relaxation;
    const [onTime, onEnergy] = [makespanWeight * relaxation.scale, energyWeight * this.#energyUnit];
    const costs = this.#energies.map(
      (energy, i) => ((i === 0 ? onTime : 0) + onEnergy * energy) / (onTime + onEnergy),
    );
    const { makespan = Infinity, energy = Infinity } = within;
    const { variables } = optimumOf(this.#solve, {
      costs,
      atMost: [makespan / relaxation.scale],
      constraints: [
        ...relaxation.constraints,
        { terms: [...this.#energies.entries()], atMost: energy / this.#energyUnit },
      ],
    });
    return this.#vertexOf(variables);
  }

  /** The vertices of the lower bound, from the fastest to the one with the least energy. */
  get front(): Vertex[] {
    const slack = 1 + TOLERANCE / 10;
    const fastest = this.least(0, 1, { makespan: this.least(1, 0).makespan * slack });
    const leastEnergy = this.least(1, 0, { energy: this.least(0, 1).energy * slack });
    if (!(leastEnergy.energy < fastest.energy * (1 - 10 * TOLERANCE))) return [fastest];
    let found = 0;
    const between = (a: Vertex, b: Vertex): Vertex[] => {
      const [onTime, onEnergy] = [a.energy - b.energy, b.makespan - a.makespan];
      if (!(onTime > 0 && onEnergy > 0) || found++ > 2 * MOST_VERTICES) return [];
      const valueAt = ({ makespan, energy }: Vertex) => onTime * makespan + onEnergy * energy;
      const middle = this.least(onTime, onEnergy);
      if (valueAt(middle) >= valueAt(a) * (1 - TOLERANCE)) return [];
      return [...between(a, middle), middle, ...between(middle, b)];
    };
    return [fastest, ...between(fastest, leastEnergy), leastEnergy];
  }

  /**
   * Maximises (revenue − price × energy) / makespan, which is linear in bags per unit of time.
   * There is no vertex if idling is best, and no result if the idle power exceeds the cap.
   */
  mostProfitable(revenue: number, price: number, powerCap = Infinity) {
    const { terms, scale, bag } = this.#relaxation;
    const [idle, ...working] = this.#energies;
    const cost = price * this.#energyUnit;
    const unit = revenue + cost || 1;
    const solution = this.#solve({
      costs: [-revenue / unit, ...working.map((energy) => (cost * energy) / unit)],
      constraints: [
        ...terms.shares.map(
          (row): Constraint => ({ terms: [[0, -1], ...row], atLeast: 0, atMost: 0 }),
        ),
        ...terms.loads.map((row) => ({ terms: row, atMost: 1 })),
        {
          terms: working.map((energy, i) => [i + 1, energy]),
          atMost: (powerCap * scale) / this.#energyUnit - idle,
        },
      ],
    });
    if (solution.status !== "optimal") return undefined;
    const [rate] = solution.variables;
    return {
      bound: (-solution.value * unit) / scale - price * idlePowerOf(bag, this.#powers),
      vertex:
        rate > TOLERANCE
          ? this.#vertexOf(solution.variables.map((value, i) => (i === 0 ? 1 : value) / rate))
          : undefined,
    };
  }

  #vertexOf(variables: Float64Array): Vertex {
    const { bag, scale } = this.#relaxation;
    const amounts = this.#relaxation.amountsIn(variables);
    const makespan = variables[0] * scale;
    return { makespan, amounts, energy: energyOf(bag, this.#powers, amounts, makespan) };
  }
}

/** The point of the bound with this makespan, which must lie within it. */
export function blendAt(front: Vertex[], makespan: number): Omit<Vertex, "energy"> {
  const next = Math.max(
    1,
    front.findIndex((vertex) => vertex.makespan >= makespan),
  );
  const [a, b = a] = [front[next - 1], front[next]];
  const share = (makespan - a.makespan) / (b.makespan - a.makespan) || 0;
  const amounts = a.amounts.map((row, task) =>
    row.map((amount, type) => amount + share * (b.amounts[task][type] - amount)),
  );
  return { makespan, amounts };
}
