import { declareAnalysis } from "../../../contracts/analysis";
import { by, classes, JOB_TRACE } from "../../../contracts/common-parameters";
import { LAST_TWO } from "../../../contracts/references";
import { z } from "../../../trace/zod";
import { forecastFields, predictors, predictorsIn, seed } from "../parameters";

const parameters = z.object({ predictors: predictors("all"), by, classes, seed });
export type LeaderboardParameters = z.output<typeof parameters>;

export const leaderboard = declareAnalysis({
  id: "leaderboard",
  title: "Leaderboard",
  question: "Which predictor is best, and for whom?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    jobs: { label: "Jobs scored", unit: "count" },
    bestAccuracy: { label: "Best accuracy", unit: "number" },
    leastError: { label: "Lowest mean absolute error", unit: "duration" },
  },
  columns: {},
  keeps: "latest",
  preview: "start",
  reads: ({ by, classes }) => forecastFields(by, classes),
  method: ({ predictors }, jobs) =>
    `scored the run-time predictors ${predictorsIn(predictors).join(", ")} on ${jobs}`,
  cites: ({ predictors }) => (predictorsIn(predictors).includes("last-two") ? [LAST_TWO] : []),
});
