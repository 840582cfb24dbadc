import { declareAnalysis } from "../../../../contracts/analysis";
import { JOB_TRACE, only } from "../../../../contracts/common-parameters";
import { parameter } from "../../../../contracts/parameters";
import { EASY } from "../../../../contracts/references";
import { z } from "../../../../trace/zod";
import { asOnePool, REPLAY_BYTES_PER_JOB, replayFields, WORKLOAD } from "../../parameters";
import { metric, policies, policyList } from "../parameters";

const parameters = z.object({
  metric: metric(
    ["p95Wait", "meanWait", "medianWait", "maxWait"],
    "p95Wait",
    "The wait statistic that must meet the target.",
  ),
  target: parameter(z.number().positive().default(3600), {
    label: "Under",
    unit: "duration",
    help: "The target that the metric must stay under.",
  }),
  policies: policies(policyList.default("easy; sjbf"), "The machine is sized separately for each."),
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
  bytesPerJob: REPLAY_BYTES_PER_JOB,
  refinements: ["only"],
  reads: replayFields,
  added: asOnePool,
  method: (_, jobs) =>
    `used bisection to find the smallest machine on which a replay of ${jobs} meets a target`,
  cites: () => [EASY],
});
