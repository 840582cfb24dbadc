import type { RunView } from "../../../contracts/analysis";
import { linearAxis, quantityName } from "../../../figures/charts/axes";
import { cutAxis, weighting } from "../../../figures/charts/binning";
import {
  cdfAxis,
  cdfParts,
  cdfTitle,
  cumulativeFigure,
  cumulativeLayers,
  predicateOf,
  sampledRows,
  sideOf,
  stepsOf,
} from "../../../figures/charts/cumulative";
import { barLayers, histogram, missingNote } from "../../../figures/charts/histogram";
import { subsetsWithin } from "../../../figures/charts/subsets";
import type { Figure, LayerOf } from "../../../figures/figure";
import type { Viewport } from "../../../figures/presentation";
import { binsOf } from "../../../math/bins";
import { tallyOf } from "../../../query/aggregates";
import { gapBefore, gapsOf } from "../../../query/gaps";
import { formatRange, inSentence } from "../../../trace/format";
import { gaplessArrivals } from "../../../trace/jobs";
import { resourceOf } from "../../../trace/resources";
import { type DistributionsParameters, measureOf, type Quantity } from "./declaration";
import { fitsTable, fitted, NOTES, quantilesTable } from "./run";

export { run } from "./run";

type DistributionsRun = RunView<DistributionsParameters, null>;

const FIT_COLOURS: Record<string, number> = {
  "Log-normal": 0,
  Weibull: 1,
  Gamma: 2,
  Exponential: 3,
};
const arrive = (bound: string) => `arrive ${bound} after the previous job`;

export function present([view]: DistributionsRun[], { only }: Viewport) {
  const { jobs, selection, parameters } = view;
  const { form, fit } = parameters;
  const resource = resourceOf(jobs, parameters.resource);
  function figureOf(field: Quantity) {
    if (field === "interarrival") return interarrivalFigure(view);
    if (form === "histogram") return histogram(jobs, selection, field, parameters);
    return cumulativeFigure(jobs, selection, field, { ...parameters, tail: form === "tail" });
  }
  return {
    figures: {
      runtime: figureOf("runtime"),
      wait: figureOf("wait"),
      size: figureOf(resource.size),
      interarrival: figureOf("interarrival"),
      slowdown: figureOf("slowdown"),
      fits: () => fitsFigure(view),
    },
    tables: {
      quantiles: () => quantilesTable(jobs, resource, selection.rows()),
      fits: () => fitsTable(jobs, fit, selection.rows()),
    },
    notes: Object.entries(NOTES).flatMap(([figure, note]) =>
      (only?.figure ?? figure) === figure ? note : [],
    ),
  };
}

/** It has no brush, since its values change with the selection. */
function interarrivalFigure({ jobs, selection, parameters }: DistributionsRun): Figure {
  const id = "interarrival";
  const { label, unit } = measureOf(jobs, id);
  const { weights, ...measure } = weighting(jobs, parameters.weight);
  const [times, subsets] = [gaplessArrivals(jobs), subsetsWithin(selection.rows())];
  const samples = subsets.map(({ name, colour, rowSet }) => {
    const { values, amounts } = gapsOf(rowSet, times, weights);
    return {
      name,
      colour,
      values,
      repeats: amounts,
      weights: weights && amounts,
      measure: measure.label,
    };
  });
  const sets = samples.map(({ values }) => values);
  const frame = { id, source: id, clock: jobs.clock, titledAxes: true };
  if (parameters.form !== "histogram") {
    const sampled = subsets.map(({ rowSet }) =>
      sampledRows(jobs.count).map((row) => gapBefore(row, rowSet, times)),
    );
    const steps = stepsOf(jobs, label, unit, sets, parameters.scale, sampled);
    const curves = cumulativeLayers(jobs, steps, samples, {
      tail: parameters.form === "tail",
      predicate: arrive,
    });
    return {
      ...frame,
      title: cdfTitle(label, parameters.form === "tail"),
      ...cdfParts(curves, measure.label, parameters.form === "tail"),
      x: steps.axis,
    };
  }
  const { axis, edges } = cutAxis(jobs, label, unit, sets, parameters);
  const bins = edges.slice(1).map((to, i) => ({
    from: edges[i],
    to,
    note: [axis.zero && i === 0 ? "0" : formatRange(edges[i], to, unit, jobs.clock)],
  }));
  const counts = samples.map(({ values, repeats }) =>
    tallyOf(undefined, binsOf(values, edges), bins.length, repeats),
  );
  return {
    ...frame,
    title: `${measure.label} by ${inSentence(label)}`,
    hint: "Time since the previous submission",
    x: axis,
    y: linearAxis(
      measure.label,
      measure.unit,
      counts.flatMap((each) => [...each]),
    ),
    layers: barLayers(subsets, "x", bins, ({ rowSet }) => counts[rowSet ? 1 : 0]),
  };
}

function fitsFigure({
  jobs,
  selection,
  parameters: { fit: quantity, form, scale },
}: DistributionsRun): Figure {
  const { positive, fits } = fitted(jobs, quantity, selection.rows());
  const { label, unit } = measureOf(jobs, quantity);
  const tail = form === "tail";
  const steps = stepsOf(jobs, label, unit, [positive], scale);
  const predicate = quantity === "interarrival" ? arrive : predicateOf(quantity, label);
  const observed = cumulativeLayers(
    jobs,
    steps,
    [{ name: "Observed", colour: "ink", values: positive }],
    { tail, predicate },
  );
  const y = cdfAxis(`Jobs ${sideOf(tail)}`, observed, tail);
  const curves = fits.map(({ name, cdf }): LayerOf<"line"> => {
    const marks = steps.edges.map((x) => ({ x, y: tail ? 1 - cdf(x) : cdf(x) }));
    return {
      kind: "line",
      name,
      colour: FIT_COLOURS[name],
      plain: true,
      marks: marks.filter((mark) => mark.y >= y.from),
    };
  });
  const lacks = quantity === "interarrival" ? undefined : missingNote(jobs, quantity);
  return {
    id: "fitted",
    source: "fitted",
    title: `Distributions fitted to ${inSentence(quantityName(quantity, label))}`,
    hint: `${tail ? "CCDF" : "CDF"} of the positive values and of four maximum-likelihood fits; ${fits[0]?.name} is closest`,
    clock: jobs.clock,
    x: steps.axis,
    y,
    layers: [...curves.sort((a, b) => +a.colour - +b.colour), ...observed],
    titledAxes: true,
    legend: true,
    missing:
      lacks ??
      (fits.length > 0 ? undefined : "A fit needs at least two different positive values."),
  };
}
