import type { Figure, Layer, Size } from "../../figures/figure";
import type { Style } from "../../figures/style";
import { shortened } from "../../trace/format";
import type { DrawStyle, Shape } from "../drawing";
import type { Plot } from "../layout";
import {
  band,
  dots,
  filled,
  flags,
  line,
  needsMarkers,
  outlinedMarkers,
  rings,
  scaleOf,
  whiskers,
} from "../shapes";
import { rampOf } from "./ramp";
import { LEADING, paragraph, wrap } from "./text";

/** In text sizes. */
const [KEY_GAP, ENTRY_GAP] = [0.35, 1];
const MAX_WIDTH_SHARE = 0.35;

type LegendSource = Pick<Figure, "layers" | "clock">;

/** Puts a legend at one side of an area, and gives what is left of the area. */
export function placeLegend(
  keyed: LegendSource,
  place: Style["legend"],
  area: Plot,
  look: DrawStyle,
) {
  if (keyed.layers.length === 0 || place === "none") return { shapes: [], rest: area };
  const gap = look.type.size / 3;
  const inAColumn = place === "right";
  const { width, height, draw } = measure(
    keyed,
    area.width * (inAColumn ? MAX_WIDTH_SHARE : 1),
    inAColumn,
    look,
  );
  if (inAColumn) {
    const shapes = draw(
      area.left + area.width - width,
      area.top + Math.max(0, (area.height - height) / 2),
    );
    return { shapes, rest: { ...area, width: area.width - width - 2 * gap } };
  }
  const shapes = draw(
    area.left + (area.width - width) / 2,
    place === "top" ? area.top : area.top + area.height - height,
  );
  const top = area.top + (place === "top" ? height + gap : 0);
  return { shapes, rest: { ...area, top, height: area.height - height - gap } };
}

function measure(
  { layers, clock }: LegendSource,
  room: number,
  inAColumn: boolean,
  look: DrawStyle,
) {
  const size: Size = { width: 0, height: 0 };
  let [x, y] = [0, 0];
  const entries = layers.map((layer) => {
    const { width, height, draw } =
      layer.kind === "heat" ? rampOf(layer, clock, room, look) : entryOf(layer, room, look);
    if (x > 0 && (inAColumn || x + width > room)) [x, y] = [0, size.height];
    const entry = { draw, x, y };
    size.width = Math.max(size.width, x + width);
    size.height = Math.max(size.height, y + height);
    x += width + ENTRY_GAP * look.type.size;
    return entry;
  });
  const draw = (left: number, top: number) =>
    entries.flatMap((entry) => entry.draw(left + entry.x, top + entry.y));
  return { ...size, draw };
}

function entryOf(layer: Layer, room: number, look: DrawStyle) {
  const { type, theme } = look;
  const keyWidth = (layer.kind === "line" ? 2.4 : 1) * type.size;
  const textAt = keyWidth + KEY_GAP * type.size;
  const lines = wrap(shortened(layer.name), room - textAt, type);
  return {
    width: textAt + Math.max(0, ...lines.map((text) => type.width(text))),
    height: Math.max(1, lines.length) * LEADING * type.size,
    draw: (left: number, top: number) => [
      ...keyOf(layer, left, top + (LEADING * type.size) / 2, keyWidth, look),
      ...paragraph(lines, { x: left + textAt, y: top, align: "left", fill: theme.ink }, type),
    ],
  };
}

function keyOf(
  layer: Layer,
  left: number,
  middle: number,
  width: number,
  look: DrawStyle,
): Shape[] {
  const [centre, half] = [left + width / 2, 0.35 * look.type.size];
  if (layer.kind === "line") {
    const [stroke] = line(
      [
        [left, middle],
        [left + width, middle],
      ],
      layer,
      look,
    );
    return [
      stroke,
      ...(look.patterned
        ? [dots([[centre, middle]], 2.4 * scaleOf(look), layer.colour, look)]
        : []),
    ];
  }
  if (layer.kind === "band")
    return [
      band(
        [left, left + width].map((x) => [x, middle - half, middle + half]),
        layer,
        look,
      ),
    ];
  if (layer.kind === "whiskers")
    return [whiskers([[left, left + width, middle]], layer.colour, look)];
  if (layer.kind === "markers")
    return flags([centre], [middle, middle + 1.5 * half], Infinity, layer.colour, look);
  if (layer.kind === "points" && layer.ringed)
    return [rings([[centre, middle]], half, layer.colour, look)];
  if (layer.kind === "points") return [dots([[centre, middle]], 0.75 * half, layer.colour, look)];
  const markers = needsMarkers(layer, look)
    ? outlinedMarkers([[centre, middle]], layer.colour, look)
    : [];
  if (markers.length > 0 && layer.kind === "grid" && layer.holds === "counts") return markers;
  // A dense layer has no hatching, only its shade.
  const plain = layer.kind === "grid" ? { ...look, patterned: false } : look;
  return filled(
    [
      [
        [left, left + width],
        [middle - half, middle + half],
      ],
    ],
    layer.colour,
    plain,
  ).concat(markers);
}
