import { max, min, sum } from "d3-array";
import type { Constraint, Program, Solve } from "../../math/linear-program";
import { InputError } from "../../trace/errors";
import type { Bag } from "./bag";

/** For a program that always has an optimum, unless its numbers are too extreme for the solver. */
export function optimumOf(solve: Solve, program: Program) {
  const solution = solve(program);
  if (solution.status === "optimal") return solution;
  throw new InputError(
    `The solver finds the linear program ${solution.status}, as happens when times, prices or powers differ by many powers of ten. Bring the extreme ones closer to the rest.`,
  );
}

/**
 * The linear relaxation of a bag, in which tasks are divisible. Variable 0 is the makespan in units
 * of `scale`. The others are the share of a task type that goes to a machine type, so that all are
 * about 1 or less.
 */
export class Relaxation {
  readonly bag: Bag;
  readonly scale: number;
  /** What each variable from 1 onwards stands for. */
  readonly pairs: { task: number; machine: number; work: number }[];

  constructor(bag: Bag) {
    const { tasks, machines, times } = bag;
    this.bag = bag;
    this.scale = sum(tasks, (count, task) => count * (min(times[task]) ?? 0)) / sum(machines) || 1;
    this.pairs = times.flatMap((row, task) =>
      row.flatMap((time, machine) =>
        time < Infinity ? [{ task, machine, work: tasks[task] * time }] : [],
      ),
    );
  }

  /** The terms that sum each task type's shares, and those that give each machine type's mean load. */
  get terms(): Record<"shares" | "loads", Constraint["terms"][]> {
    const { tasks, machines } = this.bag;
    const [shares, loads] = [tasks, machines].map((all) => all.map((): Constraint["terms"] => []));
    for (const [i, { task, machine, work }] of this.pairs.entries()) {
      shares[task].push([i + 1, 1]);
      loads[machine].push([i + 1, work / machines[machine] / this.scale]);
    }
    return { shares, loads };
  }

  /** No machine type outlasts the makespan, and every task is done. */
  get constraints(): Constraint[] {
    const { shares, loads } = this.terms;
    return [
      ...loads.map((terms): Constraint => ({ terms: [[0, -1], ...terms], atMost: 0 })),
      ...shares.map((terms) => ({ terms, atLeast: 1, atMost: 1 })),
    ];
  }

  /** How many tasks of each type go to each machine type. */
  amountsIn(variables: Float64Array): number[][] {
    const { tasks, machines } = this.bag;
    const amounts = tasks.map(() => machines.map(() => 0));
    for (const [i, { task, machine }] of this.pairs.entries())
      amounts[task][machine] = variables[i + 1] * tasks[task];
    return amounts;
  }
}

/** `bound` is a lower bound on the makespan. `weights` are the dual prices of a second on each machine. */
export function relax(bag: Bag, solve: Solve) {
  const relaxation = new Relaxation(bag);
  const costs = [1, ...relaxation.pairs.map(() => 0)];
  const { value, variables, prices } = optimumOf(solve, {
    costs,
    constraints: relaxation.constraints,
  });
  return {
    bound: value * relaxation.scale,
    amounts: relaxation.amountsIn(variables),
    weights: bag.machines.map((count, type) => Math.abs(prices[type]) / count),
  };
}

/** A second lower bound, which the relaxation misses because it divides tasks. */
export const longestTaskOf = ({ times }: Bag) => max(times, (row) => min(row)) ?? 0;
