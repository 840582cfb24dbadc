import { BAG } from "../allocation/parameters";
import { declareStudy, type ParametersOf } from "../frame/declare";
import { MAPPING_HEURISTICS } from "../frame/references";
import type { Metric } from "../frame/scores";
import { ownColumns } from "../inputs/needs";
import { amount, assumption, SLICE_FIELDS } from "../inputs/parameters";
import { MACHINES } from "../inputs/tables";

const assumptions = {
  ...BAG,
  effort: assumption(
    amount(1, 1000),
    "Polishing",
    "The effort spent on local search (moves and swaps), as a multiple of the default; 0 leaves the rounded schedule as it is.",
    { unit: "ratio", sweep: "0, 0.1, 0.3, 1, 3" },
  ),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  makespan: { label: "Makespan", unit: "duration", better: "lower" },
  gap: { label: "Gap to lower bound", unit: "share", better: "lower" },
  lowerBound: { label: "Lower bound", unit: "duration" },
  longestTask: { label: "Longest task", unit: "duration" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

const OWN_MACHINES = ownColumns(MACHINES, ["count", "speed"], "machines");

export const makespan = declareStudy({
  id: "makespan",
  title: "A bag on mixed machines",
  question:
    "How soon can a bag of tasks finish on mixed machines, and how far from optimal is that?",
  heading: "planning",
  takes: ["jobs", "matrix"],
  after: "Tarplee, Friese, Maciejewski and Siegel",
  others: "The baselines follow Maheswaran et al.",
  own: "task types from a trace, and the polishing",
  method: () =>
    "scheduled a bag of tasks on mixed machines by rounding a linear program, whose optimum is a lower bound",
  cites: [MAPPING_HEURISTICS],
  tables: [MACHINES],
  solves: true,
  needs: [{ ...OWN_MACHINES, isMet: (open) => open.kind === "matrix" || OWN_MACHINES.isMet(open) }],
  reads: SLICE_FIELDS,
  assumptions,
  repeats: 4,
  metrics,
  judgedBy: ["makespan", "gap"],
  rivals: {
    minMin: ["min-min", "makespan", "Makespan under min-min"],
    maxMin: ["max-min", "makespan", "Makespan under max-min"],
    mct: ["mct", "makespan", "Makespan under MCT"],
  },
});
