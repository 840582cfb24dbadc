import { intersection } from "../../math/mask";
import { totals } from "../../math/statistics";
import type { Presentation, Viewport } from "../../result/analysis";
import { timeAxis } from "../charts/axes";
import { comparedHistograms } from "../charts/histogram";
import { type Compared, comparedSchedules, type ShownSimulation } from "./compared";
import { ganttFigure, ganttId } from "./gantt";
import { queueFigure, utilisationFigure } from "./over-time";
import { metricsTable } from "./run";
import { metricsOf } from "./schedule";

export function present(runs: ShownSimulation[], viewport: Viewport): Presentation {
  const all = comparedSchedules(runs);
  const zoomBounds = spanOf(all);
  const { jobs } = runs[0];
  const x = timeAxis("Time", ...(viewport.zoom ?? zoomBounds));
  const frame = { source: "schedule", clock: jobs.clock, x, zoomBounds };
  const metrics = all.map(({ name, schedule, scored, selected }) => ({
    schedule: name,
    ...metricsOf(schedule, intersection([scored, selected])),
  }));
  return {
    stats: [],
    tables: [
      {
        ...metricsTable(jobs, metrics),
        hint: "Waits and slowdown of the selected jobs; utilisation of the whole schedule",
        colours: all.map(({ colour }) => colour),
      },
    ],
    figures: [
      utilisationFigure(all, frame, viewport),
      queueFigure(all, frame, viewport),
      ...all
        .filter(({ name }) => !viewport.only || viewport.only.figure === ganttId(name))
        .map((each) => ganttFigure(each, frame, viewport)),
      ...comparedHistograms(
        all.map(({ jobs, run, waitField }) => ({
          jobs,
          selection: run.selection,
          field: waitField,
        })),
      ),
    ],
  };
}

function spanOf(all: Compared[]): [number, number] {
  const ends = all.map(({ jobs, schedule }) =>
    jobs.memo(schedule, "end", () => totals(schedule.end).max || 0),
  );
  return [Math.min(...all.map(({ schedule }) => schedule.submit[0])), Math.max(...ends)];
}
