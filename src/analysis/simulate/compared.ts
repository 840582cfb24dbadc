import type { Mask } from "../../math/mask";
import { gather } from "../../math/order";
import type { Shown } from "../../result/analysis";
import type { Colour } from "../../result/figure";
import type { Jobs } from "../../trace/jobs";
import type { SimulateParameters } from "./declaration";
import type { Simulation } from "./run";
import type { Schedule } from "./schedule";

export type ShownSimulation = Shown<SimulateParameters, Simulation>;

/** One of the schedules that stand side by side. Masks run over the replayed jobs. */
export interface Compared extends Pick<Simulation, "rows" | "scored"> {
  name: string;
  colour: Colour;
  waitField: string;
  jobs: Jobs;
  schedule: Schedule;
  selected?: Mask;
  run: ShownSimulation;
}

/** The recorded schedule, on the jobs of the first run, and then each run's. */
export function comparedSchedules(runs: ShownSimulation[]): Compared[] {
  const simulated = runs.map((run): Compared => {
    const { label, colour, jobs, selection, result } = run;
    const { rows, scored, simulated } = result.model;
    const selected = selection.mask && gather(selection.mask, rows);
    const waitField = `${label}.simulatedWait`;
    return {
      name: label,
      colour,
      waitField,
      jobs,
      rows,
      scored,
      selected,
      schedule: simulated,
      run,
    };
  });
  const schedule = runs[0].result.model.recorded;
  if (!schedule) return simulated;
  return [
    { ...simulated[0], name: "recorded", colour: "ink", waitField: "wait", schedule },
    ...simulated,
  ];
}
