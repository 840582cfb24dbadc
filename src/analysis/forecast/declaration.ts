import { declareAnalysis } from "../../result/analysis";
import { z } from "../../result/zod";
import { JOB_TRACE } from "../common-parameters";
import { LAST_TWO } from "../references";
import { classes, forecastFields, predictor, seed } from "./parameters";
import { PREDICTOR_NAMES } from "./predictors/ids";
import { SCORES } from "./values";

const parameters = z.object({ predictor, classes, seed });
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
    forecastError: "Likewise, the forecast less the actual run time, as a share of the actual",
    forecastPercentile:
      "Likewise, the chance that the forecast gave to a run time no longer than the actual",
  },
  keeps: "compared",
  reads: ({ classes }) => forecastFields(classes),
  label: ({ predictor }) => predictor,
  method: ({ predictor }, jobs) =>
    `forecast the run times of ${jobs} with the predictor ${predictor}, which is ${PREDICTOR_NAMES[predictor]}`,
  cites: ({ predictor }) => (predictor === "last-two" ? [LAST_TWO] : []),
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});
