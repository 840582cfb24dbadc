import { declareAnalysis } from "../../../contracts/analysis";
import { classes, JOB_TRACE } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { firstRowWith } from "../../../trace/columns";
import { z } from "../../../trace/zod";
import { forecastFields, predictors, seed } from "../parameters";

const parameters = z.object({
  job: parameter(z.string().optional(), {
    label: "Job",
    takes: "a job's id",
    help: "If unset, the last job that is scored.",
  }),
  predictors: predictors("similar, kalman, mixture-network, bayes"),
  classes,
  seed,
});
export type JobParameters = z.output<typeof parameters>;

export const jobForecast = declareAnalysis({
  id: "job-forecast",
  title: "One job",
  question: "What did each predictor expect of this job?",
  inputs: JOB_TRACE,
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
  reads: ({ classes }) => ["id", ...forecastFields(classes)],
  method: (_, jobs) =>
    `forecast the distribution of one job's run time from the jobs before it among ${jobs}`,
});
