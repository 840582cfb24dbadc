import type { Bar, Colour, Figure, Grid, Layer, LayerOf } from "../figures/figure";
import { barOf, basesOf, shareOfBand, spreadParts } from "./bars-and-boxes";
import type { DrawStyle, Shape } from "./drawing";
import {
  inset,
  polyline,
  projection,
  type Rectangle,
  rectangle,
  round,
  type Span,
} from "./geometry";
import { heatCells } from "./heat";
import { labels } from "./labels";
import { type Plot, SCREEN_TEXT } from "./layout";
import { dashOf, hatching, hatchOf, isHollow, marker } from "./patterns";
import { rasterOf } from "./raster";
import { paint } from "./theme";

const MAX_POINTS_WITH_DOTS = 70;
const MARKERS_ON_A_LINE = 9;
const MARKERS_IN_A_CLOUD = 24;
const PRINTED_DOT_RADIUS = 0.75;

/** Marks are sized for the screen's font size, and scale with any other. */
export const scaleOf = ({ type }: DrawStyle) => type.size / SCREEN_TEXT.size;

/** A layer's marks share one path: a thousand elements would be too slow while brushing. */
export function shapesOf(layer: Layer, figure: Figure, plot: Plot, look: DrawStyle): Shape[] {
  return drawLayer(layer, figure, plot, look).filter(
    (shape) => shape.kind !== "path" || shape.d !== "",
  );
}

function drawLayer(layer: Layer, figure: Figure, plot: Plot, look: DrawStyle): Shape[] {
  const colour = paint(layer.colour, look.theme);
  const scale = scaleOf(look);
  const to = projection(figure, plot);
  switch (layer.kind) {
    case "bars": {
      const bases = basesOf(layer, figure);
      const [from, to] = shareOfBand(layer, figure);
      const placed = (bar: Bar) =>
        layer.beside ? { ...bar, from: bar.from + from, to: bar.from + to } : bar;
      return filled(
        layer.marks.flatMap((bar, i) =>
          bar.value > 0 ? [barOf(placed(bar), bases?.[i], layer.along, figure, plot, scale)] : [],
        ),
        layer.colour,
        look,
      );
    }
    case "boxes": {
      const across = (value: number) =>
        Math.min(Math.max(to.x(value), plot.left), plot.left + plot.width);
      const boxes = layer.marks.map(
        ({ left, right, bottom, top }): Rectangle => [
          inset(across(left), across(right), scale / 2),
          inset(to.y(top), to.y(bottom), scale / 2),
        ],
      );
      return filled(boxes, layer.colour, look);
    }
    case "markers":
      return flags(
        layer.marks.map(({ x }) => to.x(x)),
        [plot.top, plot.top + plot.height],
        plot.width,
        layer.colour,
        look,
      );
    case "line":
      return line(
        layer.marks.map(({ x, y }) => [to.x(x), to.y(y)]),
        layer,
        look,
      );
    case "band":
      return [
        band(
          layer.marks.map(({ x, low, high }) => [to.x(x), to.y(low), to.y(high)]),
          layer,
          look,
        ),
      ];
    case "points": {
      const placed = layer.marks.map((mark) => ({ ...mark, x: to.x(mark.x), y: to.y(mark.y) }));
      const radius = layer.radius * scale;
      if (radius === 0)
        return placed.flatMap(
          ({ x, y, text = "" }): Shape => ({
            kind: "text",
            text,
            x,
            y,
            align: "center",
            fill: colour,
          }),
        );
      if (layer.ringed)
        return [
          rings(
            placed.map(({ x, y }) => [x, y]),
            radius,
            layer.colour,
            look,
          ),
        ];
      return [
        dots(
          placed.map(({ x, y }) => [x, y]),
          radius,
          layer.colour,
          look,
        ),
        ...labels(placed, radius + 2 * scale, plot, look),
      ];
    }
    case "heat":
      return heatCells(layer, to, scale / 2, look);
    case "spreads": {
      const { boxes, whiskers: d } = spreadParts(layer, figure, to);
      return [
        ...filled(boxes, layer.colour, look),
        { kind: "path", d, stroke: look.theme.ink, lineWidth: round(scale) },
      ];
    }
    case "whiskers": {
      const places = layer.marks.map(({ low, high, row }) => [
        to.x(Math.max(low, figure.x.from)),
        to.x(high),
        to.y(row + 0.5),
      ]);
      return [whiskers(places, layer.colour, look)];
    }
    case "grid": {
      const dotRadius = look.printed
        ? (PRINTED_DOT_RADIUS * scale * layer.columns) / plot.width
        : 0;
      if (!needsMarkers(layer, look))
        return [{ kind: "image", raster: rasterOf(layer, colour, dotRadius), box: plot }];
      const cloud: Shape = {
        kind: "image",
        raster: rasterOf(layer, layer.holds === "shares" ? colour : look.theme.all, dotRadius),
        box: plot,
      };
      return [cloud, ...outlinedMarkers(spotsIn(layer, plot, 9 * scale), layer.colour, look)];
    }
  }
}

