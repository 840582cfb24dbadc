import { declareAnalysis } from "../../../contracts/analysis";
import { CLUSTER_INPUT, cluster, JOB_TRACE } from "../../../contracts/common-parameters";
import { CLUSTER_FIELDS } from "../../../engines/cluster/fields";
import { z } from "../../../trace/zod";

const parameters = z.object({ cluster });
export type ClusterParameters = z.output<typeof parameters>;

export const clusterTables = declareAnalysis({
  id: "cluster",
  title: "Cluster",
  question: "What cluster will a replay on nodes use?",
  inputs: { ...JOB_TRACE, ...CLUSTER_INPUT },
  parameters,
  values: {
    nodes: { label: "Nodes", unit: "count" },
    cpus: { label: "CPUs", unit: "count" },
    gpus: { label: "GPUs", unit: "count" },
    jobsThatFitNowhere: { label: "Jobs that fit nowhere", unit: "count" },
  },
  columns: {},
  keeps: "latest",
  bytesPerJob: () => 800,
  reads: () => CLUSTER_FIELDS,
});
