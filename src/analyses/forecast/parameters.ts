import { parameter } from "../../contracts/parameters";
import { PREDICTOR_IDS, type PredictorId } from "../../engines/prediction/ids";
import { didYouMean, UsageError } from "../../trace/errors";
import { DEFAULT_GROUPINGS, groupingFields } from "../../trace/grouping-names";
import { z } from "../../trace/zod";

export const predictor = parameter(z.enum(PREDICTOR_IDS).default("similar"), {
  label: "Predictor",
  help: "The forecasting method. The default, similar, uses the same user's similar jobs.",
});

export const predictors = (defaultValue: string) =>
  parameter(z.string().default(defaultValue), {
    label: "Predictors",
    takes: "predictors joined by commas, or all",
    help: "The predictors to compare.",
  });

export function predictorsIn(list: string): PredictorId[] {
  if (list === "all") return PREDICTOR_IDS;
  const names = [...new Set(list.match(/[^\s,]+/g) ?? [list])] as PredictorId[];
  const stray = names.find((name) => !PREDICTOR_IDS.includes(name));
  if (stray === undefined) return names;
  throw new UsageError(
    `There is no predictor ${stray}. ${didYouMean(stray, PREDICTOR_IDS)}There are ${PREDICTOR_IDS.join(", ")}.`,
  );
}

export const seed = parameter(z.int().default(1), {
  label: "Seed",
  help: "The random seed for training a neural network.",
});

export const oneClass = parameter(z.string().optional(), {
  label: "Class",
  help: "The class to show, as the table of classes names it. If unset, the one with the most selected jobs.",
});

/** The fields that the predictors read, and those that the groupings use. */
export const forecastFields = (...groupings: string[]) => [
  ...["submit", "wait", "runtime", "requestedTime", "hour", "weekday"],
  ...["name", "queue", "partition", "requestedProcessors", "requestedMemory"],
  ...DEFAULT_GROUPINGS,
  ...groupings.flatMap(groupingFields),
];
