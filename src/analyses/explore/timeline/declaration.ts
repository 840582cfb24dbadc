import { declareAnalysis } from "../../../contracts/analysis";
import { bins, by, JOB_TRACE, resource, weight } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { groupingFields } from "../../../trace/grouping-names";
import { z } from "../../../trace/zod";

/** Those that the page shows. */
export const valuesFor = (units: string) =>
  ({
    busy: { label: `Mean ${units} in use`, unit: "number" },
    utilisation: { label: "Utilisation", unit: "share" },
    offeredLoad: { label: "Offered load", unit: "share" },
    queueLength: { label: "Mean jobs waiting", unit: "number" },
  }) as const;

const parameters = z.object({
  by,
  bins,
  weight,
  resource,
  capacity: parameter(z.number().positive().optional(), {
    label: "Capacity",
    help: "How many cores, GPUs, GiB or nodes the machine has. If unset, the log's number of processors, and for another resource none.",
  }),
  split: parameter(z.string().optional(), {
    label: "Split by",
    takes: "a grouping",
    help: "Gives each of the largest classes, such as partitions, a curve of its own.",
  }),
});
export type TimelineParameters = z.output<typeof parameters>;

export const timeline = declareAnalysis({
  id: "timeline",
  title: "Over time",
  question: "Who submitted when, how full was the machine, and how long was the queue?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    ...valuesFor("amount of the resource"),
    busyProcessors: { label: "Mean processors in use", unit: "number" },
  },
  hides: ({ resource }) => (resource === "cores" ? ["busy"] : []),
  columns: {},
  keeps: "live",
  reads: ({ split }) => [
    "submit",
    "wait",
    "runtime",
    "processors",
    "user",
    ...groupingFields(split ?? "user"),
  ],
});
