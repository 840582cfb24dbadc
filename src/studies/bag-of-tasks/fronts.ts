import { greatest } from "d3-array";
import type { Assumptions } from "./declaration";
import {
  deadlinesFor,
  firstFit,
  frontIn,
  type Job,
  longestFirst,
  type Packing,
  packingsOf,
  subsetSum,
} from "./packing";

export type FrontPoint = Pick<Packing, "makespan" | "cost">;

/**
 * Pareto fronts with run times known: for both packing heuristics, for each alone, and with fewer
 * instance types.
 */
export function frontsOf(job: Job) {
  const { machines } = job;
  const privateMachines = machines.filter(({ type }) => type === 0);
  const rented = machines.filter(({ type }) => type > 0);
  const slowest = longestFirst(
    job,
    privateMachines.length > 0 ? privateMachines : rented.slice(0, 1),
  );
  const deadlines = deadlinesFor(job, slowest.makespan);
  const packingsOn = (offered: Job) =>
    [firstFit, subsetSum].map((fill) => [slowest, ...packingsOf(offered, deadlines, fill)]);
  const withOnly = (only = 0) => {
    const offered = machines.filter(({ type }) => type === 0 || type === only);
    const all = packingsOn({ ...job, machines: offered }).flat();
    return frontIn(
      [longestFirst(job, offered.slice(-1)), ...all].filter((each) =>
        each.machines.every(({ machine }) => offered.includes(machine)),
      ),
    );
  };
  const [byFirstFit, bySubsetSum] = packingsOn(job);
  const [cheapest, fastest] = [rented[0], greatest(rented, ({ speed }) => speed)].map((machine) =>
    withOnly(machine?.type),
  );
  return {
    whole: frontIn([...byFirstFit, ...bySubsetSum]),
    firstFit: frontIn(byFirstFit),
    subsetSum: frontIn(bySubsetSum),
    cheapest,
    fastest,
    own: privateMachines.length > 0 ? [slowest] : [],
  };
}

/** Scores a point by its weighted makespan and cost or, under a budget, by makespan alone. */
export function scorerFor(front: FrontPoint[], { preference, budget }: Assumptions) {
  const [first, last] = [front[0], front[front.length - 1]];
  const weight = budget === undefined ? preference : 1;
  return ({ makespan, cost }: FrontPoint) =>
    (weight * (makespan - first.makespan)) / (last.makespan - first.makespan || first.makespan) +
    ((1 - weight) * (cost - last.cost)) / (first.cost - last.cost || 1);
}
