import type { RunView } from "../../../contracts/analysis";
import { linearAxis } from "../../../figures/charts/axes";
import { binned, weighting } from "../../../figures/charts/binning";
import { categorySubsets, splitBy, stackedBars } from "../../../figures/charts/categories";
import { cumulativeFigure } from "../../../figures/charts/cumulative";
import { classBands, dimensionOf, isCategory } from "../../../figures/charts/dimensions";
import { heatMap } from "../../../figures/charts/heat";
import { countedBars, histogram } from "../../../figures/charts/histogram";
import { jobScatter } from "../../../figures/charts/job-scatter";
import type { Figure } from "../../../figures/figure";
import type { Viewport } from "../../../figures/presentation";
import { tallyOf } from "../../../query/aggregates";
import type { Selection } from "../../../query/selection";
import { groupingOf } from "../../../trace/classes";
import { counted, inSentence } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { boxPlot } from "./box-plot";
import type { ChartParameters } from "./declaration";
import type { ChartSpec } from "./run";
import { timeSeries } from "./time-series";

export { run } from "./run";

type Builder = (jobs: Jobs, selection: Selection, spec: ChartSpec, viewport: Viewport) => Figure;

const ID = "chart";

export function present(
  [{ jobs, selection, result }]: RunView<ChartParameters, ChartSpec>[],
  viewport: Viewport,
) {
  const spec = result.model;
  const figure = BUILDERS[spec.kind](jobs, selection, spec, viewport);
  const split = spec.split
    ? `, split by ${inSentence(groupingOf(jobs, spec.split).column.label)}`
    : "";
  return {
    figures: {
      chart: { ...figure, id: ID, title: figure.title + split, titledAxes: true, legend: true },
    },
  };
}

const bars: Builder = (jobs, selection, { x, split, xScale: scale, bins, weight }) => {
  const bands = isCategory(jobs, x) ? classBands(jobs, x) : undefined;
  const cut = bands ?? binned(jobs, x, { scale, bins });
  const { label, unit, weights } = weighting(jobs, weight);
  const omitted = bands?.omitted
    ? `, leaving out ${counted(bands.omitted, "smaller class", "smaller classes")}`
    : "";
  const figure: Figure = bands
    ? {
        id: ID,
        source: x,
        title: `${label} by ${inSentence(bands.axis.label)}`,
        hint: `One bar per class${omitted}`,
        clock: jobs.clock,
        x: bands.axis,
        ...countedBars(jobs, selection, x, bands, weight),
      }
    : histogram(jobs, selection, x, { scale, bins, weight });
  if (!split) return figure;
  const { layers, heights } = stackedBars(splitBy(jobs, split), cut, selection.rows(x), weights);
  return { ...figure, layers, y: linearAxis(label, unit, heights) };
};

const curves: Builder = (jobs, selection, { x, split, xScale: scale, weight }) => {
  if (!split) return cumulativeFigure(jobs, selection, x, { scale, weight });
  const subsets = categorySubsets(splitBy(jobs, split), selection.rows(x));
  const figure = cumulativeFigure(jobs, selection, x, { scale, weight }, subsets);
  return { ...figure, hint: "Share of each class at or below each value" };
};

const scatter: Builder = (jobs, selection, { x, y = x, split, xScale, yScale }, viewport) => {
  const sides = {
    x: binned(jobs, x, { scale: xScale }),
    y: binned(jobs, y, { scale: yScale }),
  };
  // The largest classes go at the back, where they hide the least.
  const subsets = split
    ? categorySubsets(splitBy(jobs, split), selection.rows(ID)).sort(
        (a, b) => +(b.colour === "all") - +(a.colour === "all"),
      )
    : undefined;
  return jobScatter(jobs, selection, { id: ID, ...sides, subsets }, viewport);
};

const heatChart: Builder = (jobs, selection, { x, y = x, xScale, yScale, bins, weight }) => {
  const across = dimensionOf(jobs, x, { scale: xScale, bins });
  const up = dimensionOf(jobs, y, { scale: yScale, bins });
  const { cellOf, rows, marks, frame } = heatMap(jobs, selection, ID, across, up);
  const { weights, ...measure } = weighting(jobs, weight);
  const sums = tallyOf(rows, cellOf, marks.length, weights);
  const most = sums.reduce((a, b) => Math.max(a, b), 0);
  const [first, second] = [up, across].map(({ axis }) => axis.label.split(",")[0]);
  return {
    ...frame,
    id: ID,
    title: `${first} against ${inSentence(second)}`,
    hint: `${measure.label} in each cell, shaded on a logarithmic scale${across.omitted || up.omitted ? "; the largest classes only" : ""}`,
    layers: [
      {
        kind: "heat",
        name: `0 to ${counted(most, inSentence(measure.label).slice(0, -1))}`,
        colour: "selected",
        measure,
        logarithmic: true,
        marks: marks.map((mark, cell) => ({ ...mark, value: sums[cell] })),
      },
    ],
  };
};

const BUILDERS: Record<ChartSpec["kind"], Builder> = {
  histogram: bars,
  cumulative: curves,
  scatter,
  box: boxPlot,
  heat: heatChart,
  time: timeSeries,
};
