import type { Jobs } from "../../../trace/jobs";
import type { OnProgress, Parts } from "../../experiments/parts";
import type { SimulateParameters, WorkloadParameters } from "../parameters";
import { prepareReplay } from "../prepare";
import { type Metrics, metricsOf } from "../schedule";
import { simulation } from "../simulation";

export type Trials<T = Metrics> = Parts<T>;

export function scoredReplay(
  jobs: Jobs,
  parameters: SimulateParameters,
  onProgress?: OnProgress,
): Metrics {
  const { schedule, scored } = simulation(jobs, parameters, onProgress);
  return metricsOf(schedule, scored);
}

/** The machine, its widest job and the conventions, before an experiment changes anything. */
export function groundOf(jobs: Jobs, parameters: WorkloadParameters) {
  function make() {
    const { input, machineNote, notes } = prepareReplay(jobs, parameters);
    const widest = input.width.reduce((a, b) => Math.max(a, b));
    return { processors: input.processors, widest, machineNote, notes };
  }
  const { processors, load, overrun, missingRequest, widest, trim } = parameters;
  return jobs.memo(
    jobs,
    "ground",
    make,
    JSON.stringify([processors, load, overrun, missingRequest, widest, trim]),
  );
}
