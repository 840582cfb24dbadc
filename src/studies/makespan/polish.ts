import { max, maxIndex, range } from "d3-array";
import type { Random } from "../../math/random";
import type { Bag } from "../allocation/bag";
import { longestTaskOf } from "../allocation/relaxation";
import { type Schedule, scheduleOf } from "../allocation/schedule";

/** A schedule this near to its bound is left as it is. */
const NEAR_ENOUGH = 1.001;
const KICKS = 3;
/** The effort charged per round, so that the search of a tiny bag ends quickly. */
const ROUND_COST = 5000;
/** A kick sends a task to one of its few cheapest machines. */
const CHOICES_IN_A_KICK = 3;

interface SearchOptions {
  bound: number;
  /** By machine type, the linear program's price of a second. */
  weights: number[];
  /** How many moves and swaps may be evaluated. */
  effort: number;
  random: Random;
}

/** Takes `task` to `machine`, and brings `other` back if it is not −1. */
type Exchange = { task: number; machine: number; other: number };

/**
 * Iterated local search: moves or swaps tasks off the busiest machine while that helps, and then
 * "kicks" a few tasks to random machines. The weighted loads of any schedule sum to at least the
 * bound, so among the exchanges that help it takes the one that adds least to that sum.
 */
function polish(schedule: Schedule, { bound, weights, effort, random }: SearchOptions): Schedule {
  const { loads, held, typeOf, bag } = schedule;
  const { times } = bag;
  const pick = <T>(all: T[]) => all[Math.floor(random() * all.length)];
  let journal: [task: number, from: number, to: number][] = [];
  let evaluated = 0;

  function move(task: number, from: number, to: number): void {
    schedule.add(task, from, -1);
    schedule.add(task, to);
    journal.push([task, from, to]);
  }

  function bestOff(busiest: number): Exchange | undefined {
    const [home, top] = [typeOf[busiest], loads[busiest] * (1 - 1e-9)];
    const tasks = [...held[busiest].keys()];
    let best: Exchange | undefined;
    let least = Infinity;
    for (let machine = 0; machine < loads.length; machine++) {
      if (machine === busiest) continue;
      const type = typeOf[machine];
      for (const other of [-1, ...held[machine].keys()]) {
        const [here, there] = other < 0 ? [0, 0] : [times[other][home], times[other][type]];
        evaluated += tasks.length;
        for (const task of tasks) {
          const [relief, burden] = [times[task][home] - here, times[task][type] - there];
          const peak = Math.max(loads[busiest] - relief, loads[machine] + burden);
          if (!(peak < top)) continue;
          const cost = weights[type] * burden - weights[home] * relief;
          if (cost < least) [best, least] = [{ task, machine, other }, cost];
        }
      }
    }
    return best;
  }

  function descend(): void {
    while (evaluated < effort) {
      const busiest = maxIndex(loads);
      evaluated += loads.length;
      const exchange = bestOff(busiest);
      if (!exchange) return;
      move(exchange.task, busiest, exchange.machine);
      if (exchange.other >= 0) move(exchange.other, exchange.machine, busiest);
    }
  }

  function kick(): void {
    const from = pick(range(loads.length).filter((machine) => held[machine].size > 0));
    const task = pick([...held[from].keys()]);
    const costOn = (type: number) => weights[type] * times[task][type];
    const types = range(weights.length).filter((type) => times[task][type] < Infinity);
    const type = pick(types.sort((a, b) => costOn(a) - costOn(b)).slice(0, CHOICES_IN_A_KICK));
    move(task, from, typeOf.indexOf(type) + Math.floor(random() * bag.machines[type]));
  }

  const floor = Math.max(bound, longestTaskOf(bag));
  let shortest = max(loads) ?? 0;
  for (let round = 0; evaluated < effort && shortest > NEAR_ENOUGH * floor; round++) {
    for (let i = 0; round > 0 && i < KICKS; i++) kick();
    evaluated += ROUND_COST;
    descend();
    const makespan = max(loads) ?? 0;
    if (makespan <= shortest) shortest = makespan;
    else for (const [task, from, to] of journal.toReversed()) move(task, to, from);
    journal = [];
  }
  return schedule;
}

/** Rounding with a ceiling is the better start where a few tasks are long. */
export function bestSchedule(bag: Bag, amounts: number[][], options: SearchOptions): Schedule {
  const plain = scheduleOf(bag, amounts);
  if (options.effort === 0 || plain.makespan <= NEAR_ENOUGH * options.bound) return plain;
  const capped = scheduleOf(bag, amounts, options.bound);
  return polish(capped.makespan < plain.makespan ? capped : plain, options);
}
