import { declareAnalysis } from "../../contracts/analysis";
import { JOB_TRACE, resource } from "../../contracts/common-parameters";
import { parameter } from "../../contracts/parameters";
import { K_MEANS_PLUS_PLUS, SILHOUETTE } from "../../contracts/references";
import { capitalised, inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { ALL_RESOURCES, type Resource, resourceOf } from "../../trace/resources";
import { z } from "../../trace/zod";

/** In order of preference. */
export const jobDefaults = (size: string) => [
  ...new Set(["runtime", size, "wait", "requestedTime", "memory", "gpus"]),
];
export const userDefaults = (size: string) => ["jobCount", "runtime", size, "activeDays"];

/** As in `totalGpuHours`. */
export const totalOf = ({ hours }: Resource) => `total${capitalised(hours)}`;

export const sizeField = (jobs: Jobs, { resource }: SweepParameters) =>
  resourceOf(jobs, resource).size;

/** The features that only users have, with their labels. */
export const USER_TOTALS: Record<string, string> = {
  jobCount: "Jobs submitted",
  ...Object.fromEntries(
    ALL_RESOURCES.map((each) => [totalOf(each), `Total ${inSentence(each.hoursLabel)}`]),
  ),
  activeDays: "Active days",
};

/** The names in a `features` parameter, or undefined if it has none. */
export function featuresIn(features: string | undefined): string[] | undefined {
  const names = features?.match(/[^\s,;]+/g);
  return names ? [...new Set(names)] : undefined;
}

const MAX_CLUSTERS = 500;

function sweepParameters(lastK: number) {
  return {
    k: parameter(z.int().min(1).max(MAX_CLUSTERS).optional(), {
      label: "Clusters",
      help: "How many clusters to show. If unset, proposed from the curve's knee and a sampled silhouette.",
    }),
    maxK: parameter(z.int().min(1).max(MAX_CLUSTERS).default(lastK), {
      label: "Largest k",
      help: "The last k on the elbow curve, unless k is greater.",
    }),
    scale: parameter(z.enum(["log", "standard", "none"]).default("log"), {
      label: "Scale",
      help: "How features are scaled: log standardises ln(1 + x), and standard standardises the raw values. With none, the feature with the largest numbers dominates.",
    }),
    seed: parameter(z.int().min(0).default(1), {
      label: "Seed",
      help: "The same seed gives the same clusters.",
    }),
    resource,
  };
}
export type SweepParameters = z.output<z.ZodObject<ReturnType<typeof sweepParameters>>>;

const SWEEP_VALUES = {
  k: { label: "Clusters", unit: "count" },
  wss: { label: "Within-cluster sum of squares", unit: "number" },
} as const;

const CLUSTERING = {
  view: "clusters",
  inputs: JOB_TRACE,
  keeps: "latest" as const,
  refinements: ["k"],
  cites: ({ k }: SweepParameters) => [K_MEANS_PLUS_PLUS, ...(k === undefined ? [SILHOUETTE] : [])],
};

const burstsParameters = z.object({
  window: parameter(z.number().positive().default(30), {
    label: "Window",
    unit: "duration",
    help: "The length of the time windows in which submissions are counted.",
  }),
  ...sweepParameters(100),
});
export type BurstsParameters = z.output<typeof burstsParameters>;

export const bursts = declareAnalysis({
  ...CLUSTERING,
  id: "bursts",
  title: "Submission bursts",
  question: "What kinds of submission burst does this workload have?",
  parameters: burstsParameters,
  preview: "start",
  values: {
    windows: { label: "Windows with a job", unit: "count" },
    largest: { label: "Most jobs in a window", unit: "count" },
    ...SWEEP_VALUES,
  },
  columns: {
    burstCluster: "The cluster of the job's window; 1 has the most windows",
    burstSize: "The number of submissions in the job's window",
  },
  reads: (parameters, jobs) => ["submit", "runtime", sizeField(jobs, parameters)],
  method: (_, jobs) => `clustered the submission windows of ${jobs} with k-means`,
});

const jobParameters = z.object({
  features: parameter(z.string().optional(), {
    label: "Features",
    help: `Numeric fields, separated by commas. If unset, the first three of ${jobDefaults("the size").join(", ")} that vary and that most jobs have.`,
  }),
  ...sweepParameters(30),
});
export type JobClustersParameters = z.output<typeof jobParameters>;

export const jobClusters = declareAnalysis({
  ...CLUSTERING,
  id: "job-clusters",
  title: "Kinds of job",
  question: "What kinds of job does this workload have?",
  parameters: jobParameters,
  preview: "sample",
  values: { jobs: { label: "Jobs clustered", unit: "count" }, ...SWEEP_VALUES },
  columns: { jobCluster: "The job's cluster; 1 has the most jobs" },
  reads: (parameters, jobs) => [
    "submit",
    ...(featuresIn(parameters.features) ?? jobDefaults(sizeField(jobs, parameters))),
  ],
  method: (_, jobs) => `clustered ${jobs} with k-means`,
});

const userParameters = z.object({
  by: parameter(z.string().default("user"), {
    label: "Group by",
    takes: "a text field",
    help: "The field that identifies a user, such as user, account or executable.",
  }),
  features: parameter(z.string().optional(), {
    label: "Features",
    help: `Separated by commas: ${Object.keys(USER_TOTALS).join(", ")}, or a numeric field, which stands for its median. If unset, the first three of ${userDefaults("the size").join(", ")} that vary and that most users have.`,
  }),
  ...sweepParameters(30),
});
export type UserClustersParameters = z.output<typeof userParameters>;

export const userClusters = declareAnalysis({
  ...CLUSTERING,
  id: "user-clusters",
  title: "Kinds of user",
  question: "What kinds of user does this workload have?",
  parameters: userParameters,
  preview: "start",
  values: { users: { label: "Users clustered", unit: "count" }, ...SWEEP_VALUES },
  columns: { userCluster: "The cluster of the job's user; 1 has the most users" },
  reads(parameters, jobs) {
    const features = featuresIn(parameters.features) ?? userDefaults(sizeField(jobs, parameters));
    const summed = ALL_RESOURCES.filter((each) => features.includes(totalOf(each)));
    return [
      "submit",
      parameters.by,
      ...features,
      ...summed.flatMap(({ size }) => [size, "runtime"]),
    ];
  },
  method: ({ by }, jobs) => `grouped ${jobs} by ${by}, and clustered the groups with k-means`,
});
