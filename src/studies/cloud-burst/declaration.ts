import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
import { OWN_PRICES } from "../inputs/needs";
import {
  amount,
  assumption,
  choice,
  positive,
  prices,
  SLICE_FIELDS,
  share,
  slice,
} from "../inputs/parameters";
import { INSTANCES } from "../inputs/tables";

const time = (defaultValue: number, label: string, help: string) =>
  assumption(amount(defaultValue, 1e7), label, help, { unit: "duration" });

const assumptions = {
  ...slice(200),
  release: choice(
    { together: "All at once", recorded: "As recorded" },
    "together",
    "Job arrivals",
    "When the jobs arrive. In an urgent burst, all are there from the start.",
  ),
  deadline: assumption(
    z.number().positive().optional(),
    "Deadline",
    "Counted from the request for the cluster. If unset, 5% longer than on-demand instances take, rounded up.",
    { unit: "duration" },
  ),
  instance: assumption(
    z.string().optional(),
    "Instance type",
    "If unset, the first in the table.",
    { takes: "a name from the table" },
  ),
  fleet: assumption(
    z.int().min(1).max(100_000).optional(),
    "Instance limit",
    "If unset, enough for the widest job, and as many more as would do all the work in twice the time of the longest.",
  ),
  prices,
  spotShare: assumption(
    share(1),
    "Spot share",
    "The share of the method's instances that are spot instances.",
    {
      unit: "share",
      sweep: "0, 0.25, 0.5, 0.75, 1",
    },
  ),
  spotPrice: assumption(share(0.3), "Spot price", "As a share of the on-demand price.", {
    unit: "share",
  }),
  interruptions: assumption(
    amount(0.05, 100),
    "Interruptions per hour",
    "The rate at which each spot instance is interrupted, independently of the others.",
    {
      sweep: "0, 0.02, 0.05, 0.1, 0.2, 0.5",
    },
  ),
  storm: assumption(
    share(0),
    "Mass interruption share",
    "The share of the spot instances that are lost together in one mass interruption.",
    {
      unit: "share",
      sweep: "0, 0.25, 0.5, 0.75, 1",
    },
  ),
  stormAt: time(
    7200,
    "Mass interruption time",
    "The time of the mass interruption, counted from the request for the cluster.",
  ),
  checkpoint: time(
    60,
    "Checkpoint",
    "The time to write one checkpoint. Their spacing follows Young's formula.",
  ),
  communication: assumption(
    share(0.2),
    "Communication",
    "The share of its time that a job on several instances spends communicating.",
    { unit: "share" },
  ),
  network: assumption(
    z.number().min(1).max(1000).default(2),
    "Network penalty",
    "How many times longer communication takes in the cloud.",
    {
      unit: "ratio",
      sweep: "1, 1.5, 2, 4, 8",
    },
  ),
  tolerance: assumption(
    amount(0.1, 100),
    "Tolerated slowdown",
    "A job suits the cloud, or spot instances, if they add no more than this.",
    { unit: "share" },
  ),
  setUp: time(900, "Set-up", "The time before the first instance can be launched."),
  launches: assumption(
    positive(100),
    "Launches per minute",
    "The highest rate at which instances are launched.",
  ),
  boot: time(180, "Boot", "The time that an instance takes to boot, which is billed."),
  idleTimeout: time(
    300,
    "Idle timeout",
    "How long an instance that is not needed is kept before it is released.",
  ),
  tearDown: time(300, "Tear-down", "The time to shut the cluster down after the last job."),
  headPrice: assumption(
    amount(0.5),
    "Head node price",
    "The hourly price of the head node, paid from set-up to tear-down.",
  ),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  cost: { label: "Cost", unit: "number", better: "lower" },
  makespan: { label: "Makespan", unit: "duration", better: "lower" },
  onTime: { label: "Chance of meeting deadline", unit: "share", better: "higher" },
  meanResponse: { label: "Mean response time", unit: "duration" },
  restarts: { label: "Restarts", unit: "number" },
  useful: { label: "Useful", unit: "number" },
  lost: { label: "Lost", unit: "number" },
  overhead: { label: "Overhead", unit: "number" },
  idle: { label: "Idle", unit: "number" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const cloudBurst = declareStudy({
  id: "cloud-burst",
  title: "A temporary cloud cluster",
  question:
    "What would these jobs cost on a temporary cloud cluster, and would they meet an urgent deadline?",
  heading: "planning",
  after: "Posey's life cycle of provisioning, running and tearing down",
  others: "The spacing of checkpoints follows Young.",
  own: "the model, which contacts no cloud, and the test of which jobs suit one",
  method: (jobs) =>
    `simulated a temporary cloud cluster of spot or on-demand instances for a slice of ${jobs}`,
  tables: [INSTANCES],
  needs: [OWN_PRICES],
  reads: [...SLICE_FIELDS, "wait"],
  addedReads: ["gpus"],
  assumptions,
  repeats: 50,
  metrics,
  judgedBy: ["cost", "makespan", "onTime"],
  rivals: {
    onDemandCost: ["on-demand", "cost", "Cost on demand"],
    onDemandMakespan: ["on-demand", "makespan", "Makespan on demand"],
  },
});
