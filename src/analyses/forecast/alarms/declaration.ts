import { declareAnalysis } from "../../../contracts/analysis";
import { by, JOB_TRACE } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { DEFAULT_CONSTANTS } from "../../../math/two-smoothers";
import { z } from "../../../trace/zod";
import { forecastFields, oneClass } from "../parameters";

const weight = z.number().positive().max(1);

const parameters = z.object({
  by,
  class: oneClass,
  watch: parameter(z.enum(["runtimes", "errors"]).default("runtimes"), {
    label: "Watch",
    help: "What the detector watches: the class's run times, or the absolute errors of its forecasts.",
  }),
  fast: parameter(weight.default(DEFAULT_CONSTANTS.fast), {
    label: "Fast",
    help: "The weight of a new value in the fast smoother, up to 1.",
  }),
  slow: parameter(weight.default(DEFAULT_CONSTANTS.slow), {
    label: "Slow",
    help: "The weight of a new value in the slow smoother. It must be less than the fast weight.",
  }),
  threshold: parameter(z.number().positive().default(DEFAULT_CONSTANTS.threshold), {
    label: "Threshold",
    help: "How many deviations the smoothers must be apart. Each alarm raises it for a while.",
  }),
  runLength: parameter(z.int().min(1).max(100).default(DEFAULT_CONSTANTS.runLength), {
    label: "Run length",
    help: "How many consecutive jobs must exceed the threshold to raise an alarm, up to 100.",
  }),
  warmUp: parameter(z.int().min(1).default(DEFAULT_CONSTANTS.warmUp), {
    label: "Warm-up",
    help: "How many of a class's first jobs raise no alarm.",
  }),
});
export type AlarmsParameters = z.output<typeof parameters>;

export const forecastAlarms = declareAnalysis({
  id: "forecast-alarms",
  title: "Alarms",
  question: "When did a class change, and does it help to react?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    alarms: { label: "Alarms", unit: "count" },
    accuracy: { label: "Accuracy with the response", unit: "number" },
    accuracyWithout: { label: "Accuracy without the response", unit: "number" },
    accuracyAfter: { label: "Accuracy just after alarms, with the response", unit: "number" },
    accuracyAfterWithout: {
      label: "Accuracy just after alarms, without the response",
      unit: "number",
    },
    meanAbsoluteError: { label: "Mean absolute error with the response", unit: "duration" },
    meanAbsoluteErrorWithout: {
      label: "Mean absolute error without the response",
      unit: "duration",
    },
  },
  columns: { alarm: "1 on a job whose end raised an alarm in its class, and otherwise 0" },
  keeps: "latest",
  preview: "start",
  bytesPerJob: () => 330,
  refinements: ["class"],
  reads: ({ by }) => forecastFields(by),
  method: ({ by, watch }, jobs) =>
    `watched the ${watch === "errors" ? "forecast errors" : "run times"} of each ${by} in ${jobs} with a fast and a slow smoother, after Lazarević and Sacks, and after each alarm forecast from the jobs since the change`,
});
