import type { Result, RunContext } from "../../contracts/analysis";
import type { Schedule } from "../../engines/scheduling/schedule";
import { findingsTable } from "../../figures/findings";
import { meanInterval } from "../../math/intervals";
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
} from "./comparison";
import { hybridVerdict } from "./hybrid-verdict";
import { meanMetrics } from "./metrics";
import type { Simulation } from "./model";
import { mediansOf } from "./on-nodes/replays";
import { simulateOnNodes } from "./on-nodes/simulation";
import { simulateOnPools } from "./on-pools";
import { describeOwnColumns } from "./own-columns";
import { asksForDeadlines, nameOfRun, RECORDED, type SimulateParameters } from "./parameters";

export function run(
  jobs: Jobs,
  parameters: SimulateParameters,
  { onProgress, removedByRules, inputs = [] }: RunContext<Simulation>,
): Result<Simulation> {
  const simulate = parameters.machine === "nodes" ? simulateOnNodes : simulateOnPools;
  const { model, coreHoursLeftOut, ...replayed } = simulate(jobs, parameters, onProgress);
  const { rows, scored, simulated, recorded, records, machine, onNodes } = model;
  const { fidelity, replays = [simulated] } = onNodes ?? {};
  const trust = fidelity ? [fidelity.verdict, ...fidelity.details] : [];
  const cautions = describeOwnColumns(jobs, [parameters]);
  const verdict = parameters.policy === "hybrid" ? hybridVerdict(jobs, parameters, model) : [];
  const findings = findingsTable(jobs.clock, {
    "Against EASY": verdict,
    Trust: trust,
    "Your columns": cautions,
  });
  const notes = [
    ...trust.slice(0, 1),
    ...cautions,
    ...machine,
    ...replayed.notes,
    removedByRules !== undefined && describeRemoval(removedByRules, jobs.clock),
    recorded &&
      "The recorded schedule is scored on the same jobs, with their recorded run times and sizes.",
    !recorded &&
      !(onNodes && jobs.has("wait")) &&
      "Most jobs have no wait in the log, so there is no recorded schedule to compare with.",
  ];

  const all: { name: string; replays: Schedule[] }[] = [
    ...(recorded ? [{ name: RECORDED, replays: [recorded] }] : []),
    { name: nameOfRun(parameters), replays },
    ...inputs.map((input) => ({
      name: input.title,
      replays: [importedSchedule(input, jobs, rows, simulated, parameters.tau)],
    })),
  ];
  const waits = all.map((each) => each.replays[0].wait);
  const shared = rowSetOf(comparable(waits, scored));
  const column = (label: string, unit: Unit, values: Float64Array) =>
    spreadRows(numberColumn(label, unit, values), rows, jobs.count);
  const slowdown = mediansOf(replays.map((each) => each.slowdown));
  const interval = meanInterval(replays.map(({ wait }) => totals(wait, scored).mean));
  const compared = all.map((each) => ({
    schedule: each.name,
    ...meanMetrics(each.replays, shared),
  }));
  onProgress?.(1);
  return {
    values: {
      ...meanMetrics(replays, rowSetOf(scored)),
      recordedMeanWait: recorded ? totals(recorded.wait, scored).mean : NaN,
      coreHoursLeftOut,
      meanWaitLow: Math.max(0, interval.low),
      meanWaitHigh: interval.high,
      correlation: fidelity?.correlation ?? NaN,
    },
    tables: [
      ...(findings.rows.length > 0 ? [findings] : []),
      metricsTable(jobs.clock, compared, asksForDeadlines(parameters)),
      ...(simulated.pools.length > 1 ? [poolsTable(jobs.clock, simulated, all, shared)] : []),
    ],
    columns: {
      simulatedWait: column("Simulated wait", "duration", onNodes?.medianWait ?? simulated.wait),
      simulatedSlowdown: column(
        "Simulated slowdown",
        "number",
        scored ? slowdown.map((value, job) => (scored[job] ? value : NaN)) : slowdown,
      ),
      tardiness: column("Tardiness", "duration", simulated.tardiness),
      passedOthers: column("Backfilled", "identifier", simulated.passed),
      inPlan: column("Planned", "identifier", records.planned ?? new Float64Array(rows.length)),
    },
    notes: notes.filter((note) => typeof note === "string"),
    uses: [{ ...replayed.use, remarks: [...(replayed.use.remarks ?? []), ...trust.slice(0, 1)] }],
    model: { ...model, cautions, verdict },
  };
}
