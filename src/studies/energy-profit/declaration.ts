import { affinity, BAG } from "../allocation/parameters";
import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
import { ownColumns } from "../inputs/needs";
import { amount, assumption, cap, electricity, SLICE_FIELDS } from "../inputs/parameters";
import { MACHINES } from "../inputs/tables";

const assumptions = {
  ...BAG,
  // With random affinities each repeat has its own front, so the answer would not match the one
  // drawn.
  affinity: affinity(0),
  electricity,
  markUp: assumption(
    amount(1.5, 1000),
    "Revenue",
    "What a bag earns, as a multiple of the lower bound on its electricity cost.",
    { unit: "ratio", sweep: "1.1, 1.25, 1.5, 2, 3, 5" },
  ),
  budget: cap(
    "Energy budget (kWh)",
    "If unset, halfway between the energy of the least-energy schedule and that of the fastest.",
    "auto",
  ),
  powerCap: cap(
    "Power cap (kW)",
    "A limit on the mean power over a bag. A schedule that would exceed it is padded with idle time.",
  ),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  profit: { label: "Profit per hour", unit: "number", better: "higher" },
  makespan: { label: "Makespan", unit: "duration", better: "lower" },
  energy: { label: "Energy (kWh)", unit: "number", better: "lower" },
  power: { label: "Mean power (kW)", unit: "number" },
  profitBound: { label: "Upper bound on profit", unit: "number" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const energyProfit = declareStudy({
  id: "energy-profit",
  title: "Energy and profit",
  question: "What does speed cost in electricity, and which operating point earns most?",
  heading: "planning",
  after: "Tarplee, Friese, Maciejewski and Siegel",
  own: "the recursion that finds the front, and the default machines",
  method: (jobs) =>
    `took ${jobs} as a bag of tasks, and traced the front of energy against makespan by linear programming`,
  tables: [MACHINES],
  solves: true,
  needs: [ownColumns(MACHINES, ["idle", "busy"], "power figures")],
  reads: SLICE_FIELDS,
  assumptions,
  repeats: 5,
  metrics,
  judgedBy: ["profit", "makespan", "energy"],
  rivals: {
    budgetMakespan: ["budget", "makespan", "Shortest makespan within the energy budget"],
    budgetEnergy: ["budget", "energy", "Energy of that schedule (kWh)"],
  },
});
