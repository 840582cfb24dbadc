import { declareAnalysis } from "../../contracts/analysis";
import { JOB_TRACE } from "../../contracts/common-parameters";
import { parameter } from "../../contracts/parameters";
import { z } from "../../trace/zod";

export const VALUES = {
  waitHours: { label: "Hours waited", unit: "number" },
  heldShare: { label: "Not yet eligible", unit: "share" },
  ownJobsShare: { label: "Behind own jobs", unit: "share" },
  fullShare: { label: "Partition full", unit: "share" },
  idleShare: { label: "Below peak use", unit: "share" },
} as const;

const parameters = z.object({
  by: parameter(z.string().default("partition"), {
    label: "Group by",
    takes: "a grouping",
    help: "The classes whose waits are summed. In a log with no partitions, queues or clusters stand in, or else all jobs are one class. Room is always judged in a job's partition.",
  }),
});
export type WaitsParameters = z.output<typeof parameters>;

export const waits = declareAnalysis({
  id: "waits",
  title: "Waits",
  question: "Why did jobs wait?",
  inputs: JOB_TRACE,
  parameters,
  values: VALUES,
  columns: {},
  keeps: "live",
  reads: ({ by }) => [
    ...["submit", "eligible", "wait", "runtime", "processors", "gpus", "requestedMemory"],
    ...["user", "partition", by],
  ],
});
