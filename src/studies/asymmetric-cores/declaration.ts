import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import { COLAB } from "../frame/references";
import type { Metric } from "../frame/scores";
import { unrecorded } from "../inputs/needs";
import { amount, assumption, count, load, SLICE_FIELDS, slice } from "../inputs/parameters";

const assumptions = {
  ...slice(20),
  load: load(0.8, "The jobs' work, as a share of what the cores can do."),
  big: assumption(count(2, 64), "Big cores", "The number of fast cores.", {
    sweep: "1, 2, 3, 4",
  }),
  little: assumption(
    z.int().min(0).max(64).default(2),
    "Little cores",
    "The number of slow cores. Each does one unit of work per quantum.",
    {
      sweep: "0, 1, 2, 4, 6",
    },
  ),
  threads: assumption(
    count(8, 256),
    "Thread limit",
    "A job has one thread per processor, up to this limit.",
  ),
  work: assumption(
    z.number().min(10).max(100_000).default(1000),
    "Median work",
    "The median job's work, in quanta on a little core. No job gets more than five times as much.",
  ),
  phases: assumption(
    count(10, 1000),
    "Phases",
    "The number of phases per job. Each ends in a barrier, where its threads wait for one another.",
  ),
  imbalance: assumption(
    amount(0.3, 3),
    "Imbalance",
    "The standard deviation of the logarithm of a thread's work in a phase.",
    {
      sweep: "0, 0.3, 0.6, 1, 1.5",
    },
  ),
  speedUp: assumption(
    z.number().min(1).max(100).default(3),
    "Greatest speed-up",
    "A thread's speed-up on a big core is uniform between 1 and this.",
    { unit: "ratio" },
  ),
  noise: assumption(
    amount(0.1, 3),
    "Estimate noise",
    "The relative error of an estimated speed-up.",
    {
      unit: "share",
      sweep: "0, 0.1, 0.25, 0.5, 1",
    },
  ),
  lead: assumption(
    amount(20),
    "Fairness window",
    "How far a job may be ahead of the least served job, in units of work, and still have priority.",
    { sweep: "0, 5, 20, 100, 1000" },
  ),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  turnaround: { label: "Normalised turnaround", unit: "ratio", better: "lower" },
  throughput: { label: "Throughput", unit: "number", better: "higher" },
  bigSpeedUp: { label: "Mean speed-up on big cores", unit: "ratio", better: "higher" },
  makespan: { label: "Makespan (quanta)", unit: "number" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const asymmetricCores = declareStudy({
  id: "asymmetric-cores",
  title: "Big and little cores",
  question: "Which threads deserve the big cores?",
  heading: "illustrative",
  after: "Yu, Petoumenos, Janjic, Leather and Thomson's COLAB",
  own: "its thresholds, and the workload, since traces hold no hardware counters or lock waits",
  method: (jobs) => `ran a slice of ${jobs} as threads with barriers, on big and little cores`,
  cites: [COLAB],
  needs: [unrecorded("threads")],
  reads: SLICE_FIELDS,
  assumptions,
  repeats: 5,
  metrics,
  judgedBy: ["turnaround", "throughput", "bigSpeedUp"],
});
