import { declareAnalysis } from "../../result/analysis";
import { parameter } from "../../result/parameters";
import { z } from "../../result/zod";
import { JOB_TRACE } from "../common-parameters";
import { LAST_TWO } from "../references";
import { PREDICTORS, type PredictorId } from "./predictors/list";
import { SCORES } from "./values";

const parameters = z.object({
  predictor: parameter(z.enum(Object.keys(PREDICTORS) as PredictorId[]).default("last-two"), {
    label: "Predictor",
    help: "requested is the user's own estimate. last-two is the mean of the user's two latest finished jobs.",
  }),
});
export type ForecastParameters = z.output<typeof parameters>;

export const forecast = declareAnalysis({
  id: "forecast",
  title: "Forecast",
  question: "How well can a job's run time be told when it is submitted?",
  inputs: JOB_TRACE,
  parameters,
  values: SCORES,
  columns: {
    forecast: "The run time forecast at submission, in seconds",
    forecastLow: "The lower end of its 90% interval",
    forecastHigh: "The upper end of its 90% interval",
    forecastRatio: "The forecast over the actual run time, on the jobs that are scored",
  },
  keeps: "compared",
  reads: () => ["submit", "wait", "runtime", "requestedTime", "user"],
  label: ({ predictor }) => predictor,
  method: ({ predictor }, jobs) =>
    `forecast the run times of ${jobs} with the predictor ${predictor}`,
  cites: ({ predictor }) => (predictor === "last-two" ? [LAST_TWO] : []),
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});
