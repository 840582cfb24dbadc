import type { OnProgress, Parts } from "../../../contracts/experiment";
import { type Pools, processorsIn } from "../../../engines/scheduling/pools";
import { ignoredResources, prepareReplay } from "../../../engines/scheduling/prepare";
import { cached } from "../../../math/cache";
import { rowSetOf } from "../../../query/row-set";
import type { Jobs } from "../../../trace/jobs";
import { type Metrics, metricsOf } from "../metrics";
import type { SimulateParameters, WorkloadParameters } from "../parameters";
import { replayUnder } from "../run";

export type Trials<T = Metrics> = Parts<T>;

export function scoredReplay(
  jobs: Jobs,
  parameters: SimulateParameters,
  onProgress?: OnProgress,
  machine?: Pools,
): Metrics {
  const { schedule, scored } = replayUnder(jobs, parameters, onProgress, machine);
  return metricsOf(schedule, rowSetOf(scored));
}

/** The machine, its widest job and the conventions, before an experiment changes anything. */
export const baseMachine = cached((jobs: Jobs, parameters: WorkloadParameters) => {
  const { input, rows, description, notes } = prepareReplay(jobs, parameters);
  return {
    machine: input.pools.length > 1 ? ("partitions" as const) : ("pool" as const),
    processors: processorsIn(input.pools),
    widest: input.width.reduce((a, b) => Math.max(a, b)),
    description,
    ignored: ignoredResources(jobs, rows),
    notes,
  };
});
