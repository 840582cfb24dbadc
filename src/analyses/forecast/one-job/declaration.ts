import { declareAnalysis } from "../../../contracts/analysis";
import { classes, JOB_TRACE } from "../../../contracts/common-parameters";
import { COLUMNS_INPUT, OWN_CODE } from "../../../contracts/own-methods";
import { parameter } from "../../../contracts/parameters";
import { firstRowWith } from "../../../trace/columns";
import { methodsIn } from "../../../trace/method-names";
import { z } from "../../../trace/zod";
import { forecastFields, ownFields, predictors, predictorsNamed, seed } from "../parameters";

const parameters = z.object({
  job: parameter(z.string().optional(), {
    label: "Job",
    takes: "a job's id",
    help: "If unset, the last job that is scored.",
  }),
  predictors: predictors("similar, kalman, mixture-network, bayes"),
  classes,
  seed,
  ...OWN_CODE,
});
export type JobParameters = z.output<typeof parameters>;

export const jobForecast = declareAnalysis({
  id: "job-forecast",
  title: "One job",
  question: "What did each predictor expect of this job?",
  inputs: { ...JOB_TRACE, ...COLUMNS_INPUT },
  parameters,
  values: {
    forecast: { label: "The first predictor's forecast", unit: "duration" },
    forecastLow: { label: "The lower end of its 90% interval", unit: "duration" },
    forecastHigh: { label: "The upper end of its 90% interval", unit: "duration" },
  },
  columns: {},
  keeps: "latest",
  preview: ({ job }, jobs) =>
    job === undefined ? jobs.count - 1 : firstRowWith(jobs.find("id"), job),
  reads: ({ classes, predictors }, jobs) => [
    "id",
    ...forecastFields(classes),
    ...ownFields(jobs, methodsIn(predictors)),
  ],
  methodsIn: predictorsNamed,
  method: (_, jobs) =>
    `forecast the distribution of one job's run time from the jobs before it among ${jobs}`,
});
