import { range } from "d3-array";
import type { RunView } from "../../../contracts/analysis";
import { bandsBetween } from "../../../figures/charts/dimensions";
import { countedBars } from "../../../figures/charts/histogram";
import type { Figure } from "../../../figures/figure";
import { deferredIfSelected, statsOf } from "../../../figures/presentation";
import { formatValue } from "../../../trace/format";
import { arrivalCorrelationFigure, hurstFigure, runtimeCorrelationFigure } from "./correlation";
import { type CyclesParameters, VALUES } from "./declaration";
import { decompositionFigures } from "./decomposition";
import { cycleStatsOf, runtimeLags, valuesOf } from "./run";

export { run } from "./run";

type CyclesRun = RunView<CyclesParameters, null>;

export function present([view]: CyclesRun[]) {
  const { jobs, selection, result } = view;
  const rows = selection.rows();
  const stats = cycleStatsOf(rows, jobs);
  const days = range(1, 8).map((day) => formatValue(day, "weekday", jobs.clock));
  return {
    stats: deferredIfSelected(selection, () =>
      statsOf(VALUES, result.values, rows && valuesOf(jobs, rows)),
    ),
    figures: {
      daily: cycleFigure(view, "hour", "Daily cycle", 0, range(24).map(String)),
      weekly: cycleFigure(view, "weekday", "Weekly cycle", 1, days),
      arrivals: [
        ...decompositionFigures(stats, jobs.clock),
        arrivalCorrelationFigure(stats, jobs.clock),
      ],
      runtimes: () => runtimeCorrelationFigure(runtimeLags(jobs, rows), jobs.clock),
      hurst: hurstFigure(stats, jobs.clock),
    },
    notes: result.notes,
  };
}

function cycleFigure(
  { jobs, selection, parameters }: CyclesRun,
  field: string,
  title: string,
  first: number,
  names: string[],
): Figure {
  const { clock } = jobs;
  const bands = bandsBetween(
    jobs,
    field,
    range(first, first + names.length + 1),
    jobs.label(field),
    names,
  );
  const bars = countedBars(jobs, selection, field, bands, parameters.weight);
  const zone = clock.origin === null ? "counted from the log's time zero" : clock.zone;
  return {
    id: field,
    source: field,
    title,
    hint: `${bars.y.label} by the ${field} of submission, ${zone}`,
    clock,
    x: bands.axis,
    ...bars,
    brush: { x: bands.brush },
  };
}
