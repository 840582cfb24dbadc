import type { Axis, Camera, Figure, Layer, Size } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { placeOn } from "../../figures/scale";
import { cached } from "../../math/cache";
import { gather } from "../../math/order";
import type { RowSet } from "../../query/row-set";
import { axisLabelsLayer, frameOf } from "./axis-labels";
import { boxLayers, cubeAxisOf, projectionOf } from "./cube";
import { centresLayer, dotLayers, hintOf, type Scatter } from "./scatter";
import { sourceOf } from "./subsets";

/**
 * The first feature increases towards the viewer, so its many small values lie along a far wall.
 */
const DEFAULT_CAMERA: Camera = [-35, 20];
const DEFAULT_SIZE: Size = { width: 440, height: 400 };
/** The approximate share of a printed figure's height that is left by its title and legend. */
const PRINTED_SHARE = 0.75;

/**
 * The first three features, projected through the viewport's camera onto an ordinary 2-D figure.
 */
export function scatter3dFigure(scatter: Scatter, viewport: Viewport): Figure {
  const { view, subsets } = scatter;
  const { jobs, result } = view;
  const dimensions = scatter.dimensions.slice(0, 3);
  const { camera = DEFAULT_CAMERA } = viewport;
  const projection = projectionOf(camera);
  const id = `${result.model.items.prefix}space`;
  const [items, centres] = (["places", "centres"] as const).map((part) =>
    dimensions.map(({ axis, [part]: values }) => cubeCoordinates(values, axis)),
  );
  const { width, height } = viewport.sizes[id] ?? DEFAULT_SIZE;
  const frame = frameOf(projection, {
    width,
    height: height * (viewport.only ? PRINTED_SHARE : 1),
  });
  const [x, y] = [frame.x.axis, frame.y.axis];
  const projectedItems = (viewport.camera ? projectAll : projectedByDefault)(items, camera);
  const projectedCentres = projectAll(centres, camera);

  // k-means clusters are convex, so drawing whole clusters back to front hides the right dots.
  const nearness = subsets.map(({ cluster }) =>
    cluster === undefined ? -1 : projection.nearness(centres.map((places) => places[cluster])),
  );
  const backToFront = [...subsets.keys()].sort((a, b) => nearness[a] - nearness[b]);
  const dots = dotLayers(scatter, { id, x, y, ...projectedItems }, viewport);
  const cubeAxes = dimensions.map(({ axis }) => cubeAxisOf(axis, jobs.clock));
  return {
    id,
    source: sourceOf(view),
    title: "Clusters in 3-D",
    hint: hintOf(scatter, dimensions),
    tip: "Drag to rotate, click to select",
    clock: jobs.clock,
    x,
    y,
    camera,
    layers: [
      ...boxLayers(cubeAxes, projection),
      ...backToFront.map((subset) => withFeatures(dots[subset], scatter, subsets[subset].rowSet)),
      ...dots.slice(subsets.length),
      centresLayer(scatter, projectedCentres.xs, projectedCentres.ys),
      axisLabelsLayer(cubeAxes, projection, frame),
    ],
  };
}

/** Projected coordinates mean little in exported data, so the feature values are added. */
function withFeatures(layer: Layer, { dimensions }: Scatter, rows?: RowSet): Layer {
  if (!layer.items) return layer;
  const more = dimensions.map(({ feature: { label, unit, values } }) => ({
    label,
    unit,
    values: rows ? gather(values, rows.first(Infinity)) : values,
  }));
  return { ...layer, items: { ...layer.items, more } };
}

const cubeCoordinates = cached((values: Float64Array, axis: Axis): Float64Array => {
  const place = placeOn(axis);
  // The mean of zeros and a few larger values may lie before a log axis begins.
  return values.map((value) => Math.max(place(value), 0) - 0.5);
});

function projectAll([us, vs, ws]: Float64Array[], camera: Camera) {
  const { across, up } = projectionOf(camera);
  const [xs, ys] = [new Float64Array(us.length), new Float64Array(us.length)];
  for (let i = 0; i < us.length; i++) {
    xs[i] = across(us[i], vs[i]);
    ys[i] = up(us[i], vs[i], ws[i]);
  }
  return { xs, ys };
}

/** Other angles are too many to keep. */
const projectedByDefault = cached(projectAll);
