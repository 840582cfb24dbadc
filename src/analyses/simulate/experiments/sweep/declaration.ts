import { declareAnalysis } from "../../../../contracts/analysis";
import { CLUSTER_INPUT, JOB_TRACE, only, values } from "../../../../contracts/common-parameters";
import { parameter, parametersOf } from "../../../../contracts/parameters";
import { BOUNDED_SLOWDOWN, EASY } from "../../../../contracts/references";
import { VARIED } from "../../../../trace/cluster/changes";
import { z } from "../../../../trace/zod";
import { simulate } from "../../declaration";
import { asOnePool, replayFields } from "../../machine-choice";
import { replayBytesPerJob, WORKLOAD } from "../../parameters";
import { DEFAULT_POLICIES, policies, policyList } from "../parameters";
import { withPolicies } from "../policy-list";
import { SWEEP_DEFAULTS } from "./defaults";

const NUMERIC = parametersOf(simulate).filter(({ type }) => type !== "string");
const SIZES_OF_POOLS = ["processors", "widest"];

const parameters = z.object({
  parameter: parameter(z.enum(NUMERIC.map(({ name }) => name)).default("load"), {
    label: "Vary",
    help: "The parameter of simulate that changes from run to run. If changes has a ?, it is that.",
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
  inputs: { ...JOB_TRACE, ...CLUSTER_INPUT },
  parameters,
  values: { runs: { label: "Runs", unit: "count" } },
  columns: {},
  keeps: "latest",
  bytesPerJob: replayBytesPerJob,
  refinements: ["only"],
  suitedTo(jobs, given) {
    const variesChange =
      String(given.changes).includes(VARIED) && !String(given.amount ?? "").trim();
    const parameter = variesChange ? "amount" : String(given.parameter ?? "load");
    if (SIZES_OF_POOLS.includes(parameter)) return { ...given, cluster: undefined };
    const own = SWEEP_DEFAULTS[parameter]?.policies;
    return withPolicies(jobs, { ...given, parameter }, own ?? DEFAULT_POLICIES, own ?? "slurm");
  },
  reads: replayFields,
  added: asOnePool,
  method: ({ parameter }, jobs) => `replayed ${jobs} under several policies, varying ${parameter}`,
  cites: () => [EASY, BOUNDED_SLOWDOWN],
});
