import { declareAnalysis } from "../../../../result/analysis";
import { parameter } from "../../../../result/parameters";
import { z } from "../../../../result/zod";
import { JOB_TRACE, only } from "../../../common-parameters";
import { EASY } from "../../../references";
import { asOnePool, replayFields } from "../../known";
import { WORKLOAD } from "../../parameters";
import { metric, policies } from "../parameters";

const parameters = z.object({
  metric: metric(
    ["p95Wait", "meanWait", "medianWait", "maxWait"],
    "p95Wait",
    "The wait that is to be kept down.",
  ),
  target: parameter(z.number().positive().default(3600), {
    label: "Under",
    unit: "duration",
    help: "What it must stay under.",
  }),
  policies: policies(z.string().default("easy; sjbf"), "Each gets its own answer."),
  ...WORKLOAD,
  only,
});
export type SizingParameters = z.output<typeof parameters>;

export const sizing = declareAnalysis({
  id: "sizing",
  title: "Machine size",
  question: "How many processors keep the waits short?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    processors: { label: "Processors that the first policy needs", unit: "count" },
    today: { label: "Processors today", unit: "count" },
  },
  columns: {},
  keeps: "latest",
  refinements: ["only"],
  reads: replayFields,
  added: asOnePool,
  method: (_, jobs) =>
    `sought by bisection the smallest machine on which a replay of ${jobs} meets a target`,
  cites: () => [EASY],
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});
