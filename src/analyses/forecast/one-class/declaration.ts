import { declareAnalysis } from "../../../contracts/analysis";
import { by, JOB_TRACE } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { LAST_TWO } from "../../../contracts/references";
import { HOUR } from "../../../math/calendar";
import { z } from "../../../trace/zod";
import { SCORES } from "../declaration";
import { forecastFields, oneClass, predictor, seed } from "../parameters";

const MOST_DEGREE = 10;

const parameters = z.object({
  predictor,
  by,
  class: oneClass,
  seed,
  within: parameter(z.number().positive().default(HOUR), {
    label: "Arrives within",
    unit: "duration",
    help: "The time within which the class's next job may arrive.",
  }),
  degree: parameter(z.int().min(0).max(MOST_DEGREE).default(3), {
    label: "Degree",
    help: `Of the polynomial that is fitted to the class's run times, up to ${MOST_DEGREE}.`,
  }),
  fitTo: parameter(z.enum(["logarithms", "seconds"]).default("logarithms"), {
    label: "Fit to",
    help: "What the polynomial's squared errors are taken of.",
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
      label: "Chance that it arrives in time, after one of the class's jobs",
      unit: "share",
    },
    arrivalChanceNow: { label: "Likewise, after the log's end", unit: "share" },
  },
  columns: {},
  keeps: "latest",
  refinements: ["class", "within", "degree", "fitTo"],
  reads: ({ by }) => [...forecastFields(by), "cpuTime", "memory"],
  method: ({ predictor, by }, jobs) =>
    `forecast the run times of ${jobs}, in classes by ${by}, with the predictor ${predictor}`,
  cites: ({ predictor }) => (predictor === "last-two" ? [LAST_TWO] : []),
});
