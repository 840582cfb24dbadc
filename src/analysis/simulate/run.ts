import type { Mask } from "../../math/mask";
import { gather } from "../../math/order";
import { totals } from "../../math/statistics";
import type { Result, RunContext } from "../../result/analysis";
import { columnsOf, type Row, type Table } from "../../result/table";
import { numberColumn, spreadRows } from "../../trace/columns";
import type { Jobs } from "../../trace/jobs";
import type { SimulateParameters } from "./declaration";
import { POLICIES } from "./policies/list";
import { prepareReplay } from "./prepare";
import { metricsOf, type Schedule, scheduleOf, steadyState } from "./schedule";
import { replay } from "./simulator";
import { METRICS } from "./values";

export interface Simulation {
  /** The workload's row for each replayed job. */
  rows: Uint32Array;
  /** The replayed jobs that are scored, if not all. */
  scored?: Mask;
  simulated: Schedule;
  /** Of the same jobs, if the log has waits. */
  recorded?: Schedule;
}

export function run(
  jobs: Jobs,
  parameters: SimulateParameters,
  { onProgress }: RunContext<Simulation>,
): Result<Simulation> {
  const { policy, tau, trim } = parameters;
  const { replay: input, rows, notes } = prepareReplay(jobs, parameters);
  const { processors, submit, runtime, width } = input;
  const start = replay(input, POLICIES[policy], onProgress);
  const wait = start.map((time, job) => time - submit[job]);
  const simulated = scheduleOf({ submit, wait, runtime, width }, processors, tau, start);
  const recorded = recordedSchedule(jobs, rows, jobs.machineSize ?? processors, tau);
  const scored = trim === "ends" ? steadyState(simulated) : undefined;
  notes.push(
    recorded
      ? "The recorded schedule is scored on the same jobs, with their recorded run times and sizes."
      : "The log has no waits, so there is no recorded schedule to compare with.",
  );
  if (recorded && totals(recorded.blocks.top).max > recorded.processors) {
    notes.push("At times the recorded jobs add up to more processors than the machine has.");
  }
  if (scored)
    notes.push(
      "The first 1% of jobs to finish, and those that finish after the last submission, are not scored.",
    );
  const values = metricsOf(simulated, scored);
  const compared = recorded ? [{ schedule: "recorded", ...metricsOf(recorded, scored) }] : [];
  return {
    values,
    tables: [metricsTable(jobs, [...compared, { schedule: policy, ...values }])],
    columns: {
      simulatedWait: spreadRows(numberColumn("Simulated wait", "duration", wait), rows, jobs.count),
    },
    notes,
    model: { rows, scored, simulated, recorded },
  };
}

function recordedSchedule(jobs: Jobs, rows: Uint32Array, processors: number, tau: number) {
  if (!jobs.has("wait")) return undefined;
  const [submit, wait, runtime, width] = ["submit", "wait", "runtime", "processors"].map((field) =>
    gather(jobs.numbers(field), rows),
  );
  return scheduleOf({ submit, wait, runtime, width: width.map(Math.ceil) }, processors, tau);
}

export function metricsTable({ clock }: Jobs, rows: Row[]): Table {
  const columns = [
    ...columnsOf({ schedule: ["Schedule", "text"] }),
    ...Object.entries(METRICS).map(([key, about]) => ({ key, ...about })),
  ];
  return { id: "metrics", title: "Metrics", clock, columns, rows };
}
