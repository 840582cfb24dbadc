import { declareAnalysis } from "../../../contracts/analysis";
import { CLUSTER_INPUT, cluster, JOB_TRACE } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { FRAGMENTATION } from "../../../contracts/references";
import { CLUSTER_FIELDS } from "../../../engines/cluster/fields";
import { listed } from "../../../trace/format";
import { z } from "../../../trace/zod";

const PLACEMENTS = {
  random: "chance",
  "first-fit": "first fit",
  "best-fit": "best fit",
  fragmentation: "fragmentation gradient descent",
};
export const PLACEMENT_IDS = Object.keys(PLACEMENTS) as (keyof typeof PLACEMENTS)[];

const parameters = z.object({
  placement: parameter(z.enum(PLACEMENT_IDS).default("fragmentation"), {
    label: "Placement",
    help: "How a node is chosen among those that can hold a job.",
  }),
  demand: parameter(z.number().min(0.1).max(5).default(1.3), {
    label: "Demand",
    help: "Jobs are drawn until they ask for this many times the cluster's GPUs.",
  }),
  repeats: parameter(z.int().min(1).max(100).default(10), {
    label: "Repeats",
    help: "How many times the jobs are drawn and packed.",
  }),
  seed: parameter(z.int().default(1), {
    label: "Seed",
    shown: "on request",
    help: "The random seed for the draws.",
  }),
  cluster,
});
export type PackingParameters = z.output<typeof parameters>;

export const packing = declareAnalysis({
  id: "packing",
  title: "Packing",
  question: "How much of the GPUs can a placement rule hand out?",
  inputs: { ...JOB_TRACE, ...CLUSTER_INPUT },
  parameters,
  values: {
    gpuAllocation: { label: "GPUs allocated", unit: "share" },
    low: { label: "95% interval, from", unit: "share" },
    high: { label: "95% interval, to", unit: "share" },
  },
  columns: {},
  keeps: "compared",
  reads: () => CLUSTER_FIELDS,
  label: ({ placement }) => placement,
  colour: ({ placement }) => PLACEMENT_IDS.indexOf(placement),
  method: ({ demand }, jobs, all) =>
    `drew from ${jobs} at random until they asked for ${demand} times the cluster's GPUs, and placed them by ${listed.format(all.map(({ placement }) => PLACEMENTS[placement]))}`,
  cites: () => [FRAGMENTATION],
});
