import { type Analysis, declareAnalysis } from "../../../contracts/analysis";
import { classes, JOB_TRACE } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { z } from "../../../trace/zod";
import { forecastFields, predictor, seed } from "../parameters";

export const VALUES: Analysis["values"] = {
  jobs: { label: "Jobs scored", unit: "count" },
  reliable: { label: "Reliable", unit: "share" },
  reliableAccuracy: { label: "Accuracy of reliable forecasts", unit: "number" },
  otherAccuracy: { label: "Accuracy of other forecasts", unit: "number" },
  explained: { label: "Variance of accuracy explained", unit: "share" },
};

const parameters = z.object({
  predictor,
  classes,
  seed,
  threshold: parameter(z.number().min(0).max(1).default(0.6), {
    label: "Threshold",
    help: "A forecast is reliable if its expected accuracy is at least this.",
  }),
});
export type ReliabilityParameters = z.output<typeof parameters>;

export const reliability = declareAnalysis({
  id: "reliability",
  title: "Reliability",
  question: "Which forecasts can be trusted?",
  inputs: JOB_TRACE,
  parameters,
  values: VALUES,
  columns: {
    expectedAccuracy: "The accuracy expected of the job's forecast, at submission",
    reliable: "1 if the expected accuracy reaches the threshold, and otherwise 0",
  },
  keeps: "latest",
  preview: "start",
  refinements: ["threshold"],
  reads: ({ classes }) => forecastFields(classes),
  method: ({ predictor }, jobs) =>
    `estimated the accuracy of the predictor ${predictor} on each of ${jobs} with gradient-boosted trees, after Naghshnejad and Singhal`,
});
