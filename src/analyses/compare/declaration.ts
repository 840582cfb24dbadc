import { declareAnalysis } from "../../contracts/analysis";
import { JOB_TRACE, resource } from "../../contracts/common-parameters";
import { parameter } from "../../contracts/parameters";
import { z } from "../../trace/zod";

const A_PERIOD = "a period, such as 2024-Q1, 2024-01-15..2024-02-14 or 30d..60d";

const parameters = z.object({
  between: parameter(z.enum(["periods", "selection", "traces"]).optional(), {
    label: "Compare",
    help: "If unset, the first that applies: the traces, if there are several; the periods, if one is given; the selection and the rest; the log's two halves.",
  }),
  first: parameter(z.string().optional(), {
    label: "First period",
    takes: A_PERIOD,
    help: "If unset, the rest of the log; its first half, if neither period is set.",
  }),
  second: parameter(z.string().optional(), {
    label: "Second period",
    takes: A_PERIOD,
    help: "If unset, the rest of the log; its second half, if neither period is set.",
  }),
  selection: parameter(z.string().optional(), {
    label: "Selection",
    takes: "an expression",
    help: "The jobs to compare with the rest. When periods or traces are compared, it filters each of them.",
  }),
  resource,
});
export type CompareParameters = z.output<typeof parameters>;

export const compare = declareAnalysis({
  id: "compare",
  title: "Comparison",
  question: "How do these sets of jobs differ?",
  inputs: { ...JOB_TRACE, other: "A job trace to compare it with; may be given several times" },
  parameters,
  values: {
    sides: { label: "Sets of jobs", unit: "count" },
    fields: { label: "Fields compared", unit: "count" },
    largestDistance: { label: "Largest distance", unit: "share" },
  },
  columns: {},
  keeps: "live",
  reads: ({ selection }) => ["submit", ...(selection ? [selection] : [])],
});
