import { declareAnalysis } from "../../../../contracts/analysis";
import { CLUSTER_INPUT, JOB_TRACE, only } from "../../../../contracts/common-parameters";
import { COLUMNS_INPUT } from "../../../../contracts/own-methods";
import { parameter } from "../../../../contracts/parameters";
import { formatDuration, inSentence } from "../../../../trace/format";
import { z } from "../../../../trace/zod";
import { asOnePool, replayFields, withPolicies } from "../../machine-choice";
import { replayBytesPerJob, WORKLOAD } from "../../parameters";
import { METRICS } from "../../values";
import { citesOf, describeCompared } from "../compared-policies";
import { metric, policies, policyList } from "../parameters";
import { methodsInList } from "../policy-list";

const ON_POOLS = "easy; sjbf";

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
  policies: policies(policyList.default(ON_POOLS), "The machine is sized separately for each."),
  partition: parameter(z.string().optional(), {
    label: "Partition",
    help: "On nodes, the partition whose jobs must meet the target. If unset, that of the node like, or else the one in which jobs waited longest.",
  }),
  like: parameter(z.string().optional(), {
    label: "Nodes like",
    takes: "a node's name",
    help: "On nodes, the kind of node to add or remove. If unset, the partition's largest. If changes has a ?, the smallest whole number for that is sought instead.",
  }),
  ...WORKLOAD,
  only,
});
export type SizingParameters = z.output<typeof parameters>;

export const sizing = declareAnalysis({
  id: "sizing",
  title: "Machine size",
  question: "How many processors or nodes keep the waits short?",
  inputs: { ...JOB_TRACE, ...CLUSTER_INPUT, ...COLUMNS_INPUT },
  parameters,
  values: {
    processors: { label: "Processors that the first policy needs", unit: "count" },
    nodes: {
      label: "Nodes or amount needed",
      unit: "count",
    },
    today: { label: "Processors today", unit: "count" },
  },
  hides: ({ machine }) => (machine === "nodes" ? [] : ["nodes"]),
  columns: {},
  keeps: "latest",
  bytesPerJob: replayBytesPerJob,
  refinements: ["only"],
  suitedTo: (jobs, given) => withPolicies(jobs, given, ON_POOLS, "slurm"),
  reads: replayFields,
  methodsIn: methodsInList,
  added: asOnePool,
  method: ({ policies, metric, target }, jobs) =>
    `replayed ${jobs} under ${describeCompared(policies)}, and found by bisection the smallest machine that keeps the ${inSentence(METRICS[metric].label)} under ${formatDuration(target)}`,
  says: ["policies", "metric", "target"],
  cites: ({ policies }) => citesOf(policies),
});
