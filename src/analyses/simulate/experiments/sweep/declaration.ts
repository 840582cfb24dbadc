import { declareAnalysis } from "../../../../contracts/analysis";
import { CLUSTER_INPUT, JOB_TRACE, only, values } from "../../../../contracts/common-parameters";
import { OTHER_LOGS } from "../../../../contracts/logs";
import { COLUMNS_INPUT } from "../../../../contracts/own-methods";
import { parameter, parametersOf } from "../../../../contracts/parameters";
import { VARIED } from "../../../../trace/cluster/changes";
import { z } from "../../../../trace/zod";
import { simulate } from "../../declaration";
import { asOnePool, fieldsOfOtherLog, replayFields, withPolicies } from "../../machine-choice";
import { replayBytesPerJob, WORKLOAD } from "../../parameters";
import { METRICS } from "../../values";
import { citesOf, describeCompared } from "../compared-policies";
import { DEFAULT_POLICIES, MANY_LOGS, policies, policyList, RANKING_METRICS } from "../parameters";
import { methodsInList } from "../policy-list";
import { SWEEP_DEFAULTS } from "./defaults";

const NUMERIC = parametersOf(simulate).filter(
  ({ name, type }) => type !== "string" && name !== "timeLimit",
);
export const DEFAULT_REPEATS = 3;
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
  metric: parameter(z.enum(RANKING_METRICS).optional(), {
    label: "Metric",
    shown: "on request",
    names: Object.fromEntries(RANKING_METRICS.map((id) => [id, METRICS[id].label])),
    help: "The metric on which the policies are compared. If unset, mean bounded slowdown, or deadlines met for a parameter of deadlines.",
  }),
  repeats: parameter(z.int().min(2).max(200).optional(), {
    label: "Repeats, with several logs",
    shown: "on request",
    help: `With several logs, how many shaken workloads each point is the mean of. If unset, ${DEFAULT_REPEATS}.`,
  }),
  ...WORKLOAD,
  ...MANY_LOGS,
  only,
});
export type SweepParameters = z.output<typeof parameters>;

export const sweptPolicies = ({ policies, parameter }: SweepParameters) =>
  policies ?? SWEEP_DEFAULTS[parameter]?.policies ?? DEFAULT_POLICIES;

export const sweep = declareAnalysis({
  id: "sweep",
  title: "What if",
  question: "What if the load, the machine or a setting were different?",
  inputs: { ...JOB_TRACE, ...OTHER_LOGS, ...CLUSTER_INPUT, ...COLUMNS_INPUT },
  parameters,
  values: { runs: { label: "Runs", unit: "count" } },
  columns: {},
  keeps: "latest",
  bytesPerJob: replayBytesPerJob,
  refinements: ["metric", "repeats", "names", "only"],
  suitedTo(jobs, given) {
    const variesChange =
      String(given.changes).includes(VARIED) && !String(given.amount ?? "").trim();
    const parameter = variesChange ? "amount" : String(given.parameter ?? "load");
    if (SIZES_OF_POOLS.includes(parameter)) return { ...given, cluster: undefined };
    const own = SWEEP_DEFAULTS[parameter]?.policies;
    return withPolicies(jobs, { ...given, parameter }, own ?? DEFAULT_POLICIES, own ?? "slurm");
  },
  reads: replayFields,
  readsOfInput: fieldsOfOtherLog,
  methodsIn: methodsInList,
  added: asOnePool,
  method: (given, jobs) =>
    `replayed ${jobs} under ${describeCompared(sweptPolicies(given))}, varying ${given.parameter}`,
  says: ["parameter", "policies", "metric", "names"],
  cites: (given) => citesOf(sweptPolicies(given)),
});
