import { range } from "d3-array";
import type { RunView } from "../../../contracts/analysis";
import { bandsBetween } from "../../../figures/charts/dimensions";
import { countedBars } from "../../../figures/charts/histogram";
import type { Figure } from "../../../figures/figure";
import { statsOf } from "../../../figures/presentation";
import { formatValue } from "../../../trace/format";
import { correlationFigures, hurstFigure } from "./correlation";
import { type CyclesParameters, VALUES } from "./declaration";
import { decompositionFigures } from "./decomposition";
import { cycleStatsOf, valuesOf } from "./run";

export { run } from "./run";

type CyclesRun = RunView<CyclesParameters, null>;

export function present([view]: CyclesRun[]) {
  const { jobs, selection, result } = view;
  const stats = cycleStatsOf(jobs, selection.mask);
  const days = range(1, 8).map((day) => formatValue(day, "weekday", jobs.clock));
  return {
    stats: statsOf(VALUES, result.values, selection.mask && valuesOf(stats)),
    figures: {
      daily: cycleFigure(view, "hour", "Daily cycle", 0, range(24).map(String)),
      weekly: cycleFigure(view, "weekday", "Weekly cycle", 1, days),
      more: [
        ...decompositionFigures(stats, jobs.clock),
        ...correlationFigures(stats, jobs.clock),
        hurstFigure(stats, jobs.clock),
      ],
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
  const bands = jobs.memo(jobs, title, () =>
    bandsBetween(jobs, field, range(first, first + names.length + 1), jobs.label(field), names),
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
