import type { Axis, Camera, Figure, Layer, Size } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { placeOn } from "../../figures/scale";
import { type Mask, rowsInMask } from "../../math/mask";
import { gather } from "../../math/order";
import { boxLayers, type Lens, lensOf, rulerOf } from "./box";
import { type Cloud, centresLayer, dotLayers, hintOf } from "./cloud";
import { frameOf, letteringLayer } from "./lettering";
import { sourceOf } from "./subsets";

/**
 * The first feature increases towards the viewer, so its many small values lie along a far wall.
 */
const FIRST_CAMERA: Camera = [-35, 20];
const UNMEASURED: Size = { width: 440, height: 400 };
/** The approximate share of a printed figure's height that is left by its title and legend. */
const PRINTED_SHARE = 0.75;

/**
 * The first three features, projected through the viewport's camera onto an ordinary 2-D figure.
 */
export function spaceFigure(cloud: Cloud, viewport: Viewport): Figure {
  const { shown, shades } = cloud;
  const { jobs, result } = shown;
  const dimensions = cloud.dimensions.slice(0, 3);
  const { camera = FIRST_CAMERA } = viewport;
  const lens = lensOf(camera);
  const id = `${result.model.items.prefix}space`;
  const [items, centres] = (["places", "centres"] as const).map((part) =>
    dimensions.map(({ axis, [part]: values }) =>
      jobs.memo(values, "in the cube", () => inTheCube(values, axis)),
    ),
  );
  const { width, height } = viewport.sizes[id] ?? UNMEASURED;
  const frame = frameOf(lens, { width, height: height * (viewport.only ? PRINTED_SHARE : 1) });
  const [x, y] = [frame.x.axis, frame.y.axis];
  const seenItems = jobs.memo(
    items[0],
    `seen ${!viewport.camera}`,
    () => seen(items, lens),
    `${camera}`,
  );
  const seenCentres = seen(centres, lens);

  // k-means clusters are convex, so drawing whole clusters back to front hides the right dots.
  const nearness = shades.map(({ cluster }) =>
    cluster === undefined ? -1 : lens.nearness(centres.map((places) => places[cluster])),
  );
  const inDepth = [...shades.keys()].sort((a, b) => nearness[a] - nearness[b]);
  const dots = dotLayers(cloud, { id, x, y, ...seenItems }, viewport);
  const rulers = dimensions.map(({ axis }) => rulerOf(axis, jobs.clock));
  return {
    id,
    source: sourceOf(shown),
    title: "Clusters in 3-D",
    hint: hintOf(cloud, dimensions),
    tip: "Drag to rotate, click to select",
    clock: jobs.clock,
    x,
    y,
    camera,
    layers: [
      ...boxLayers(rulers, lens),
      ...inDepth.map((shade) => withFeatures(dots[shade], cloud, shades[shade].chosen?.mask)),
      ...dots.slice(shades.length),
      centresLayer(cloud, seenCentres.xs, seenCentres.ys),
      letteringLayer(rulers, lens, frame),
    ],
  };
}

/** Projected coordinates mean little in exported data, so the feature values are added. */
function withFeatures(layer: Layer, { dimensions }: Cloud, mask?: Mask): Layer {
  if (!layer.items) return layer;
  const more = dimensions.map(({ feature: { label, unit, values } }) => ({
    label,
    unit,
    values: mask ? gather(values, rowsInMask(mask)) : values,
  }));
  return { ...layer, items: { ...layer.items, more } };
}

function inTheCube(values: Float64Array, axis: Axis): Float64Array {
  const place = placeOn(axis);
  // The mean of zeros and a few larger values may lie before a log axis begins.
  return values.map((value) => Math.max(place(value), 0) - 0.5);
}

function seen([us, vs, ws]: Float64Array[], { across, up }: Lens) {
  const [xs, ys] = [new Float64Array(us.length), new Float64Array(us.length)];
  for (let i = 0; i < us.length; i++) {
    xs[i] = across(us[i], vs[i]);
    ys[i] = up(us[i], vs[i], ws[i]);
  }
  return { xs, ys };
}