/** Shades of grey cannot tell many clouds of dots apart, so each gets some markers on top. */
export function needsMarkers(layer: Layer, { patterned }: DrawStyle): boolean {
  return Boolean(patterned) && layer.kind === "grid" && typeof layer.colour === "number";
}

/** Spots spread evenly through a grid's counts, no two closer than `gap`. */
function spotsIn({ columns, rows, values }: Grid, plot: Plot, gap: number): number[][] {
  const step = values.reduce((sum, count) => sum + count, 0) / MARKERS_IN_A_CLOUD;
  const spots: number[][] = [];
  for (let cell = 0, due = step / 2; cell < values.length; cell++) {
    due -= values[cell];
    if (values[cell] === 0 || due > 0) continue;
    due += step;
    const x = plot.left + (((cell % columns) + 0.5) / columns) * plot.width;
    const y = plot.top + (1 - (Math.floor(cell / columns) + 0.5) / rows) * plot.height;
    if (spots.every((spot) => Math.hypot(spot[0] - x, spot[1] - y) >= gap)) spots.push([x, y]);
  }
  return spots;
}

export function outlinedMarkers(spots: number[][], colour: Colour, look: DrawStyle): Shape[] {
  const { theme } = look;
  const d = spots.map(([x, y]) => marker(x, y, 2.2 * scaleOf(look), colour)).join("");
  return [
    { kind: "path", d, fill: isHollow(colour) ? theme.background : theme.unbrushed },
    { kind: "path", d, stroke: theme.ink, lineWidth: 0.35 },
  ];
}

export function filled(rectangles: Rectangle[], colour: Colour, look: DrawStyle): Shape[] {
  const { theme, patterned } = look;
  const d = rectangles.map((spans) => rectangle(...spans)).join("");
  const hatch = patterned && hatchOf(colour);
  if (!hatch) return [{ kind: "path", d, fill: paint(colour, theme) }];
  const lines = rectangles.map((spans) => hatching(...spans, hatch, 3.5 * scaleOf(look))).join("");
  return [
    { kind: "path", d, fill: theme.background },
    { kind: "path", d: d + lines, stroke: theme.ink, lineWidth: 0.3 },
  ];
}

export function dots(points: number[][], radius: number, colour: Colour, look: DrawStyle): Shape {
  const d = points
    .map(([x, y]) => marker(x, y, radius, look.patterned ? colour : undefined))
    .join("");
  return { kind: "path", d, fill: paint(colour, look.theme) };
}

export function rings(points: number[][], radius: number, colour: Colour, look: DrawStyle): Shape {
  const d = points.map(([x, y]) => marker(x, y, radius)).join("");
  return {
    kind: "path",
    d,
    stroke: paint(colour, look.theme),
    lineWidth: round(1.2 * scaleOf(look)),
  };
}

