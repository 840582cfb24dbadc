import { declareAnalysis } from "../../../result/analysis";
import { parameter } from "../../../result/parameters";
import { z } from "../../../result/zod";
import { JOB_TRACE } from "../../common-parameters";
import { classes, forecastFields, predictor, seed } from "../parameters";
import { VALUES } from "./values";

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
    reliable: "1 if that reaches the threshold, and otherwise 0",
  },
  keeps: "latest",
  refinements: ["threshold"],
  reads: ({ classes }) => forecastFields(classes),
  method: ({ predictor }, jobs) =>
    `estimated the accuracy of the predictor ${predictor} on each of ${jobs} with gradient-boosted trees, after Naghshnejad and Singhal`,
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});
