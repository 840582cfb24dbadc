import { declareAnalysis } from "../../../contracts/analysis";
import { by, JOB_TRACE } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { LAST_TWO } from "../../../contracts/references";
import { HOUR } from "../../../math/calendar";
import { z } from "../../../trace/zod";
import { SCORES } from "../declaration";
import { forecastFields, oneClass, predictor, seed } from "../parameters";

const MAX_DEGREE = 10;

const parameters = z.object({
  predictor,
  by,
  class: oneClass,
  seed,
  within: parameter(z.number().positive().default(HOUR), {
    label: "Arrives within",
    unit: "duration",
    help: "The time span for which the probability of the class's next arrival is given.",
  }),
  degree: parameter(z.int().min(0).max(MAX_DEGREE).default(3), {
    label: "Degree",
    help: `The degree of the polynomial that is fitted to the class's run times, up to ${MAX_DEGREE}.`,
  }),
  fitTo: parameter(z.enum(["logarithms", "seconds"]).default("logarithms"), {
    label: "Fit to",
    help: "Whether the polynomial is fitted to the logarithms of the run times, or to the run times in seconds.",
  }),
});
export type ClassParameters = z.output<typeof parameters>;

export const classForecast = declareAnalysis({
  id: "class-forecast",
  title: "One class",
  question: "How well is one class forecast, and what will its next job be?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    ...SCORES,
    nextRuntime: { label: "Next job's run time", unit: "duration" },
    arrivalChance: {
      label: "Probability of an arrival in time, after a job of the class",
      unit: "share",
    },
    arrivalChanceNow: {
      label: "Probability of an arrival in time, after the log's end",
      unit: "share",
    },
  },
  columns: {},
  keeps: "latest",
  preview: "start",
  refinements: ["class", "within", "degree", "fitTo"],
  reads: ({ by }) => [...forecastFields(by), "cpuTime", "memory"],
  method: ({ predictor, by }, jobs) =>
    `forecast the run times of ${jobs}, in classes by ${by}, with the predictor ${predictor}`,
  cites: ({ predictor }) => (predictor === "last-two" ? [LAST_TWO] : []),
});