/** An unknown value leaves a gap. */
export function line(
  points: number[][],
  { colour, guide, plain, steps }: LayerOf<"line">,
  look: DrawStyle,
): Shape[] {
  const scale = scaleOf(look);
  const isKnown = (point?: number[]) => point !== undefined && !Number.isNaN(point[1]);
  const d = points
    .map((point, i) => {
      const last = points[i - 1];
      if (!isKnown(point)) return "";
      if (!isKnown(last)) return polyline([point]);
      const corner = steps === "post" ? [point[0], last[1]] : [last[0], point[1]];
      return polyline(steps && last[1] !== point[1] ? [corner, point] : [point]).replace("M", "L");
    })
    .join("");
  const stroke = paint(colour, look.theme);
  if (guide) return [{ kind: "path", d, stroke, lineWidth: round(scale), opacity: 0.6 }];
  const dash = look.patterned ? dashOf(colour, 1.4 * scale) : undefined;
  const stride = look.patterned ? Math.ceil(points.length / MARKERS_ON_A_LINE) : 1;
  const hasDots = look.patterned || (!plain && points.length <= MAX_POINTS_WITH_DOTS);
  // A point between two gaps has no line to show it.
  const isMarked = (i: number) =>
    (hasDots && i % stride === stride >> 1) || !(isKnown(points[i - 1]) || isKnown(points[i + 1]));
  const marked = points.filter((point, i) => isKnown(point) && isMarked(i));
  return [
    { kind: "path", d, stroke, dash, lineWidth: round(1.4 * scale) },
    dots(marked, (look.patterned ? 2.4 : 1.75) * scale, colour, look),
  ];
}

export const opacityOf = ({ inner }: LayerOf<"band">) => (inner ? 0.32 : 0.18);

/** Each place is an x and two ys. */
export function band(places: number[][], layer: LayerOf<"band">, look: DrawStyle): Shape {
  const stretches: number[][][] = [[]];
  for (const place of places) {
    if (place.some(Number.isNaN)) stretches.push([]);
    else stretches[stretches.length - 1].push(place);
  }
  const outline = (stretch: number[][]) =>
    polyline([
      ...stretch.map(([x, low]) => [x, low]),
      ...stretch.map(([x, , high]) => [x, high]).reverse(),
    ]);
  const d = stretches.map((stretch) => (stretch.length > 1 ? `${outline(stretch)}Z` : "")).join("");
  return { kind: "path", d, fill: paint(layer.colour, look.theme), opacity: opacityOf(layer) };
}

export function flags(
  places: number[],
  [top, bottom]: Span,
  room: number,
  colour: Colour,
  look: DrawStyle,
): Shape[] {
  const scale = scaleOf(look);
  const stroke = paint(colour, look.theme);
  const lines = places
    .map((x) =>
      polyline([
        [x, top],
        [x, bottom],
      ]),
    )
    .join("");
  const heads = places.map(
    (x) =>
      `${polyline([
        [x, top],
        [x - 3 * scale, top - 6 * scale],
        [x + 3 * scale, top - 6 * scale],
      ])}Z`,
  );
  // The more lines there are the fainter they get, or they would hide the data.
  const opacity = round(Math.min(0.8, room / scale / 30 / places.length));
  const dash = look.patterned ? dashOf(colour, scale) : undefined;
  return [
    { kind: "path", d: lines, stroke, lineWidth: round(scale), dash, opacity },
    { kind: "path", d: heads.join(""), fill: stroke },
  ];
}

/** Each place is two xs and a y. */
export function whiskers(places: number[][], colour: Colour, look: DrawStyle): Shape {
  const scale = scaleOf(look);
  const strokes = places.flatMap(([left, right, y]) => {
    const cap = (x: number) => [-2.5, 2.5].map((reach) => [x, y + reach * scale]);
    return [[left, right].map((x) => [x, y]), cap(left), cap(right)].map(polyline);
  });
  const stroke = paint(colour, look.theme);
  return { kind: "path", d: strokes.join(""), stroke, lineWidth: round(scale) };
}
