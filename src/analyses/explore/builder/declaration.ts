import { declareAnalysis } from "../../../contracts/analysis";
import { bins, JOB_TRACE, scaleOf, weight } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { z } from "../../../trace/zod";

const field = (label: string, help: string, takes = "a field") =>
  parameter(z.string().optional(), { label, help, takes });

const parameters = z.object({
  kind: parameter(
    z.enum(["histogram", "cumulative", "scatter", "box", "heat", "time"]).default("histogram"),
    {
      label: "Chart",
      help: "A scatter is drawn as density when there are many jobs.",
    },
  ),
  x: field(
    "X",
    "What is along x. If unset, the first of runtime, processors and wait that the log has, or for a time series submit.",
  ),
  y: field("Y", "The second field of a scatter or heat map, or what a time series sums up."),
  split: field("Split by", "Gives each of the largest classes a colour, or a box.", "a grouping"),
  statistic: parameter(z.enum(["mean", "median", "sum", "max"]).default("mean"), {
    label: "Statistic",
    help: "What a time series shows of y in each period.",
  }),
  xScale: scaleOf("X scale"),
  yScale: scaleOf("Y scale"),
  bins,
  weight,
});
export type ChartParameters = z.output<typeof parameters>;

export const chart = declareAnalysis({
  id: "chart",
  title: "Chart builder",
  question: "What does any column, or pair of columns, look like?",
  inputs: JOB_TRACE,
  parameters,
  values: { jobs: { label: "Jobs with the values charted", unit: "count" } },
  columns: {},
  keeps: "live",
  reads: ({ x, y }) => [x ?? [], y ?? []].flat(),
});
