import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import { COLAB } from "../frame/references";
import type { Metric } from "../frame/scores";
import { amount, assumption, count, load, SLICE_FIELDS, slice } from "../inputs/parameters";

const assumptions = {
  ...slice(20),
  load: load(0.8, "The jobs' work, as a share of what the cores can do."),
  big: assumption(count(2, 64), "Big cores", "A thread runs faster on these.", {
    sweep: "1, 2, 3, 4",
  }),
  little: assumption(
    z.int().min(0).max(64).default(2),
    "Little cores",
    "Each does one unit of work a quantum.",
    {
      sweep: "0, 1, 2, 4, 6",
    },
  ),
  threads: assumption(
    count(8, 256),
    "Most threads",
    "A job has one for each processor, up to this.",
  ),
  work: assumption(
    z.number().min(10).max(100_000).default(1000),
    "Median work",
    "In quanta on a little core. No job gets more than five times as much.",
  ),
  phases: assumption(
    count(10, 1000),
    "Phases",
    "At the end of each, a job's threads wait for one another.",
  ),
  imbalance: assumption(
    amount(0.3, 3),
    "Imbalance",
    "The deviation of the logarithm of a thread's work in a phase.",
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
    "How much more work than the least served a job may have had, and still come first.",
    { sweep: "0, 5, 20, 100, 1000" },
  ),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  turnaround: { label: "Normalised turnaround", unit: "ratio", better: "lower" },
  throughput: { label: "Throughput", unit: "number", better: "higher" },
  bigSpeedUp: { label: "Speed-up on big cores", unit: "ratio", better: "higher" },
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
  reads: SLICE_FIELDS,
  assumptions,
  repeats: 5,
  metrics,
  judgedBy: ["turnaround", "throughput", "bigSpeedUp"],
});
