import { declareAnalysis } from "../../../../contracts/analysis";
import { CLUSTER_INPUT, JOB_TRACE, only } from "../../../../contracts/common-parameters";
import { OTHER_LOGS } from "../../../../contracts/logs";
import { COLUMNS_INPUT } from "../../../../contracts/own-methods";
import { parameter } from "../../../../contracts/parameters";
import { RESAMPLING, SHAKING } from "../../../../contracts/references";
import { formatDuration } from "../../../../trace/format";
import { z } from "../../../../trace/zod";
import { asOnePool, fieldsOfOtherLog, replayFields, withPolicies } from "../../machine-choice";
import { replayBytesPerJob, WORKLOAD } from "../../parameters";
import { citesOf, describeCompared } from "../compared-policies";
import {
  DEFAULT_POLICIES,
  DEFAULT_SHIFT,
  MANY_LOGS,
  metric,
  policies,
  policyList,
  RANKING_METRICS,
} from "../parameters";
import { methodsInList } from "../policy-list";

const parameters = z.object({
  variation: parameter(z.enum(["shake", "resample"]).default("shake"), {
    label: "Variation",
    help: "shake moves each submission a little. resample redraws each user's weeks.",
  }),
  repeats: parameter(z.int().min(2).max(200).default(10), {
    label: "Repeats",
    help: "How many workloads are generated. The first uses the seed, the second the seed plus 1, and so on.",
  }),
  policies: policies(
    policyList.default(DEFAULT_POLICIES),
    "Each is compared with those before it.",
  ),
  metric: metric(
    RANKING_METRICS,
    "meanBoundedSlowdown",
    "The metric on which the policies are compared.",
  ),
  shift: parameter(z.number().min(1).default(DEFAULT_SHIFT), {
    label: "Shake by",
    unit: "duration",
    help: "The most that shaking moves a submission, earlier or later.",
    shown: "on request",
  }),
  ...WORKLOAD,
  ...MANY_LOGS,
  only,
});
export type RepeatsParameters = z.output<typeof parameters>;

export const repeats = declareAnalysis({
  id: "repeats",
  title: "Is it real?",
  question: "Is the difference between these policies more than chance?",
  inputs: { ...JOB_TRACE, ...OTHER_LOGS, ...CLUSTER_INPUT, ...COLUMNS_INPUT },
  parameters,
  values: {
    runs: { label: "Runs", unit: "count" },
    difference: { label: "Difference in the metric (second policy − first)", unit: "number" },
    low: { label: "95% interval of the difference, from", unit: "number" },
    high: { label: "95% interval of the difference, to", unit: "number" },
  },
  columns: {},
  keeps: "latest",
  bytesPerJob: replayBytesPerJob,
  refinements: ["metric", "repeats", "names", "only"],
  suitedTo: (jobs, given) => withPolicies(jobs, given, DEFAULT_POLICIES, "slurm; easy"),
  reads: replayFields,
  readsOfInput: fieldsOfOtherLog,
  methodsIn: methodsInList,
  added: asOnePool,
  method: ({ variation, repeats, shift, policies }, jobs) =>
    `replayed ${jobs} under ${describeCompared(policies)}. Each policy got the same ${repeats} variants, with ${variation === "shake" ? `submissions moved by up to ${formatDuration(shift)}` : "each user's weeks redrawn"}, and intervals are Student's at 95%`,
  says: ["variation", "repeats", "shift", "policies", "metric", "names"],
  cites: ({ variation, policies }) => [
    variation === "shake" ? SHAKING : RESAMPLING,
    ...citesOf(policies),
  ],
});
