import { linearAxis, periodName, timeAxis } from "../../figures/charts/axes";
import { barLayers, missingNote } from "../../figures/charts/histogram";
import { selectionSubsets } from "../../figures/charts/subsets";
import type { Figure, Layer } from "../../figures/figure";
import { binsOf } from "../../math/bins";
import { cached } from "../../math/cache";
import { DAY, HOUR } from "../../math/calendar";
import { mapped } from "../../math/numbers";
import { lengthOf } from "../../math/stretches";
import { tallyOf } from "../../query/aggregates";
import { amongRows, type RowSet } from "../../query/row-set";
import { writeRange } from "../../trace/expression/ranges";
import { arrivalTimes } from "../../trace/jobs";
import { datesOf } from "../../trace/period";
import type { Resource } from "../../trace/resources";
import { barValues, type ReportContext } from "./context";
import { MAX_PLAUSIBLE_UTILISATION } from "./measures";
import { periodLabel } from "./notes";
import { stepsThrough } from "./scope";
import type { Slice } from "./slice";
import { hoursBetween } from "./usage";

const MAX_STEPS = 100;
const MIN_DAYS_FOR_DAILY_STEPS = 14;

/** Bars through the period, whose brush selects by the time in `field`. */
function timeline(
  { scope, selection }: ReportContext,
  {
    id,
    title,
    field,
    unit,
  }: { id: string; title: string; field: string; unit: "count" | "number" },
  /** `rows` are among those of the period. */
  valuesOf: (edges: number[], rows?: RowSet) => Float64Array,
) {
  const { period, jobs } = scope;
  const days = Math.ceil(lengthOf(period) / DAY);
  const most = days < MIN_DAYS_FOR_DAILY_STEPS ? MAX_STEPS : Math.min(days, MAX_STEPS);
  const { step, edges } = stepsThrough(period, jobs, most);
  const bins = edges.slice(1).map((to, i) => {
    const range = { field, unit: "time" as const, from: edges[i], to };
    return {
      from: range.from,
      to,
      note: [datesOf(range, jobs.clock)],
      select: writeRange(range, jobs.clock),
    };
  });
  const layers: Layer[] = barLayers(selectionSubsets(selection, field), "x", bins, ({ rowSet }) =>
    valuesOf(edges, amongRows(rowSet, period.slice.rows)),
  );
  const label = `${title} per ${periodName(step)}`;
  const figure: Figure = {
    id,
    source: field,
    title: `${title} over time`,
    hint: `${label} in ${periodLabel(period)}`,
    tip: `Drag to select the jobs ${field === "start" ? "started" : "submitted"} then`,
    clock: jobs.clock,
    x: timeAxis("Time", period.from, period.to),
    y: linearAxis(label, unit, barValues(layers)),
    layers,
    brush: { x: { field, unit: "time", stops: edges } },
  };
  return { figure, edges };
}

export function hoursFigure(context: ReportContext, resource: Resource): Figure {
  const { jobs, period, capacities } = context.scope;
  const { hoursLabel: title, size, hours } = resource;
  const [id, capacity] = [hours.replace("Hours", "-hours"), capacities[resource.id]];
  const field = jobs.has("wait") ? "start" : "submit";
  const { figure, edges } = timeline(context, { id, title, field, unit: "number" }, (edges, rows) =>
    hoursBetween(rows, period.slice, resource, edges),
  );
  const missing = missingNote(jobs, size) ?? missingNote(jobs, hours);
  if (capacity === undefined) return { ...figure, missing };
  const marks = edges.slice(1).flatMap((to, i) => {
    const y = (capacity * (to - edges[i])) / HOUR;
    return [edges[i], to].map((x) => ({ x, y }));
  });
  const isExceeded = barValues(figure.layers.slice(0, 1)).some(
    (hours, i) => hours > MAX_PLAUSIBLE_UTILISATION * marks[2 * i].y,
  );
  // Each job on a shared node has its node-hours, so they have no ceiling.
  if (isExceeded && resource.id === "nodes") return { ...figure, missing };
  return {
    ...figure,
    hint: `${figure.hint}. The line is the capacity${isExceeded ? ", which the log's jobs at times exceed" : ""}`,
    y: linearAxis(figure.y.label, "number", [
      ...barValues(figure.layers),
      ...marks.map(({ y }) => y),
    ]),
    layers: [
      ...figure.layers,
      { kind: "line", name: "Capacity", colour: "ink", guide: true, marks },
    ],
    missing,
  };
}

const arrivalsIn = cached(({ jobs, rows, from }: Slice) => {
  const arrivals = arrivalTimes(jobs);
  return mapped(rows, (job) => (arrivals[job] < from ? NaN : arrivals[job]));
});

export function submissionsFigure(context: ReportContext): Figure {
  const { period } = context.scope;
  const about = {
    id: "submitted",
    title: "Jobs submitted",
    field: "submit",
    unit: "count",
  } as const;
  return timeline(context, about, (edges, rows) =>
    tallyOf(rows, binsOf(arrivalsIn(period.slice), edges), edges.length - 1),
  ).figure;
}
