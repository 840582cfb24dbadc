import { declareAnalysis } from "../../result/analysis";
import { parameter } from "../../result/parameters";
import { z } from "../../result/zod";
import { JOB_TRACE } from "../common-parameters";
import { CAREFUL_SEEDING, SILHOUETTE } from "../references";

const MOST_CLUSTERS = 500;

const parameters = z.object({
  window: parameter(z.number().positive().default(30), {
    label: "Window",
    unit: "duration",
    help: "The length of the windows that the trace's clock is cut into.",
  }),
  k: parameter(z.int().min(1).max(MOST_CLUSTERS).optional(), {
    label: "Clusters",
    help: "How many clusters to show. If unset, proposed from the curve's knee and a sampled silhouette.",
  }),
  maxK: parameter(z.int().min(1).max(MOST_CLUSTERS).default(100), {
    label: "Sweep up to",
    help: "The last k on the elbow curve, unless k is greater.",
  }),
  scale: parameter(z.enum(["log", "standard", "none"]).default("log"), {
    label: "Scale",
    help: "log standardises ln(1 + x), and standard the values themselves. With none, run time decides everything.",
  }),
  seed: parameter(z.int().min(0).default(1), {
    label: "Seed",
    help: "The same seed gives the same clusters.",
  }),
});
export type BurstsParameters = z.output<typeof parameters>;

export const bursts = declareAnalysis({
  id: "bursts",
  title: "Submission bursts",
  question: "What kinds of submission burst does this workload have?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    windows: { label: "Windows with a job", unit: "count" },
    largest: { label: "Most jobs in a window", unit: "count" },
    k: { label: "Clusters", unit: "count" },
    wss: { label: "Within-cluster sum of squares", unit: "number" },
  },
  columns: { burstCluster: "The cluster of the job's window; 1 has the most windows" },
  keeps: "latest",
  refinements: ["k"],
  reads: () => ["submit", "runtime", "processors"],
  method: (_, jobs) => `clustered the submission windows of ${jobs} with k-means`,
  cites: ({ k }) => [CAREFUL_SEEDING, ...(k === undefined ? [SILHOUETTE] : [])],
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});
