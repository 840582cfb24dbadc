import { bandAxis, linearAxis } from "../../figures/charts/axes";
import { barLayers, missingNote } from "../../figures/charts/histogram";
import { selectionSubsets } from "../../figures/charts/subsets";
import type { Figure } from "../../figures/figure";
import { binsOf, spreadOf } from "../../math/bins";
import { cached } from "../../math/cache";
import { DAY, HOUR, MINUTE } from "../../math/calendar";
import type { Numbers } from "../../math/numbers";
import { gather } from "../../math/order";
import { tallyOf } from "../../query/aggregates";
import { amongRows, type RowSet } from "../../query/row-set";
import type { Unit } from "../../trace/columns";
import { writeRange } from "../../trace/expression/ranges";
import { formatRange, inSentence } from "../../trace/format";
import { hasHours } from "../../trace/jobs";
import type { Resource, ResourceId } from "../../trace/resources";
import { hoursAmount } from "./amounts";
import { barValues, type ReportContext } from "./context";
import { periodLabel } from "./notes";
import type { Slice } from "./slice";
import { type Breakdown, ranked } from "./tables";
import { sizesOf, waitsOf } from "./usage";

const MAX_BARS = 8;
const LONGEST_NAME = 28;
const WAIT_EDGES = [0, MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, Infinity];
/** The most of a resource in each range but the last. */
const SIZES: Record<ResourceId, number[]> = {
  cores: [1, 4, 16, 64, 256, 1024, 4096],
  gpus: [1, 2, 4, 8, 16, 64, 256],
  memory: [1, 4, 16, 64, 256, 1024, 4096],
  nodes: [1, 2, 4, 16, 64, 256, 1024],
};

interface Ranges extends Pick<Figure, "id" | "title" | "hint"> {
  field: string;
  edges: number[];
  measure: { label: string; unit: Unit };
  /** For each job of the period, its value of the field, and its weight (1 by default). */
  values: Numbers;
  weights?: Numbers;
}

/** A bar for each range of a field. */
function rangesFigure(
  { scope: { jobs, period }, selection }: ReportContext,
  ranges: Ranges,
): Figure {
  const { id, title, hint, field, edges, measure, values, weights } = ranges;
  const unit = jobs.unit(field);
  const bins = edges.slice(1).map((to, i) => ({
    from: i,
    to: i + 1,
    note: [formatRange(edges[i] || -Infinity, to, unit, jobs.clock)],
    select: writeRange({ field, unit, from: edges[i], to }, jobs.clock),
  }));
  const layers = barLayers(selectionSubsets(selection, field), "y", bins, ({ rowSet }) =>
    tallyOf(amongRows(rowSet, period.slice.rows), binsOf(values, edges), bins.length, weights),
  );
  return {
    id,
    source: field,
    title,
    hint,
    tip: "Click to select",
    clock: jobs.clock,
    x: linearAxis(measure.label, measure.unit, barValues(layers)),
    y: bandAxis(
      jobs.label(field),
      bins.map(({ note }) => note[0]),
      "down",
    ),
    layers,
    missing: missingNote(jobs, field),
  };
}

export function waitsFigure(context: ReportContext): Figure {
  const { period } = context.scope;
  return rangesFigure(context, {
    id: "waits",
    title: "Jobs by wait time",
    hint: `Jobs started in ${periodLabel(period)}`,
    field: "wait",
    edges: WAIT_EDGES,
    measure: { label: "Jobs", unit: "count" },
    values: waitsOf(period.slice),
  });
}

const sizesIn = cached(({ jobs, rows }: Slice, { size }: Resource) =>
  gather(jobs.values(size), rows),
);

export function sizesFigure(context: ReportContext): Figure {
  const { jobs, period, resource } = context.scope;
  const { id, size: field, unitSize, hoursLabel, one } = resource;
  const { leastPositive, max } = spreadOf(jobs.values(field));
  const limits = SIZES[id].map((size) => size * unitSize);
  const isCount = jobs.unit(field) === "count";
  const edges = [
    isCount && leastPositive >= 1 ? 1 : 0,
    // Shares of a GPU have a range of their own.
    ...(id === "gpus" && leastPositive < 1 ? [1] : []),
    ...limits.filter((size, i) => i === 0 || size < max).map((size) => size + Number(isCount)),
    Infinity,
  ];
  return rangesFigure(context, {
    id: "sizes",
    title: `${hoursLabel} by job size`,
    hint: `In ${periodLabel(period)}, by ${isCount ? `${one} count` : inSentence(jobs.label(field))}`,
    field,
    edges,
    measure: { label: hoursLabel, unit: "number" },
    values: sizesIn(period.slice, resource),
    weights: hoursAmount(resource).partsIn(period.slice),
  });
}

export function largestFigure(
  { scope, selection }: ReportContext,
  id: string,
  breakdown?: Breakdown,
): Figure[] {
  if (!breakdown) return [];
  const { jobs, period, resource } = scope;
  const { label, source, names, pick, classesIn } = breakdown;
  const under = (rows?: RowSet) => sizesOf(rows, period.slice, classesIn(period.slice), resource);
  const [measure, words] = hasHours(jobs, resource)
    ? [resource.hours, resource.hoursLabel]
    : ["jobs", "Jobs"];
  const all = ranked({ now: under(selection.rows(source)) }, resource);
  const top = all.slice(0, MAX_BARS);
  const bins = top.map((code, i) => ({
    from: i,
    to: i + 1,
    note: [names[code]],
    select: pick(code) || undefined,
  }));
  const layers = barLayers(selectionSubsets(selection, source), "y", bins, ({ rowSet }) => {
    const now = under(rowSet);
    return top.map((code) => now[code][measure]);
  });
  const bands = top.map((code) =>
    names[code].length > LONGEST_NAME ? `${names[code].slice(0, LONGEST_NAME - 1)}…` : names[code],
  );
  return [
    {
      id,
      source,
      title: `${words} by ${inSentence(label)}`,
      hint: `In ${periodLabel(period)}${all.length > top.length ? `; the ${top.length} largest of ${all.length}` : ""}`,
      tip: "Click to select",
      clock: jobs.clock,
      x: linearAxis(words, "number", barValues(layers)),
      y: { ...bandAxis(label, bands, "down"), from: Math.max(top.length, MAX_BARS / 2) },
      layers,
      missing: top.length > 0 ? undefined : "No job of the period is selected.",
    },
  ];
}
