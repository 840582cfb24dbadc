import type { ParametersOf } from "../frame/declare";
import { alteration, amount, assumption, count, positive, slice } from "../inputs/parameters";

export const affinity = (defaultValue: number) =>
  alteration(
    assumption(
      amount(defaultValue, 3),
      "Affinity",
      "How much better or worse a machine type suits a task type than its speed implies, as the standard deviation of a log-normal factor's logarithm.",
      { sweep: "0, 0.1, 0.3, 0.6, 1" },
    ),
  );

export const TASK_TYPES = {
  types: assumption(
    count(8, 100),
    "Task types",
    "The number of equal-sized groups into which the jobs are sorted by their work.",
  ),
  affinity: affinity(0.3),
};

/** The parameters that turn a trace into a bag of tasks. */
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
