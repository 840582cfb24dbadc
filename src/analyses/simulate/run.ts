import type { Result, RunContext } from "../../contracts/analysis";
import { type LaidOutSchedule, withLayout } from "../../engines/scheduling/occupancy";
import type { Policy } from "../../engines/scheduling/policies/policy";
import type { Pools } from "../../engines/scheduling/pools";
import { ignoredResources } from "../../engines/scheduling/prepare";
import { type Records, simulation } from "../../engines/scheduling/simulation";
import type { Mask } from "../../math/mask";
import { totals } from "../../math/statistics";
import { rowSetOf } from "../../query/row-set";
import { numberColumn, spreadRows, type Unit } from "../../trace/columns";
import type { Jobs } from "../../trace/jobs";
import {
  comparable,
  describeRemoval,
  importedSchedule,
  metricsTable,
  poolsTable,
  recordedOf,
} from "./comparison";
import { metricsOf } from "./metrics";
import { asksForDeadlines, RECORDED, runName, type SimulateParameters } from "./parameters";
import { POLICIES } from "./policies";
import { pacedProgress } from "./progress";

export interface Simulation {
  /** The workload's row for each replayed job. */
  rows: Uint32Array;
  /** The replayed jobs that are scored, if not all. */
  scored?: Mask;
  simulated: LaidOutSchedule;
  /** Of the same jobs, if the log has waits. */
  recorded?: LaidOutSchedule;
  records: Records;
  /** Sentences on the machine that was replayed, and on what it lacks. */
  machine: string[];
}

/** One replay under the policy that the parameters name. */
export function replayUnder(
  jobs: Jobs,
  parameters: SimulateParameters,
  onProgress?: (share: number) => void,
  machine?: Pools,
) {
  const { schedule } = POLICIES[parameters.policy];
  const policy: Policy<void> = (pool, context) => schedule(pool, context, parameters);
  return simulation(jobs, parameters, policy, onProgress, machine);
}

export function run(
  jobs: Jobs,
  parameters: SimulateParameters,
  { onProgress, removedByRules, inputs = [] }: RunContext<Simulation>,
): Result<Simulation> {
  const progress = pacedProgress(
    { layout: 1.2, recorded: jobs.has("wait") ? 1.6 : 0, metrics: 1 },
    onProgress,
  );
  const { rows, schedule, scored, records, description, coreHoursLeftOut, ...rest } = replayUnder(
    jobs,
    parameters,
    progress.replay,
  );
  const simulated = withLayout(schedule, progress.of("layout"));
  const { recorded, cautions } = recordedOf(
    jobs,
    rows,
    schedule,
    parameters.tau,
    progress.of("recorded"),
  );
  const machine = [...description, ...ignoredResources(jobs, rows), ...cautions];
  const notes = [
    ...machine,
    ...rest.notes,
    rest.standIns > 0 &&
      asksForDeadlines(parameters) &&
      "Where the run time stands in for a request, it also sets the deadline, and so leaks to the scheduler.",
    removedByRules !== undefined && describeRemoval(removedByRules, jobs.clock),
    recorded
      ? "The recorded schedule is scored on the same jobs, with their recorded run times and sizes."
      : "Most jobs have no wait in the log, so there is no recorded schedule to compare with.",
  ];

  const all = [
    ...(recorded ? [{ name: RECORDED, schedule: recorded }] : []),
    { name: runName(parameters.name ?? parameters.policy), schedule },
    ...inputs.map((input) => ({
      name: input.title,
      schedule: importedSchedule(input, jobs, rows, schedule, parameters.tau),
    })),
  ];
  const shared = rowSetOf(
    comparable(
      all.map((each) => each.schedule.wait),
      scored,
    ),
  );
  const column = (label: string, unit: Unit, values: Float64Array) =>
    spreadRows(numberColumn(label, unit, values), rows, jobs.count);
  const slowdown = scored
    ? schedule.slowdown.map((value, job) => (scored[job] ? value : NaN))
    : schedule.slowdown;
  const recordedMeanWait = recorded ? totals(recorded.wait, scored).mean : NaN;
  const metrics = metricsOf(schedule, rowSetOf(scored));
  const compared = all.map((each, i) => {
    progress.of("metrics")((i + 1) / (all.length + 2));
    return { schedule: each.name, ...metricsOf(each.schedule, shared) };
  });
  return {
    values: { ...metrics, recordedMeanWait, coreHoursLeftOut },
    tables: [
      metricsTable(jobs.clock, compared, asksForDeadlines(parameters)),
      ...(schedule.pools.length > 1 ? [poolsTable(jobs.clock, schedule, all, shared)] : []),
    ],
    columns: {
      simulatedWait: column("Simulated wait", "duration", schedule.wait),
      simulatedSlowdown: column("Simulated slowdown", "number", slowdown),
      tardiness: column("Tardiness", "duration", schedule.tardiness),
      passedOthers: column("Backfilled", "identifier", schedule.passed),
      inPlan: column("Planned", "identifier", records.planned ?? new Float64Array(rows.length)),
    },
    notes: notes.filter((note) => typeof note === "string"),
    model: { rows, scored, simulated, recorded, records, machine },
  };
}
