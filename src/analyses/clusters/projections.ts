import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { inSentence } from "../../trace/format";
import { type Cloud, centresLayer, type Dimension, dimensionOf, dotLayers, hintOf } from "./cloud";
import { sourceOf } from "./shades";

/** Each pair of the first three features, and then any other against the first. */
export function projections(cloud: Cloud, viewport: Viewport): Figure[] {
  const [first, second, third, ...others] = cloud.dimensions;
  const pairs = third
    ? [[second, third], [first, third], [first, second], ...others.map((other) => [first, other])]
    : [second ? [first, second] : [clusterNumbers(cloud), first]];
  return pairs.map(([across, up]) => projection(cloud, across, up, viewport));
}

/** Stands in for a second feature. */
function clusterNumbers({ shown: { jobs, result } }: Cloud): Dimension {
  const { clusterOf, descriptions } = result.model;
  return jobs.memo(clusterOf, "as a dimension", () => {
    const values = Float64Array.from(clusterOf, (cluster) => cluster + 1);
    const centres = Float64Array.from(descriptions, (_, cluster) => cluster + 1);
    const names = { key: "cluster", label: "Cluster", noun: "cluster" };
    const dimension = dimensionOf({ ...names, unit: "identifier", values }, centres, 1);
    return { ...dimension, axis: { ...dimension.axis, unit: "count" } };
  });
}

function projection(cloud: Cloud, across: Dimension, up: Dimension, viewport: Viewport): Figure {
  const { shown } = cloud;
  const id = `${shown.result.model.items.prefix}${up.feature.key}-by-${across.feature.key}`;
  const [x, y] = [across.axis, up.axis];
  const exact = { xs: across.feature.values, ys: up.feature.values };
  return {
    id,
    source: sourceOf(shown),
    title: `${y.label} by ${inSentence(x.label)}`,
    hint: hintOf(cloud, [across, up]),
    tip: "Click to select",
    clock: shown.jobs.clock,
    x,
    y,
    titledAxes: true,
    layers: [
      ...dotLayers(cloud, { id, x, y, xs: across.places, ys: up.places, exact }, viewport),
      centresLayer(cloud, across.centres, up.centres),
    ],
  };
}
