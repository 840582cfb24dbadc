import { declareAnalysis } from "../../../../contracts/analysis";
import { JOB_TRACE, only, values } from "../../../../contracts/common-parameters";
import { parameter, parametersOf } from "../../../../contracts/parameters";
import { BOUNDED_SLOWDOWN, EASY } from "../../../../contracts/references";
import { z } from "../../../../trace/zod";
import { simulate } from "../../declaration";
import { asOnePool, REPLAY_BYTES_PER_JOB, replayFields, WORKLOAD } from "../../parameters";
import { policies, policyList } from "../parameters";

const NUMERIC = parametersOf(simulate).filter(({ type }) => type !== "string");

const parameters = z.object({
  parameter: parameter(z.enum(NUMERIC.map(({ name }) => name)).default("load"), {
    label: "Vary",
    help: "The parameter of simulate that changes from run to run.",
    names: Object.fromEntries(NUMERIC.map(({ name, label }) => [name, label])),
  }),
  values,
  policies: policies(
    policyList.optional(),
    "If unset, policies that the parameter affects, with their baselines.",
  ),
  ...WORKLOAD,
  only,
});
export type SweepParameters = z.output<typeof parameters>;

export const sweep = declareAnalysis({
  id: "sweep",
  title: "What if",
  question: "What if the load, the machine or a setting were different?",
  inputs: JOB_TRACE,
  parameters,
  values: { runs: { label: "Runs", unit: "count" } },
  columns: {},
  keeps: "latest",
  bytesPerJob: REPLAY_BYTES_PER_JOB,
  refinements: ["only"],
  reads: replayFields,
  added: asOnePool,
  method: ({ parameter }, jobs) => `replayed ${jobs} under several policies, varying ${parameter}`,
  cites: () => [EASY, BOUNDED_SLOWDOWN],
});
