import { binsOf, tally } from "../../math/bins";
import { totals } from "../../math/statistics";
import type { Bar, Figure, LayerOf } from "../../result/figure";
import { formatNumber, formatRange, inSentence } from "../../result/format";
import { writeRange } from "../../trace/expression/ranges";
import { arrivalTimes, type Jobs } from "../../trace/jobs";
import type { Selection } from "../../trace/selection";
import { fieldAxis, linearAxis } from "./axes";
import { type Shade, shadesOf } from "./shades";

export type Bin = Omit<Bar, "value">;

/** The bins between a field's edges, each of which a click selects. */
export function binsBetween(jobs: Jobs, field: string, edges: number[]): Bin[] {
  const unit = jobs.unit(field);
  return edges.slice(1).map((to, i) => {
    const from = edges[i];
    const onlyZero = from === 0 && unit !== "time";
    return {
      from,
      to,
      note: [onlyZero ? "0" : formatRange(from, to, unit, jobs.clock)],
      select: onlyZero ? `${field} == 0` : writeRange({ field, unit, from, to }, jobs.clock),
    };
  });
}

export function barLayers(
  shades: Shade[],
  along: "x" | "y",
  bins: Bin[],
  valuesOf: (shade: Shade) => ArrayLike<number>,
): LayerOf<"bars">[] {
  return shades.map((shade) => {
    const values = valuesOf(shade);
    const marks = bins.map((bin, i) => ({ ...bin, value: values[i] }));
    return { kind: "bars", along, name: shade.name, colour: shade.colour, marks };
  });
}

/** Counts the jobs between a field's edges in each shade. The binning is done once. */
export function countedBars(
  jobs: Jobs,
  selection: Selection,
  field: string,
  edges: number[],
  place: (bin: Bin, index: number) => Bin = (bin) => bin,
) {
  const values = field === "submit" ? arrivalTimes(jobs) : jobs.numbers(field);
  const { bins, binOf, all } = jobs.memo(
    values,
    `bins ${edges.length}`,
    () => {
      const binOf = binsOf(values, edges);
      const bins = binsBetween(jobs, field, edges).map(place);
      return { bins, binOf, all: tally(binOf, bins.length) };
    },
    edges.join(),
  );
  const layers = barLayers(shadesOf(selection, field), "x", bins, ({ mask }) =>
    mask ? tally(binOf, bins.length, mask) : all,
  );
  return { layers, y: linearAxis("Jobs", "count", all) };
}

/** Says how many jobs a chart of this field cannot show. */
export function unknownNote(jobs: Jobs, field: string): string {
  const values = jobs.numbers(field);
  const unknown = jobs.count - jobs.memo(values, "known count", () => totals(values).count);
  return unknown > 0 ? `; ${formatNumber(unknown)} unknown` : "";
}

/** For `Figure.missing`. */
export function missingNote(jobs: Jobs, field: string): string | undefined {
  if (jobs.has(field)) return undefined;
  return `No job has a value for ${inSentence(jobs.label(field))}. Load a log that records it.`;
}

/** A brushable histogram of a numeric field, on a log scale. */
export function histogram(
  jobs: Jobs,
  selection: Selection,
  field: string,
  peers?: Float64Array[],
): Figure {
  const { axis, edges, brush } = fieldAxis(jobs, field, peers);
  return {
    id: field,
    source: field,
    title: axis.label,
    hint: `Jobs in logarithmic bins${axis.zero ? ", zero apart" : ""}${unknownNote(jobs, field)}`,
    clock: jobs.clock,
    x: axis,
    ...countedBars(jobs, selection, field, edges),
    brush: { x: brush },
    missing: missingNote(jobs, field),
  };
}

/** Histograms of fields that are to be compared, on the same axes. */
export function comparedHistograms(
  all: { jobs: Jobs; selection: Selection; field: string }[],
): Figure[] {
  const peers = all.map(({ jobs, field }) => jobs.numbers(field));
  const figures = all.map(({ jobs, selection, field }) => histogram(jobs, selection, field, peers));
  const to = Math.max(...figures.map(({ y }) => y.to));
  return figures.map((figure) => ({ ...figure, y: { ...figure.y, to } }));
}
