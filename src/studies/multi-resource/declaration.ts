import { CLUSTER_FIELDS } from "../../engines/cluster/fields";
import type { Cluster } from "../../trace/cluster/tables";
import { RECORDED_USE_FIELDS } from "../../trace/recorded-use";
import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import { DOMINANT_SHARES, TETRIS } from "../frame/references";
import type { Metric } from "../frame/scores";
import {
  amount,
  assumption,
  count,
  length,
  load,
  SLICE_FIELDS,
  share,
  slice,
  usageSeries,
} from "../inputs/parameters";

/** From each list, the first field that the log has is used. */
export const OWNERS = ["user", "account", "group", "job_name", "qos"];
export const QUEUES = ["group", "account", "queue", "partition", "qos", ...OWNERS];
export const KINDS = ["user", "executable", "qos"];
export const PARENTS = ["job", "job_name"];

const size = (label: string, help: string) =>
  assumption(z.number().positive().optional(), label, help);

const assumptions = {
  ...slice(500),
  load: load(1.1, "The requests, as a share of the scarcest resource."),
  length: length(0),
  servers: assumption(count(4, 1000), "Servers", "The number of servers, which are identical."),
  serverCpu: size(
    "CPU of a server",
    "In the log's unit. If unset, that of the cluster's commonest node, or else the largest request or eight times the mean, whichever is more.",
  ),
  serverMemory: size(
    "Memory of a server",
    "In the log's unit, where it has memory. If unset, that node's, or else in the proportion in which tasks ask, and enough for the largest.",
  ),
  serverGpus: size("GPUs of a server", "Where the log has GPUs. If unset, chosen as memory is."),
  stages: assumption(count(4, 12), "Stages", "The most that a task's needs are split into.", {
    sweep: "1, 2, 3, 4, 6, 8",
  }),
  overAllocation: assumption(
    z.number().min(1).max(10).default(1.2),
    "Over-allocation",
    "How many times a server's CPU may be reserved. Memory and GPUs are never over-allocated.",
    { unit: "ratio", sweep: "1, 1.1, 1.2, 1.4, 1.7, 2, 3" },
  ),
  margin: assumption(amount(0.1, 10), "Margin", "Added to each stage's need, up to the request.", {
    unit: "share",
    sweep: "0, 0.05, 0.1, 0.2, 0.4",
  }),
  noise: assumption(
    share(0.1),
    "Spread within a class",
    "How much a task's synthetic profile differs from that of its class, as the standard deviation of a log-normal factor's logarithm.",
    { sweep: "0, 0.1, 0.2, 0.4, 0.8" },
  ),
  knob: assumption(
    share(0.25),
    "Tetris's fairness knob",
    "The share of waiting users who are skipped in each round, starting with those who hold the most.",
    { unit: "share", sweep: "0, 0.25, 0.5, 0.75, 1" },
  ),
};
export type Assumptions = ParametersOf<typeof assumptions> & { cluster?: Cluster };

const metrics = {
  meanResponse: { label: "Mean response time", unit: "duration", better: "lower" },
  utilisation: { label: "CPU utilisation", unit: "share", better: "higher" },
  memoryUtilisation: { label: "Memory utilisation", unit: "share" },
  cpuWaste: { label: "Reserved CPU left idle", unit: "share" },
  memoryWaste: { label: "Reserved memory left idle", unit: "share" },
  contention: { label: "Slowdown from contention", unit: "ratio" },
  kills: { label: "Out-of-memory kills", unit: "number", better: "lower" },
  fairness: { label: "Fairness of shares", unit: "number", better: "higher" },
  slowdownFairness: { label: "Fairness of slowdowns", unit: "number" },
  fitTests: { label: "Fit tests per task", unit: "number" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const multiResource = declareStudy({
  id: "multi-resource",
  title: "Stage-wise allocation",
  question: "How much capacity do fixed allocations waste?",
  heading: "sharing",
  after: "Zhou, Dong, Chen and Zhang",
  others:
    "DRF follows Ghodsi et al., Tetris follows Grandl et al., and Capacity and Fair follow Hadoop's schedulers.",
  own: "the formulas for estimates, stages and matching, the classes of similar tasks, and the model of contention",
  method: (jobs) =>
    `placed a slice of ${jobs} on servers, reserving for each task stage by stage or its whole request`,
  cites: [DOMINANT_SHARES, TETRIS],
  needs: [
    {
      input: "the jobs' use of CPU, memory or GPUs",
      standIn: "made-up profiles of use",
      how: "open a log that records CPU time, such as sacct's export with TotalCPU, or a cloud trace together with its table of usage",
      isMet: ({ recorded }) => recorded.includes("use"),
    },
  ],
  takesCluster: true,
  beside: usageSeries("Series of CPU and memory use, from which a demonstration cuts profiles"),
  reads: [
    ...SLICE_FIELDS,
    ...["gpus", "cpuTime", "cpuProfile", "memoryProfile"],
    ...new Set([...QUEUES, ...KINDS, ...PARENTS]),
  ],
  addedReads: [...RECORDED_USE_FIELDS, ...CLUSTER_FIELDS],
  assumptions,
  repeats: 5,
  metrics,
  judgedBy: ["meanResponse", "utilisation", "kills", "fairness"],
});
