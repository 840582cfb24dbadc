import { declareAnalysis } from "../../../contracts/analysis";
import { CLUSTER_INPUT, JOB_TRACE } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { SLURM } from "../../../contracts/references";
import { CLUSTER_FIELDS } from "../../../engines/cluster/fields";
import { CHANGE_FORMS } from "../../../trace/cluster/changes";
import { z } from "../../../trace/zod";
import { ON_NODES, WORKLOAD } from "../parameters";
import { estimates } from "../policies";

const parameters = z.object({
  changes: parameter(z.string().optional(), {
    label: "Changes",
    unset: "one more node",
    takes: `changes with semicolons between them: ${CHANGE_FORMS}`,
    help: "What to change in the cluster, as in add 2 like ga01; qos normal MaxJobsPU=6. If nothing at all is changed, one node is added where jobs waited longest.",
  }),
  load: WORKLOAD.load,
  estimate: parameter(estimates, {
    label: "Backfill plans with",
    unset: "requested",
    help: "The source of the run times that the changed cluster's backfill plans with. The unchanged one uses the requested times.",
  }),
  cluster: ON_NODES.cluster,
  replays: ON_NODES.replays,
  warmUp: ON_NODES.warmUp,
  seed: WORKLOAD.seed,
});
export type ChangeParameters = z.output<typeof parameters>;

export const change = declareAnalysis({
  id: "change",
  title: "Try a change",
  question: "Who gains and who loses if this cluster is changed?",
  inputs: { ...JOB_TRACE, ...CLUSTER_INPUT },
  parameters,
  values: {
    unchangedMeanWait: { label: "Mean wait, unchanged", unit: "duration" },
    meanWait: { label: "Mean wait, changed", unit: "duration" },
    difference: { label: "Difference (changed − unchanged)", unit: "duration" },
    low: { label: "95% interval of the difference, from", unit: "duration" },
    high: { label: "95% interval of the difference, to", unit: "duration" },
    jobsShutOut: { label: "Jobs that could no longer start", unit: "count" },
  },
  columns: { waitChange: "The job's median wait with the change, minus that without, in seconds" },
  keeps: "latest",
  preview: "start",
  inPreview: { replays: 2 },
  bytesPerJob: () => 4000,
  reads: () => CLUSTER_FIELDS,
  method: (_, jobs) =>
    `replayed ${jobs} under Slurm's priorities and backfill, with and without a change, and took paired differences with Student's 95% intervals`,
  says: ["changes"],
  cites: () => [SLURM],
});
