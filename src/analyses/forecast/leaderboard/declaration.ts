import { declareAnalysis } from "../../../contracts/analysis";
import { by, classes, JOB_TRACE } from "../../../contracts/common-parameters";
import { names, OTHER_LOGS } from "../../../contracts/logs";
import { COLUMNS_INPUT, OWN_CODE } from "../../../contracts/own-methods";
import { LAST_TWO } from "../../../contracts/references";
import { listed } from "../../../trace/format";
import { methodsIn, shortName } from "../../../trace/method-names";
import { z } from "../../../trace/zod";
import {
  forecastFields,
  ownFields,
  predictors,
  predictorsIn,
  predictorsNamed,
  seed,
} from "../parameters";

const parameters = z.object({
  predictors: predictors("all"),
  by,
  classes,
  seed,
  names,
  ...OWN_CODE,
});
export type LeaderboardParameters = z.output<typeof parameters>;

export const leaderboard = declareAnalysis({
  id: "leaderboard",
  title: "Leaderboard",
  question: "Which predictor is best, and for whom?",
  inputs: { ...JOB_TRACE, ...OTHER_LOGS, ...COLUMNS_INPUT },
  parameters,
  values: {
    jobs: { label: "Jobs scored", unit: "count" },
    bestAccuracy: { label: "Best accuracy", unit: "number" },
    leastError: { label: "Lowest mean absolute error", unit: "duration" },
  },
  columns: {},
  keeps: "latest",
  preview: "start",
  refinements: ["names"],
  reads: ({ by, classes, predictors }, jobs) => [
    ...forecastFields(by, classes),
    ...ownFields(jobs, methodsIn(predictors)),
  ],
  readsOfInput: (jobs, { classes, predictors }) => [
    ...forecastFields(classes),
    ...ownFields(jobs, methodsIn(predictors), false),
  ],
  methodsIn: predictorsNamed,
  says: ["predictors", "names"],
  method: ({ predictors }, jobs) =>
    `scored the run-time predictors ${listed.format(predictorsIn(predictors).map(shortName))} on ${jobs}`,
  cites: ({ predictors }) => (predictorsIn(predictors).includes("last-two") ? [LAST_TWO] : []),
});
