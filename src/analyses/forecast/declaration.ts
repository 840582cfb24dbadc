import { type Analysis, declareAnalysis } from "../../contracts/analysis";
import { classes, JOB_TRACE } from "../../contracts/common-parameters";
import { COLUMNS_INPUT, OWN_CODE } from "../../contracts/own-methods";
import { LAST_TWO } from "../../contracts/references";
import { PREDICTOR_NAMES } from "../../engines/prediction/ids";
import { listed } from "../../trace/format";
import { describeOwn, isColumn, isPath, shortName } from "../../trace/method-names";
import { z } from "../../trace/zod";
import { anyPredictor, forecastFields, ownFields, seed } from "./parameters";

export const SCORES: Analysis["values"] = {
  jobs: { label: "Jobs scored", unit: "count" },
  accuracy: { label: "Accuracy", unit: "number" },
  meanAbsoluteError: { label: "Mean absolute error", unit: "duration" },
  meanLogError: { label: "Mean absolute log error", unit: "number" },
  underestimated: { label: "Underestimated", unit: "share" },
  coverage90: { label: "Within the 90% interval", unit: "share" },
  intervalWidth: { label: "Median interval width", unit: "ratio" },
};

const parameters = z.object({ predictor: anyPredictor, classes, seed, ...OWN_CODE });
export type ForecastParameters = z.output<typeof parameters>;

export const forecast = declareAnalysis({
  id: "forecast",
  title: "Forecast",
  question: "How well can a job's run time be predicted when it is submitted?",
  inputs: { ...JOB_TRACE, ...COLUMNS_INPUT },
  parameters,
  values: SCORES,
  columns: {
    forecast: "The run time forecast at submission, in seconds",
    forecastLow: "The lower end of its 90% interval",
    forecastHigh: "The upper end of its 90% interval",
    forecastRatio: "The forecast divided by the actual run time, for scored jobs",
    forecastError: "(forecast − actual) / actual run time, for scored jobs",
    forecastPercentile:
      "The forecast's probability of a run time at or below the actual one, for scored jobs",
  },
  keeps: "compared",
  preview: "start",
  reads: ({ classes, predictor }, jobs) => [
    ...forecastFields(classes),
    ...ownFields(jobs, [predictor]),
  ],
  methodsIn: ({ predictor }) => [predictor],
  label: ({ predictor }) => shortName(predictor),
  method(_, jobs, all) {
    const named = new Set(
      all.map(
        ({ predictor }) =>
          `${shortName(predictor)} (${isColumn(predictor) || isPath(predictor) ? describeOwn(predictor) : PREDICTOR_NAMES[predictor]})`,
      ),
    );
    return `forecast the run times of ${jobs} with the predictor${named.size > 1 ? "s" : ""} ${listed.format(named)}, capped at the request`;
  },
  says: ["predictor"],
  cites: ({ predictor }) => (predictor === "last-two" ? [LAST_TWO] : []),
});
