import type { ParametersOf } from "../frame/declare";
import { amount, assumption, count, positive, slice } from "../inputs/parameters";

export const affinity = (usual: number) =>
  assumption(
    amount(usual, 3),
    "Affinity",
    "The deviation of the logarithm by which a machine type suits a task type better or worse than its speed says.",
    { sweep: "0, 0.1, 0.3, 0.6, 1" },
  );

export const TASK_TYPES = {
  types: assumption(count(8, 100), "Task types", "Equal shares of the jobs, by their work."),
  affinity: affinity(0.3),
};

/** What makes a bag of a trace. */
export const BAG = {
  ...slice(4000, 5_000_000),
  ...TASK_TYPES,
  fleet: assumption(
    positive(1, 1000),
    "Fleet",
    "Multiplies the number of machines of every type.",
    { unit: "ratio" },
  ),
};
export type BagAssumptions = ParametersOf<typeof BAG>;
