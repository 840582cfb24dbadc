import type { Parameters } from "../../contracts/analysis";
import { methodChoice } from "../../contracts/own-methods";
import { parameter } from "../../contracts/parameters";
import { columnsReadBy, requireColumn } from "../../engines/own/columns";
import { type AnyPredictor, PREDICTOR_IDS, PREDICTOR_NAMES } from "../../engines/prediction/ids";
import { SUBMITTED_WITH } from "../../engines/scheduling/policies/policy";
import { didYouMean, UsageError } from "../../trace/errors";
import { DEFAULT_GROUPINGS, groupingFields } from "../../trace/grouping-names";
import type { Jobs } from "../../trace/jobs";
import { isColumn, isPath, methodsIn } from "../../trace/method-names";
import { z } from "../../trace/zod";

export const predictor = parameter(z.enum(PREDICTOR_IDS).default("similar"), {
  label: "Predictor",
  help: "The forecasting method. The default, similar, uses the same user's similar jobs.",
});

/** For an analysis that also takes a user's own predictors. */
export const anyPredictor = parameter(
  methodChoice<AnyPredictor>("predictor", PREDICTOR_IDS).default("similar"),
  {
    label: "Predictor",
    help: "The forecasting method. The default, similar, uses the same user's similar jobs.",
  },
);

export const predictors = (defaultValue: string) =>
  parameter(z.string().default(defaultValue), {
    label: "Predictors",
    takes: "predictors joined by commas, or all",
    own: "predictor",
    help: "The predictors to compare.",
  });

export function predictorsIn(list: string): AnyPredictor[] {
  const names = methodsIn(list).flatMap((name) => (name === "all" ? PREDICTOR_IDS : name));
  const isKnown = (name: string) =>
    Object.hasOwn(PREDICTOR_NAMES, name) || isColumn(name) || isPath(name);
  const stray = names.length > 0 ? names.find((name) => !isKnown(name)) : list;
  if (stray === undefined) return [...new Set(names)] as AnyPredictor[];
  throw new UsageError(
    `There is no predictor ${stray}. ${didYouMean(stray, PREDICTOR_IDS)}There are ${PREDICTOR_IDS.join(", ")}, and your own as column:NAME or ./mine.js.`,
  );
}

export const predictorsNamed = ({ predictors = "" }: Parameters) => methodsIn(`${predictors}`);

export const seed = parameter(z.int().default(1), {
  label: "Seed",
  help: "The random seed for training a neural network.",
});

export const oneClass = parameter(z.string().optional(), {
  label: "Class",
  help: "The class to show, as the table of classes names it. If unset, the one with the most selected jobs.",
});

/** What a user's own predictors read beside that. With `checks`, it throws if a column is not there. */
export function ownFields(jobs: Jobs, ids: string[], checks = true): string[] {
  for (const id of checks ? ids.filter(isColumn) : []) requireColumn(jobs, id);
  return ids.flatMap((id) => columnsReadBy(jobs, id));
}

/** The fields that the predictors read, and those that the groupings use. */
export const forecastFields = (...groupings: string[]) => [
  ...["submit", "wait", "runtime", "hour", "weekday"],
  ...SUBMITTED_WITH,
  ...DEFAULT_GROUPINGS,
  ...groupings.flatMap(groupingFields),
];
