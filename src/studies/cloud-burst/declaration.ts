import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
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

const time = (usual: number, label: string, help: string) =>
  assumption(amount(usual, 1e7), label, help, { unit: "duration" });

const assumptions = {
  ...slice(200),
  release: choice(
    { together: "All at once", recorded: "As recorded" },
    "together",
    "Jobs come",
    "An urgent burst has them all from the start.",
  ),
  deadline: assumption(
    z.number().positive().optional(),
    "Deadline",
    "From the order to provision. If unset, 5% more than on-demand instances take, rounded up.",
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
    "Most instances",
    "If unset, enough for the widest job, and as many more as would do all the work in twice the time of the longest.",
  ),
  prices,
  spotShare: assumption(share(1), "Spot share", "Of the method's instances.", {
    unit: "share",
    sweep: "0, 0.25, 0.5, 0.75, 1",
  }),
  spotPrice: assumption(share(0.3), "Spot price", "Against the price on demand.", {
    unit: "share",
  }),
  interruptions: assumption(
    amount(0.05, 100),
    "Interruptions an hour",
    "Of one spot instance, independently of the others.",
    {
      sweep: "0, 0.02, 0.05, 0.1, 0.2, 0.5",
    },
  ),
  storm: assumption(
    share(0),
    "Lost at once",
    "The share of the spot instances that go together, at one moment.",
    {
      unit: "share",
      sweep: "0, 0.25, 0.5, 0.75, 1",
    },
  ),
  stormAt: time(7200, "Lost at", "That moment, from the order to provision."),
  checkpoint: time(60, "Checkpoint", "What one takes. Their spacing is after Young."),
  communication: assumption(
    share(0.2),
    "Communication",
    "The share of its time that a job on several instances spends on it.",
    { unit: "share" },
  ),
  network: assumption(
    z.number().min(1).max(1000).default(2),
    "Network penalty",
    "How many times longer that takes in the cloud.",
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
  setUp: time(900, "Set-up", "Before the first instance can be launched."),
  launches: assumption(positive(100), "Launches a minute", "The most."),
  boot: time(180, "Boot", "It is billed."),
  idleTimeout: time(300, "Idle timeout", "After which an instance that is not needed is released."),
  tearDown: time(300, "Tear-down", "After the last job."),
  headPrice: assumption(amount(0.5), "Head node an hour", "From set-up to tear-down."),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  cost: { label: "Cost", unit: "number", better: "lower" },
  makespan: { label: "Makespan", unit: "duration", better: "lower" },
  onTime: { label: "Chance of the deadline", unit: "share", better: "higher" },
  meanResponse: { label: "Mean response", unit: "duration" },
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
  others: "The spacing of checkpoints is after Young.",
  own: "the model, which contacts no cloud, and the test of which jobs suit one",
  method: (jobs) =>
    `simulated a temporary cloud cluster of spot or on-demand instances for a slice of ${jobs}`,
  tables: [INSTANCES],
  reads: [...SLICE_FIELDS, "wait"],
  assumptions,
  repeats: 50,
  metrics,
  judgedBy: ["cost", "makespan", "onTime"],
  rivals: {
    onDemandCost: ["on-demand", "cost", "Cost on demand"],
    onDemandMakespan: ["on-demand", "makespan", "Makespan on demand"],
  },
});
