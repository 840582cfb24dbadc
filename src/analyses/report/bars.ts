import { bandAxis, linearAxis } from "../../figures/charts/axes";
import { barLayers, missingNote } from "../../figures/charts/histogram";
import { selectionSubsets } from "../../figures/charts/subsets";
import type { Figure } from "../../figures/figure";
import { binsOf, spreadOf, tally } from "../../math/bins";
import { DAY, HOUR, MINUTE } from "../../math/calendar";
import type { Mask } from "../../math/mask";
import { gather } from "../../math/order";
import type { Unit } from "../../trace/columns";
import { writeRange } from "../../trace/expression/ranges";
import { formatRange, inSentence } from "../../trace/format";
import { jobIntervals } from "../../trace/job-intervals";
import { coreHours } from "../../trace/metrics";
import { barValues, type ReportContext } from "./context";
import { periodLabel } from "./notes";
import { type Breakdown, breakdownsOf, ranked } from "./tables";
import { waitsOf } from "./usage";

const MAX_BARS = 8;
const LONGEST_NAME = 28;
const WAIT_EDGES = [0, MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, Infinity];
/** The most processors in each range but the last. */
const SIZES = [1, 4, 16, 64, 256, 1024, 4096];

interface Ranges extends Pick<Figure, "id" | "title" | "hint"> {
  field: string;
  edges: number[];
  measure: { label: string; unit: Unit };
  /** For each job of the period, its value of the field, and its weight (1 by default). */
  values(): Float64Array;
  weights?(): Float64Array;
}

/** A bar for each range of a field. */
function rangesFigure(
  { scope: { jobs, period }, selection }: ReportContext,
  ranges: Ranges,
): Figure {
  const { id, title, hint, field, edges, measure } = ranges;
  const unit = jobs.unit(field);
  const bins = edges.slice(1).map((to, i) => ({
    from: i,
    to: i + 1,
    note: [formatRange(edges[i] || -Infinity, to, unit, jobs.clock)],
    select: writeRange({ field, unit, from: edges[i], to }, jobs.clock),
  }));
  const [binOf, weights] = jobs.memo(
    period.slice,
    `bars of ${id}`,
    () => [binsOf(ranges.values(), edges), ranges.weights?.()] as const,
  );
  const layers = barLayers(selectionSubsets(selection, field), "y", bins, ({ rowSet }) =>
    tally(binOf, bins.length, rowSet && gather(rowSet.mask, period.slice.rows), weights),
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
    values: () => waitsOf(period.slice).waits,
  });
}

export function sizesFigure(context: ReportContext): Figure {
  const { jobs, period } = context.scope;
  const { slice } = period;
  const processors = jobs.numbers("processors");
  const { leastPositive, max } = spreadOf(processors);
  const edges = [
    leastPositive < 1 ? 0 : 1,
    ...SIZES.filter((size, i) => i === 0 || size < max).map((size) => size + 1),
    Infinity,
  ];
  const { start, end } = jobIntervals(jobs);
  const coreHoursOf = (job: number) =>
    coreHours(
      Math.max(0, Math.min(end[job], period.to) - Math.max(start[job], period.from)),
      processors[job],
    );
  return rangesFigure(context, {
    id: "sizes",
    title: "Core-hours by job size",
    hint: `In ${periodLabel(period)}, by processor count`,
    field: "processors",
    edges,
    measure: { label: "Core-hours", unit: "number" },
    values: () => gather(processors, slice.rows),
    weights: () => new Float64Array(slice.rows).map(coreHoursOf),
  });
}

export function largestFigure(
  context: ReportContext,
  id: string,
  choose: (all: ReturnType<typeof breakdownsOf>) => Breakdown | undefined,
): Figure[] {
  const { scope, selection, statsFor } = context;
  const { jobs, period } = scope;
  const under = (mask?: Mask) => choose(breakdownsOf(scope, statsFor(mask)));
  const whole = under();
  if (!whole) return [];
  const { label, source, names, pick } = whole;
  const [measure, words] = jobs.has("coreHours")
    ? (["coreHours", "Core-hours"] as const)
    : (["jobs", "Jobs"] as const);
  const all = ranked({ now: (under(selection.ignoring(source)) ?? whole).now });
  const top = all.slice(0, MAX_BARS);
  const bins = top.map((code, i) => ({
    from: i,
    to: i + 1,
    note: [names[code]],
    select: pick(code) || undefined,
  }));
  const layers = barLayers(selectionSubsets(selection, source), "y", bins, ({ rowSet }) => {
    const { now } = under(rowSet?.mask) ?? whole;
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
