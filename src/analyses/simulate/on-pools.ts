import type { OnProgress } from "../../contracts/experiment";
import { ownPolicy } from "../../engines/own/on-pool";
import { withLayout } from "../../engines/scheduling/occupancy";
import type { Policy } from "../../engines/scheduling/policies/policy";
import type { Pools } from "../../engines/scheduling/pools";
import { ignoredResources } from "../../engines/scheduling/prepare";
import { simulation } from "../../engines/scheduling/simulation";
import { UsageError } from "../../trace/errors";
import type { Jobs } from "../../trace/jobs";
import { isPath } from "../../trace/method-names";
import { recordedOf } from "./comparison";
import type { Replayed } from "./model";
import { ownColumns } from "./own-columns";
import { asksForDeadlines, type SimulateParameters } from "./parameters";
import { POLICIES } from "./policies";
import { pacedProgress } from "./progress";

/** One replay on pools of processors, under the policy that the parameters name. */
export function replayUnder(
  jobs: Jobs,
  parameters: SimulateParameters,
  onProgress?: OnProgress,
  machine?: Pools,
) {
  const id = parameters.policy;
  const schedule = isPath(id) ? ownPolicy(id) : POLICIES[id].schedule;
  if (!schedule || parameters.changes)
    throw new UsageError(
      `${schedule ? "changes" : parameters.policy} needs a cluster with nodes, and not a pool of processors. Set machine to nodes, and leave processors unset.`,
    );
  const policy: Policy<void> = (pool, context) => schedule(pool, context, parameters);
  return simulation(
    jobs,
    { ...parameters, ownColumns: ownColumns(jobs, parameters) },
    policy,
    onProgress,
    machine,
  );
}

export function simulateOnPools(
  jobs: Jobs,
  parameters: SimulateParameters,
  onProgress?: OnProgress,
): Replayed {
  const progress = pacedProgress(
    { layout: 1.2, recorded: jobs.has("wait") ? 1.6 : 0, metrics: 1 },
    onProgress,
  );
  const { rows, schedule, scored, records, description, coreHoursLeftOut, notes, standIns, use } =
    replayUnder(jobs, parameters, progress.replay);
  const simulated = withLayout(schedule, progress.of("layout"));
  const { recorded, cautions } = recordedOf(
    jobs,
    rows,
    schedule,
    parameters.tau,
    progress.of("recorded"),
  );
  const machine = [...description, ...ignoredResources(jobs, rows), ...cautions];
  const leaks =
    "Where the run time stands in for a request, it also sets the deadline, and so leaks to the scheduler.";
  return {
    model: { rows, scored, simulated, recorded, records, machine },
    notes: [...notes, ...(standIns > 0 && asksForDeadlines(parameters) ? [leaks] : [])],
    use,
    coreHoursLeftOut,
  };
}
