import type { Result, RunContext } from "../../contracts/analysis";
import { chosenFeatures, featuresAt, fieldFeature } from "../../engines/clustering/features";
import type { Viewport } from "../../figures/presentation";
import { cached } from "../../math/cache";
import { indicesWhere } from "../../math/order";
import type { Jobs } from "../../trace/jobs";
import { screenJobs } from "../../trace/screening";
import { type Clusters, cluster, featureList, type Items } from "./clustering";
import { featuresIn, type JobClustersParameters, jobDefaults, sizeField } from "./declaration";
import { presentClusters } from "./present";
import type { ClustersRun } from "./subsets";

export function run(
  jobs: Jobs,
  parameters: JobClustersParameters,
  context: RunContext<Clusters>,
): Result<Clusters> {
  jobs.requireAny();
  const features = chosenFeatures(
    featuresIn(parameters.features),
    jobDefaults(sizeField(jobs, parameters)),
    (name) => fieldFeature(jobs, name),
  );
  const exclusions = features.map(({ noun, values }) => [
    `with no value for ${noun}`,
    (job: number) => Number.isNaN(values[job]),
  ]);
  const { rows, notes } = screenJobs(jobs.count, Object.fromEntries(exclusions), "cluster");
  const ofJob = new Int32Array(jobs.count).fill(-1);
  for (let item = 0; item < rows.length; item++) ofJob[rows[item]] = item;
  const items: Items = {
    noun: "job",
    ofJob,
    features: featuresAt(features, rows),
    column: { name: "jobCluster", label: "Job cluster" },
    prefix: "jobs-",
  };
  const result = cluster(items, jobs.clock, parameters, context);
  return {
    ...result,
    values: { jobs: rows.length, ...result.values },
    notes: [...notes, `Each job is a point: ${featureList(items)}.`, ...result.notes],
  };
}

const clusteredRows = cached((ofJob: Int32Array) =>
  indicesWhere(ofJob.length, (job) => ofJob[job] >= 0),
);

export function present([view]: ClustersRun[], viewport: Viewport) {
  const { result } = view;
  return presentClusters(view, viewport, {
    stats: [{ label: "Jobs clustered", unit: "count", value: result.values.jobs }],
    rows: clusteredRows(result.model.items.ofJob),
  });
}
