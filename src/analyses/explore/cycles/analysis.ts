import { range } from "d3-array";
import type { RunView } from "../../../contracts/analysis";
import { bandsBetween } from "../../../figures/charts/dimensions";
import { countedBars } from "../../../figures/charts/histogram";
import type { Figure } from "../../../figures/figure";
import { statsOf } from "../../../figures/presentation";
import { formatValue } from "../../../trace/format";
import { type CyclesParameters, VALUES } from "./declaration";
import { decompositionFigures } from "./decomposition";
import { correlationFigures, hurstFigure } from "./memory";
import { rhythmOf, valuesOf } from "./run";

export { run } from "./run";

type ShownCycles = RunView<CyclesParameters, null>;

export function present([shown]: ShownCycles[]) {
  const { jobs, selection, result } = shown;
  const rhythm = rhythmOf(jobs, selection.mask);
  const days = range(1, 8).map((day) => formatValue(day, "weekday", jobs.clock));
  return {
    stats: statsOf(VALUES, result.values, selection.mask && valuesOf(rhythm)),
    figures: {
      daily: cycleFigure(shown, "hour", "Daily cycle", 0, range(24).map(String)),
      weekly: cycleFigure(shown, "weekday", "Weekly cycle", 1, days),
      more: [
        ...decompositionFigures(rhythm, jobs.clock),
        ...correlationFigures(rhythm, jobs.clock),
        hurstFigure(rhythm, jobs.clock),
      ],
    },
    notes: result.notes,
  };
}

function cycleFigure(
  { jobs, selection, parameters }: ShownCycles,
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
