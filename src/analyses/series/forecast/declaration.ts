import { declareAnalysis } from "../../../contracts/analysis";
import { seriesParameter, stepParameter } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { MULTISCALE } from "../../../contracts/references";
import { RUNTIME_SO_FAR } from "../../../trace/fields";
import { isJobTrace, sampleColumns } from "../../../trace/series";
import { z } from "../../../trace/zod";
import { checkBare } from "./series-of";

const parameters = z.object({
  measure: parameter(z.string().optional(), {
    label: "Measure",
    takes: "a series' measure, or for a job trace arrivals, load or queue",
    help: "What to forecast. If unset, a trace's arrivals, or the measure that looks most like a load.",
  }),
  series: seriesParameter("their sum"),
  step: stepParameter("a series' own interval, or for most traces an hour"),
  horizon: parameter(z.number().positive().optional(), {
    label: "Horizon",
    unit: "duration",
    help: "How far ahead to forecast. If unset, 24 steps, or fewer on a short series.",
  }),
  epochs: parameter(z.int().min(0).max(500).default(50), {
    label: "Network epochs",
    help: "The most passes that the recurrent network makes over its training data. 0 leaves it out.",
  }),
  seed: parameter(z.int().default(1), {
    label: "Seed",
    help: "The random seed for training the network.",
  }),
});
export type SeriesForecastParameters = z.output<typeof parameters>;

export const seriesForecast = declareAnalysis({
  id: "series-forecast",
  title: "Series forecast",
  question: "What will the load be next, and which method forecasts it best?",
  takes: ["series", "jobs"],
  inputs: { series: "A series, several to sum, or a job trace" },
  parameters,
  values: {
    steps: { label: "Steps", unit: "count" },
    step: { label: "Step", unit: "duration" },
    horizon: { label: "Horizon", unit: "duration" },
    rmse: { label: "Best method's root mean squared error", unit: "number" },
    skill: { label: "Best method's skill relative to the last value", unit: "number" },
    coverage90: { label: "Coverage of the best method's 90% interval", unit: "share" },
  },
  columns: {},
  keeps: "latest",
  reads: (_, dataset) =>
    isJobTrace(dataset)
      ? ["submit", "wait", "runtime", "processors", "status", RUNTIME_SO_FAR]
      : sampleColumns(dataset),
  checkBare,
  method: () => "compared forecasts of a series in a rolling-origin back-test",
  cites: () => [MULTISCALE],
});
