import { declareAnalysis } from "../../../contracts/analysis";
import { JOB_TRACE } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { z } from "../../../trace/zod";
import { replayFields } from "../machine-choice";
import { WORKLOAD } from "../parameters";

const parameters = z.object({
  jobs: parameter(z.int().min(1).default(200), {
    label: "Jobs",
    help: "The number of jobs in the batch. If fewer remain, it takes them all.",
  }),
  from: parameter(z.int().min(1).default(1), {
    label: "From job",
    help: "The batch's first job, counted in submission order among the jobs that can be replayed.",
  }),
  machine: parameter(z.enum(["auto", "pool", "partitions"]).default("auto"), {
    label: "Machine",
    shown: "on request",
    help: "One pool of processors, or a pool for each partition. auto uses one pool only if processors or the log gives a size.",
  }),
  processors: WORKLOAD.processors,
  widest: parameter(z.int().positive().optional(), {
    label: "Widest job",
    help: "Leaves out wider jobs. If no job needs over half the machine, the result is guaranteed to be within a factor of 3 of the optimum.",
  }),
});
export type BatchParameters = z.output<typeof parameters>;

export const batch = declareAnalysis({
  id: "batch",
  title: "Batch",
  question: "If these jobs all came at once, how near to optimal would a simple order be?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    jobs: { label: "Jobs", unit: "count" },
    meanCompletion: { label: "Mean completion time, smallest volume first", unit: "duration" },
    lowerBound: { label: "Lower bound for any schedule", unit: "duration" },
    ratio: { label: "Ratio to the lower bound", unit: "ratio" },
    widestShare: { label: "The widest job's share of its pool", unit: "share" },
  },
  columns: {},
  keeps: "latest",
  reads: replayFields,
  method: (_, jobs) =>
    `released a batch of ${jobs} at once, with known run times, and started them by smallest volume first, after Naghshnejad`,
});
