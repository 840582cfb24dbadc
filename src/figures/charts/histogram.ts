import { sum } from "d3-array";
import { binsOf, spreadOf } from "../../math/bins";
import { tallyOf } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import type { Selection } from "../../query/selection";
import { howToGet } from "../../trace/fields";
import { counted, inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { Colour, Figure, Layer, LayerOf } from "../figure";
import { anomalyFlags } from "./anomaly-marks";
import { fieldAxis, linearAxis, quantityName } from "./axes";
import {
  type Bin,
  type Binned,
  binned,
  binsBetween,
  type ChartOptions,
  type Weight,
  weighting,
} from "./binning";
import { type Subset, selectionSubsets } from "./subsets";

export function barLayers(
  subsets: Subset[],
  along: "x" | "y",
  bins: Bin[],
  valuesOf: (subset: Subset) => ArrayLike<number>,
): LayerOf<"bars">[] {
  return subsets.map((subset) => {
    const values = valuesOf(subset);
    const marks = bins.map((bin, i) => ({ ...bin, value: values[i] }));
    return { kind: "bars", along, name: subset.name, colour: subset.colour, marks };
  });
}

/** Bars of the number of jobs, or their weight, in each bin, with a layer for each subset. */
export function countedBars(
  jobs: Jobs,
  selection: Selection,
  source: string,
  { bins, binOf }: Pick<Binned, "bins" | "binOf">,
  weight?: Weight,
) {
  const { label, unit, weights } = weighting(jobs, weight);
  const count = (rowSet?: RowSet) => tallyOf(rowSet, binOf, bins.length, weights);
  const layers = barLayers(selectionSubsets(selection, source), "x", bins, ({ rowSet }) =>
    count(rowSet),
  );
  return { layers, y: linearAxis(label, unit, count()) };
}

/** Says how many jobs a chart of this field cannot show. */
export function unknownNote(jobs: Jobs, field: string): string {
  const unknown = jobs.count - spreadOf(jobs.values(field)).known;
  return unknown > 0 ? `; unknown for ${counted(unknown, "job")}` : "";
}

/** For `Figure.missing`. */
export function missingNote(jobs: Jobs, field: string): string | undefined {
  if (jobs.has(field)) return undefined;
  return `No job has a value for ${inSentence(jobs.label(field))}. ${howToGet(field)}`;
}

/** A brushable histogram of a numeric field. */
export function histogram(
  jobs: Jobs,
  selection: Selection,
  field: string,
  options: ChartOptions = {},
): Figure {
  return histogramOf(jobs, selection, field, binned(jobs, field, options), options.weight);
}

function histogramOf(
  jobs: Jobs,
  selection: Selection,
  field: string,
  cut: Binned,
  weight?: Weight,
): Figure {
  const { axis, brush } = cut;
  const bars = countedBars(jobs, selection, field, cut, weight);
  const kind = axis.scale === "log" ? "log" : "equal";
  return {
    id: field,
    source: field,
    title: `${bars.y.label} by ${inSentence(quantityName(field, axis.label))}`,
    hint: `Histogram with ${kind} bins${axis.zero ? ", and one for zero" : ""}${unknownNote(jobs, field)}`,
    clock: jobs.clock,
    x: axis,
    ...bars,
    brush: { x: brush },
    missing: missingNote(jobs, field),
  };
}

/** Histograms of fields that are to be compared, on the same logarithmic axes. */
export function comparedHistograms(
  all: { jobs: Jobs; selection: Selection; field: string }[],
): Figure[] {
  const peers = all.map(({ jobs, field }) => jobs.values(field));
  const figures = all.map(({ jobs, selection, field }, i) => {
    const cut = fieldAxis(jobs, field, peers);
    const values = peers[i];
    const bins = binsBetween(jobs, field, cut.edges);
    return histogramOf(jobs, selection, field, {
      ...cut,
      values,
      bins,
      binOf: binsOf(values, cut.edges),
    });
  });
  const to = Math.max(...figures.map(({ y }) => y.to));
  return figures.map((figure) => ({ ...figure, y: { ...figure.y, to } }));
}

interface Stack {
  name: string;
  colour: Colour;
  /** Its jobs in each period. */
  values: ArrayLike<number>;
}

/** The axes, bars and brush of a chart of submissions over time. */
export function stackedSubmissions(
  jobs: Jobs,
  { axis, bins, brush, period }: Binned,
  stacks: Stack[],
) {
  const heights = bins.map((_, i) => sum(stacks, ({ values }) => values[i]));
  const bars = stacks.map(({ name, colour, values }): Layer => {
    const marks = bins.map((bin, i) => ({ ...bin, value: values[i] }));
    return { kind: "bars", along: "x", stacked: true, name, colour, marks };
  });
  return {
    tip: "Drag to select",
    x: axis,
    y: linearAxis(`Jobs per ${period}`, "count", heights),
    layers: [...bars, ...anomalyFlags(jobs)],
    brush: { x: brush },
  };
}
