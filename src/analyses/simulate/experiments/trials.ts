import { sum } from "d3-array";
import type { Parameters } from "../../../contracts/analysis";
import type { OnProgress, Parts } from "../../../contracts/experiment";
import { describeSite } from "../../../engines/cluster/describe";
import { completed } from "../../../engines/cluster/infer/complete";
import { MILLI } from "../../../engines/cluster/nodes";
import type { ClusterSimulation } from "../../../engines/cluster/simulation";
import { siteOf } from "../../../engines/cluster/site";
import { poolsOf, processorsIn } from "../../../engines/scheduling/pools";
import { ignoredResources, prepareReplay } from "../../../engines/scheduling/prepare";
import { cached } from "../../../math/cache";
import { sumOf } from "../../../query/aggregates";
import { type RowSet, rowSetOf } from "../../../query/row-set";
import type { Jobs } from "../../../trace/jobs";
import { type Metrics, meanMetrics, metricsOf } from "../metrics";
import { fidelityOf } from "../on-nodes/fidelity";
import { nodesPhrase, replaysOnNodes } from "../on-nodes/replays";
import { replayUnder } from "../on-pools";
import type { SimulateParameters, WorkloadParameters } from "../parameters";
import { comparedPolicies, workloadIn } from "./compared-policies";

export interface Trial extends Metrics {
  /** On nodes, of each replay. */
  meanWaits?: number[];
  /** On the replay of the unchanged cluster. */
  verdict?: string;
}

export type Trials<T = Trial> = Parts<T>;

export function trialOf(
  { replays, scored }: ClusterSimulation,
  rows: RowSet = rowSetOf(scored),
): Trial {
  const schedules = replays.map(({ schedule }) => schedule);
  return {
    ...meanMetrics(schedules, rows),
    meanWaits: schedules.map(({ wait }) => sumOf(rows, wait).mean),
  };
}

/** Where `jobs` is a variant of a log, the machine comes from that `original`, which has the waits to infer it from. */
export function scoredReplay(
  jobs: Jobs,
  parameters: SimulateParameters,
  onProgress?: OnProgress,
  original?: Jobs,
): Trial {
  if (parameters.machine === "nodes")
    return trialOf(replaysOnNodes(jobs, parameters, onProgress, original));
  const { schedule, scored } = replayUnder(
    jobs,
    parameters,
    onProgress,
    original && poolsOf(original, parameters),
  );
  return metricsOf(schedule, rowSetOf(scored));
}

/** The cluster as it was, under Slurm: what a what-if is compared with, and how far that can be trusted. */
export function unchangedTrial(jobs: Jobs, workload: Parameters, onProgress?: OnProgress): Trial {
  const parameters = comparedPolicies("slurm", workload)[0].with({ changes: undefined, load: 1 });
  const simulation = replaysOnNodes(jobs, parameters, onProgress);
  return { ...trialOf(simulation), verdict: fidelityOf(jobs, simulation).verdict };
}

/** The machine, its widest job and the conventions, before an experiment changes anything. */
export const baseMachine = (jobs: Jobs, parameters: WorkloadParameters) =>
  machineUnder(jobs, workloadIn(parameters) as WorkloadParameters);

const machineUnder = cached((jobs: Jobs, parameters: WorkloadParameters) => {
  if (parameters.machine === "nodes") {
    const description = completed(jobs, parameters.cluster);
    const site = siteOf(description.tables, jobs.clock);
    const processors = sum(site.nodes.cpus) / MILLI;
    const sentences = describeSite(site, description);
    return {
      machine: "nodes" as const,
      processors,
      widest: processors,
      description: sentences,
      ignored: [],
      notes: [],
      use: { jobs: jobs.count, machine: nodesPhrase(site, description), excluded: [] },
    };
  }
  const { input, rows, description, notes, use } = prepareReplay(jobs, parameters);
  return {
    machine: input.pools.length > 1 ? ("partitions" as const) : ("pool" as const),
    processors: processorsIn(input.pools),
    widest: input.width.reduce((a, b) => Math.max(a, b)),
    description,
    ignored: ignoredResources(jobs, rows),
    notes,
    use,
  };
});
