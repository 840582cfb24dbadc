import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
import { ownValues } from "../inputs/needs";
import { amount, assumption, count, SLICE_FIELDS } from "../inputs/parameters";

const list = (defaultValue: string, label: string, help: string) =>
  assumption(
    z.string().default(defaultValue),
    label,
    `${help} The list repeats over the workers.`,
    {
      takes: "numbers joined by commas",
    },
  );

const assumptions = {
  job: assumption(
    z.string().optional(),
    "Job",
    "The job whose run time × processors is split. If unset, the one with the median work.",
    { takes: "a job's id" },
  ),
  blocks: assumption(
    count(1000, 1_000_000),
    "Blocks",
    "The number of equal parts into which the job's data is cut.",
    {
      sweep: "5, 10, 30, 100, 300",
    },
  ),
  workers: assumption(
    count(3, 200),
    "Workers",
    "The number of workers. Each has its own network link.",
    {
      sweep: "1, 2, 3, 6, 9, 12",
    },
  ),
  speeds: list(
    "1, 2, 4",
    "Speeds",
    "Each worker's speed, relative to one of the log's processors.",
  ),
  inequality: assumption(
    amount(1, 5),
    "Inequality",
    "The power that the speeds are raised to; 0 makes them equal.",
    { sweep: "0, 0.5, 1, 1.5, 2" },
  ),
  bandwidths: list("1", "Bandwidths", "The relative bandwidth of each worker's link."),
  transfer: assumption(
    amount(0.5, 1000),
    "Transfer time",
    "The time to send a block at bandwidth 1, as a multiple of the time to compute it at speed 1.",
    { unit: "ratio", sweep: "0, 0.25, 0.5, 1, 2, 4" },
  ),
  delays: list("0", "Start-up delays (s)", "Each worker's delay before its first block."),
  limits: list(
    "0",
    "Memory limits",
    "The most blocks that a worker can hold, with 0 for no limit.",
  ),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  makespan: { label: "Makespan", unit: "duration", better: "lower" },
  idle: { label: "Workers' idle time", unit: "share", better: "lower" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const partitioning = declareStudy({
  id: "partitioning",
  title: "Splitting a job",
  question: "How should a data-parallel job be split over unequal workers?",
  heading: "illustrative",
  after: "Yu's thesis on data partitioning",
  own: "this general model, which shows the trade-off and does not reproduce that method",
  method: (jobs) =>
    `split the work of one of ${jobs} into blocks, and gave them to unequal workers`,
  needs: [
    ownValues(assumptions, ["speeds"], "speeds"),
    ownValues(assumptions, ["transfer", "bandwidths"], "transfer times"),
  ],
  reads: SLICE_FIELDS,
  assumptions,
  metrics,
  judgedBy: ["makespan", "idle"],
});
