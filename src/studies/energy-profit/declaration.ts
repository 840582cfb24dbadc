import { affinity, BAG } from "../allocation/parameters";
import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
import { amount, assumption, cap, electricity, SLICE_FIELDS } from "../inputs/parameters";
import { MACHINES } from "../inputs/tables";

const assumptions = {
  ...BAG,
  // With affinities every repeat has a front of its own, and the answer is no longer of the one that is drawn.
  affinity: affinity(0),
  electricity,
  markUp: assumption(
    amount(1.5, 1000),
    "Revenue",
    "What a bag earns, as a multiple of the least that its electricity can cost.",
    { unit: "ratio", sweep: "1.1, 1.25, 1.5, 2, 3, 5" },
  ),
  budget: cap(
    "Energy budget (kWh)",
    "If unset, halfway between the thriftiest and the fastest schedule.",
    "auto",
  ),
  powerCap: cap(
    "Power cap (kW)",
    "On the mean over a bag. A schedule that would break it idles until it does not.",
  ),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  profit: { label: "Profit an hour", unit: "number", better: "higher" },
  makespan: { label: "Makespan", unit: "duration", better: "lower" },
  energy: { label: "Energy (kWh)", unit: "number", better: "lower" },
  power: { label: "Mean power (kW)", unit: "number" },
  profitBound: { label: "Bound on profit", unit: "number" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const energyProfit = declareStudy({
  id: "energy-profit",
  title: "Energy and profit",
  question: "What does speed cost in electricity, and which operating point earns most?",
  heading: "planning",
  after: "Tarplee, Friese, Maciejewski and Siegel",
  own: "the recursion that finds the front, and the usual machines",
  method: (jobs) =>
    `took ${jobs} as a bag of tasks, and traced the front of energy against makespan by linear programming`,
  tables: [MACHINES],
  solves: true,
  reads: SLICE_FIELDS,
  assumptions,
  repeats: 5,
  metrics,
  judgedBy: ["profit", "makespan", "energy"],
  rivals: {
    budgetMakespan: ["budget", "makespan", "Shortest makespan within the energy budget"],
    budgetEnergy: ["budget", "energy", "Its energy (kWh)"],
  },
});
