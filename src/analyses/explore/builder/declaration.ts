import { declareAnalysis } from "../../../contracts/analysis";
import { bins, JOB_TRACE, resource, scaleOf, weight } from "../../../contracts/common-parameters";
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
    "The field on the x axis. If unset, submit for a time series, and otherwise the first of the run time, the size and the wait that the log has.",
  ),
  y: field(
    "Y",
    "The second field of a scatter or heat map, or the field that a time series summarises.",
  ),
  split: field("Split by", "Gives each of the largest classes a colour, or a box.", "a grouping"),
  statistic: parameter(z.enum(["mean", "median", "sum", "max"]).default("mean"), {
    label: "Statistic",
    help: "How a time series summarises y in each period.",
  }),
  xScale: scaleOf("X scale"),
  yScale: scaleOf("Y scale"),
  bins,
  weight,
  resource,
});
export type ChartParameters = z.output<typeof parameters>;

export const chart = declareAnalysis({
  id: "chart",
  title: "Chart builder",
  question: "What does any column, or pair of columns, look like?",
  inputs: JOB_TRACE,
  parameters,
  values: { jobs: { label: "Jobs plotted", unit: "count" } },
  columns: {},
  keeps: "live",
  reads: ({ x, y }) => [x ?? [], y ?? []].flat(),
});
