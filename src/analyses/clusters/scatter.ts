import { type Feature, isCalendarFeature } from "../../engines/clustering/features";
import { logAxis } from "../../figures/charts/axes";
import { type Dots, jobMark, scatterLayers } from "../../figures/charts/scatter";
import type { Axis, Layer, LayerOf } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { tablesCalled } from "../../figures/table";
import { spreadOf } from "../../math/bins";
import { cached } from "../../math/cache";
import { allIndices } from "../../math/order";
import { seededRandom } from "../../math/random";
import { counted, formatValue } from "../../trace/format";
import { type Clusters, centresOf } from "./clustering";
import { type ClusterSubset, type ClustersRun, clusterSubsets, pickOf } from "./subsets";

const JITTER = 0.25;
/** Enough for the users of a large machine to have a tooltip each. */
const MAX_NAMED_DOTS = 1500;

/** A feature with its axis and plotted positions. */
export interface Dimension {
  feature: Feature;
  axis: Axis;
  /** The items' values, with counts jittered. */
  places: Float64Array;
  centres: Float64Array;
}

/** The data shared by the 2-D and 3-D scatter plots. */
export interface Scatter {
  view: ClustersRun;
  dimensions: Dimension[];
  subsets: ClusterSubset[];
  /** The items' rows, if the items are jobs. */
  rows?: Uint32Array;
  nameOf?(item: number): string;
}

export function scatterOf(view: ClustersRun, naming: Pick<Scatter, "rows" | "nameOf">): Scatter {
  return {
    view,
    dimensions: dimensionsOf(view.result.model),
    subsets: clusterSubsets(view),
    ...naming,
  };
}

const dimensionsOf = cached((model: Clusters) => {
  const centres = centresOf(model);
  return model.items.features.map((feature, i) => dimensionOf(feature, centres[i], i));
});

export function dimensionOf(feature: Feature, centres: Float64Array, seed: number): Dimension {
  const { label, values } = feature;
  const isWhole = ["count", "weekday", "identifier"].includes(feature.unit);
  const unit = isWhole ? "number" : feature.unit;
  const { lowest: least, highest: most } = spreadOf(values);
  const isLinear =
    least < 0 || isCalendarFeature(feature) || ["share", "identifier"].includes(feature.unit);
  // Most items share a few whole numbers, and their dots would hide each other.
  const random = seededRandom(seed);
  const jittered = (value: number) =>
    value + (2 * random() - 1) * JITTER * (isLinear ? 1 : Math.min(value, 1));
  const places = isWhole ? values.map(jittered) : values;
  if (isLinear) {
    const margin = isWhole || least === most ? 0.5 : 0;
    const axis: Axis = { label, unit, scale: "linear", from: least - margin, to: most + margin };
    return { feature, axis, places, centres };
  }
  const { axis } = logAxis(label, unit, values);
  return { feature, axis: { ...axis, from: axis.from * (1 - JITTER) }, places, centres };
}

export function hintOf({ view }: Scatter, dimensions: Dimension[]): string {
  const isJittered = dimensions.some(({ feature, places }) => places !== feature.values);
  return `One dot per ${view.result.model.items.noun}${isJittered ? "; counts are jittered" : ""}`;
}

/** A layer for each subset, with tooltips that describe its cluster, and then any anomaly rings. */
export function dotLayers(scatter: Scatter, dots: Dots, viewport: Viewport): Layer[] {
  const { view, subsets, rows } = scatter;
  const { jobs, result } = view;
  const { descriptions } = result.model;
  return scatterLayers(jobs, { ...dots, rows }, subsets, viewport).map((layer, i): Layer => {
    if (i >= subsets.length) return layer;
    const { rowSet, cluster, name, colour } = subsets[i];
    if (layer.kind === "grid" && dots.xs.length > MAX_NAMED_DOTS)
      return { ...layer, note: cluster === undefined ? undefined : [name, descriptions[cluster]] };
    const marks = Array.from(rowSet?.first(Infinity) ?? allIndices(dots.xs.length), (item) => ({
      ...itemMark(scatter, item),
      x: dots.xs[item],
      y: dots.ys[item],
    }));
    return { kind: "points", name, colour, radius: 2, marks, items: layer.items };
  });
}

function itemMark(scatter: Scatter, item: number) {
  const { view, rows, nameOf } = scatter;
  const { clusterOf, descriptions, items } = view.result.model;
  const cluster = clusterOf[item];
  const name = rows ? jobMark(view.jobs, rows[item]).note?.[0] : nameOf?.(item);
  return {
    note: [
      name ? `${name}, in cluster ${cluster + 1}` : `Cluster ${cluster + 1}`,
      descriptions[cluster],
    ],
    values: valueLines(scatter, (feature) => items.features[feature].values[item]),
    select: pickOf(view, cluster),
  };
}

function valueLines({ view, dimensions }: Scatter, value: (feature: number) => number) {
  return dimensions.map(({ axis }, i) => ({
    name: axis.label,
    text: formatValue(value(i), axis.unit, view.jobs.clock),
  }));
}

/** Only the centres of coloured clusters are labelled with their number. */
export function centresLayer(
  scatter: Scatter,
  xs: Float64Array,
  ys: Float64Array,
): LayerOf<"points"> {
  const { view, subsets, dimensions } = scatter;
  const { descriptions, items } = view.result.model;
  const { rows } = tablesCalled(view.result.tables, "centres").centres;
  const marks = descriptions.map((description, cluster) => ({
    x: xs[cluster],
    y: ys[cluster],
    text: subsets.some((subset) => subset.cluster === cluster) ? String(cluster + 1) : undefined,
    note: [
      `Centre of cluster ${cluster + 1}, ${counted(Number(rows[cluster][`${items.noun}s`]), items.noun)}`,
      description,
    ],
    values: valueLines(scatter, (feature) => dimensions[feature].centres[cluster]),
    select: pickOf(view, cluster),
  }));
  return {
    kind: "points",
    name: "Centres",
    colour: "ink",
    radius: marks.length > 20 ? 1.75 : 3,
    marks,
  };
}
