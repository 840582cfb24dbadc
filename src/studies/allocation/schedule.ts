import { extent, max, minIndex, range, sort, sum } from "d3-array";
import TinyQueue from "tinyqueue";
import type { Bag } from "./bag";
import { type HostPool, mapTasks, type Rule } from "./heuristics";

/** Which machine has how many tasks of each type. The machines are in the order of their types. */
export class Schedule {
  readonly bag: Bag;
  readonly typeOf: number[];
  readonly loads: number[];
  readonly held: Map<number, number>[];

  constructor(bag: Bag) {
    this.bag = bag;
    this.typeOf = bag.machines.flatMap((count, type) => new Array<number>(count).fill(type));
    this.loads = this.typeOf.map(() => 0);
    this.held = this.typeOf.map(() => new Map());
  }

  timeOf(task: number, machine: number): number {
    return this.bag.times[task][this.typeOf[machine]];
  }

  /** A negative count removes tasks. */
  add(task: number, machine: number, count = 1): void {
    const total = (this.held[machine].get(task) ?? 0) + count;
    if (total > 0) this.held[machine].set(task, total);
    else this.held[machine].delete(task);
    this.loads[machine] += count * this.timeOf(task, machine);
  }

  /** Recomputed, since `loads` accumulate rounding errors as tasks are added and removed. */
  get makespan(): number {
    return (
      max(this.held, (counts, machine) =>
        sum(counts, ([task, count]) => count * this.timeOf(task, machine)),
      ) ?? 0
    );
  }

  /** The number of tasks, by task type and machine type. */
  get amounts(): number[][] {
    const amounts = this.bag.tasks.map(() => this.bag.machines.map(() => 0));
    for (const [machine, counts] of this.held.entries())
      for (const [task, count] of counts) amounts[task][this.typeOf[machine]] += count;
    return amounts;
  }
}

/** Rounds down, and gives the tasks that are then missing to the largest remainders. */
export function rounded({ tasks, times }: Bag, amounts: number[][]): number[][] {
  return amounts.map((row, task) => {
    const whole = row.map((amount) => Math.floor(amount + 1e-9));
    const allowed = range(row.length).filter((type) => times[task][type] < Infinity);
    const byRemainder = sort(allowed, (type) => whole[type] - row[type]);
    for (let i = 0, missing = tasks[task] - sum(whole); i < missing; i++)
      whole[byRemainder[i % allowed.length]]++;
    // The solver's tolerance can put a few too many into a very large bag.
    whole[row.indexOf(Math.max(...row))] -= sum(whole) - tasks[task];
    return whole;
  });
}

/**
 * Rounds, and then puts the longest task first on the least loaded machine of its type. One that would
 * end after `ceiling` there goes wherever it ends soonest.
 */
export function scheduleOf(bag: Bag, amounts: number[][], ceiling = Infinity): Schedule {
  const { machines, times } = bag;
  const schedule = new Schedule(bag);
  const { loads, typeOf } = schedule;
  const idlest = machines.map((count, type) => {
    const first = typeOf.indexOf(type);
    return new TinyQueue(range(first, first + count), (a, b) => loads[a] - loads[b] || a - b);
  });
  const endOn = (task: number, type: number) =>
    loads[idlest[type].peek() as number] + times[task][type];
  /**
   * Once loads differ by at most one task, assignment is round-robin, so whole rounds are placed at
   * once. Returns the number of tasks placed.
   */
  function placeWholeRounds(task: number, type: number, left: number): number {
    const ofType = idlest[type].data;
    const [least = 0, most = 0] = extent(ofType, (machine) => loads[machine]);
    const time = times[task][type];
    const rounds = Math.min(left / ofType.length, Math.floor((ceiling - most) / time));
    if (most - least > time || !(rounds > 0)) return 0;
    for (const machine of ofType) schedule.add(task, machine, rounds);
    return rounds * ofType.length;
  }
  const batches = rounded(bag, amounts).flatMap((row, task) =>
    row.flatMap((count, type) => (count > 0 ? [{ task, type, count }] : [])),
  );
  for (const { task, type, count } of sort(batches, (batch) => -times[batch.task][batch.type])) {
    for (let left = count; left > 0; left--) {
      if (left % machines[type] === 0) left -= placeWholeRounds(task, type, left);
      if (left === 0) break;
      const queue =
        idlest[
          endOn(task, type) > ceiling ? minIndex(machines, (_, other) => endOn(task, other)) : type
        ];
      const machine = queue.pop() as number;
      schedule.add(task, machine);
      queue.push(machine);
    }
  }
  return schedule;
}

/** `order` has each task's type. */
export function byRule(rule: Rule, bag: Bag, order: Iterable<number>): Schedule {
  const schedule = new Schedule(bag);
  const market: HostPool<number> = {
    hosts: schedule.loads.length,
    completion: (task, machine) => schedule.loads[machine] + schedule.timeOf(task, machine),
    assign: (task, machine) => schedule.add(task, machine),
  };
  mapTasks(rule, [...order], market);
  return schedule;
}
