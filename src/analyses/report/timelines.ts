import { linearAxis, periodName, timeAxis } from "../../figures/charts/axes";
import { barLayers, missingNote } from "../../figures/charts/histogram";
import { selectionSubsets } from "../../figures/charts/subsets";
import type { Figure, Layer } from "../../figures/figure";
import { binsOf, tally } from "../../math/bins";
import { DAY, HOUR } from "../../math/calendar";
import type { Mask } from "../../math/mask";
import { gather } from "../../math/order";
import { lengthOf } from "../../math/stretches";
import { writeRange } from "../../trace/expression/ranges";
import { arrivalTimes } from "../../trace/jobs";
import { datesOf } from "../../trace/period";
import { type ReportContext, tallest } from "./context";
import { OVERFULL } from "./measures";
import { termName } from "./remarks";
import { stepsThrough } from "./scope";
import { hoursBetween, narrowed } from "./usage";

const MOST_STEPS = 100;
const FEWEST_DAYS_AS_STEPS = 14;

/** Bars through the period, whose brush selects by the time in `field`. */
function timeline(
  { outline, selection }: ReportContext,
  {
    id,
    title,
    field,
    unit,
  }: { id: string; title: string; field: string; unit: "count" | "number" },
  valuesOf: (edges: number[], mask?: Mask) => Float64Array,
) {
  const { term, jobs } = outline;
  const days = Math.ceil(lengthOf(term) / DAY);
  const most = days < FEWEST_DAYS_AS_STEPS ? MOST_STEPS : Math.min(days, MOST_STEPS);
  const { step, edges } = stepsThrough(term, jobs, most);
  const bins = edges.slice(1).map((to, i) => {
    const range = { field, unit: "time" as const, from: edges[i], to };
    return {
      from: range.from,
      to,
      note: [datesOf(range, jobs.clock)],
      select: writeRange(range, jobs.clock),
    };
  });
  const layers: Layer[] = barLayers(selectionSubsets(selection, field), "x", bins, ({ chosen }) =>
    chosen ? valuesOf(edges, chosen.mask) : jobs.memo(outline, id, () => valuesOf(edges)),
  );
  const label = `${title} per ${periodName(step)}`;
  const figure: Figure = {
    id,
    source: field,
    title: `${title} over time`,
    hint: `${label} in ${termName(term)}`,
    tip: `Drag to select the jobs ${field === "start" ? "started" : "submitted"} then`,
    clock: jobs.clock,
    x: timeAxis("Time", term.from, term.to),
    y: linearAxis(label, unit, tallest(layers)),
    layers,
    brush: { x: { field, unit: "time", stops: edges } },
  };
  return { figure, edges };
}

export function hoursFigure(
  scene: ReportContext,
  id: string,
  title: string,
  amount: string,
  capacity?: number,
): Figure {
  const { jobs, term } = scene.outline;
  const field = jobs.has("wait") ? "start" : "submit";
  const { figure, edges } = timeline(scene, { id, title, field, unit: "number" }, (edges, mask) =>
    hoursBetween(narrowed(term.slice, mask), amount, edges),
  );
  const missing = missingNote(jobs, amount) ?? missingNote(jobs, "coreHours");
  if (capacity === undefined) return { ...figure, missing };
  const marks = edges.slice(1).flatMap((to, i) => {
    const y = (capacity * (to - edges[i])) / HOUR;
    return [edges[i], to].map((x) => ({ x, y }));
  });
  const isPassed = tallest(figure.layers.slice(0, 1)).some(
    (hours, i) => hours > OVERFULL * marks[2 * i].y,
  );
  return {
    ...figure,
    hint: `${figure.hint}. The line is the capacity${isPassed ? ", which the log's jobs at times exceed" : ""}`,
    y: linearAxis(figure.y.label, "number", [
      ...tallest(figure.layers),
      ...marks.map(({ y }) => y),
    ]),
    layers: [
      ...figure.layers,
      { kind: "line", name: "Capacity", colour: "ink", guide: true, marks },
    ],
    missing,
  };
}

export function submissionsFigure(scene: ReportContext): Figure {
  const { jobs, term } = scene.outline;
  const about = {
    id: "submitted",
    title: "Jobs submitted",
    field: "submit",
    unit: "count",
  } as const;
  return timeline(scene, about, (edges, mask) => {
    const { rows, from } = term.slice;
    const binOf = jobs.memo(term.slice, "submit bins", () =>
      binsOf(
        gather(arrivalTimes(jobs), rows).map((time) => (time < from ? NaN : time)),
        edges,
      ),
    );
    return tally(binOf, edges.length - 1, mask && gather(mask, rows));
  }).figure;
}
