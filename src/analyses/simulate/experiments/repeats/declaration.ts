import { declareAnalysis } from "../../../../contracts/analysis";
import { CLUSTER_INPUT, JOB_TRACE, only } from "../../../../contracts/common-parameters";
import { parameter } from "../../../../contracts/parameters";
import { BOUNDED_SLOWDOWN, EASY, RESAMPLING, SHAKING } from "../../../../contracts/references";
import { z } from "../../../../trace/zod";
import { asOnePool, replayFields } from "../../machine-choice";
import { replayBytesPerJob, WORKLOAD } from "../../parameters";
import { BETTER_SIGN, DEFAULT_POLICIES, metric, policies, policyList } from "../parameters";
import { withPolicies } from "../policy-list";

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
    Object.keys(BETTER_SIGN) as (keyof typeof BETTER_SIGN)[],
    "meanBoundedSlowdown",
    "The metric on which the policies are compared.",
  ),
  shift: parameter(z.number().min(1).default(300), {
    label: "Shake by",
    unit: "duration",
    help: "The most that shaking moves a submission, earlier or later.",
    shown: "on request",
  }),
  ...WORKLOAD,
  only,
});
export type RepeatsParameters = z.output<typeof parameters>;

export const repeats = declareAnalysis({
  id: "repeats",
  title: "Is it real?",
  question: "Is the difference between these policies more than chance?",
  inputs: { ...JOB_TRACE, ...CLUSTER_INPUT },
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
  refinements: ["metric", "repeats", "only"],
  suitedTo: (jobs, given) => withPolicies(jobs, given, DEFAULT_POLICIES, "slurm; easy"),
  reads: replayFields,
  added: asOnePool,
  method: ({ variation, repeats }, jobs) =>
    `replayed ${repeats} ${variation === "shake" ? "shaken" : "resampled"} variants of ${jobs} under each policy, and took paired differences with Student's 95% intervals`,
  cites: ({ variation }) => [variation === "shake" ? SHAKING : RESAMPLING, EASY, BOUNDED_SLOWDOWN],
});
