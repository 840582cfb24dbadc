import type { Bar, Figure, Layer, LayerOf } from "../result/figure";
import { edgeOn, placeOn, ZERO_PLACE } from "../result/scale";
import { FONT_SIZE, type Plot, placeLabels } from "./layout";
import { paintGrid, type Rasteriser } from "./raster";
import { paint, type Theme } from "./theme";

export interface Canvas {
  theme: Theme;
  fontFamily: string;
  pixelRatio: number;
  rasterise: Rasteriser;
}

/** A graphic element, in the form that a custom series returns. */
export interface Shape {
  type: "path" | "rect" | "image" | "text";
  shape?: object;
  style: object;
}

const round = (pixels: number) => Math.round(pixels * 100) / 100;

/** From the figure's values to pixels. */
export function projection({ x, y }: Figure, plot: Plot, scaleOf = placeOn) {
  const [alongX, alongY] = [scaleOf(x), scaleOf(y)];
  return {
    x: (value: number) => round(plot.left + alongX(value) * plot.width),
    y: (value: number) => round(plot.top + (1 - alongY(value)) * plot.height),
  };
}

/** A layer's marks go into one path: a thousand elements would take longer than the brush allows. */
export function shapesOf(
  layer: Exclude<Layer, { kind: "line" }>,
  figure: Figure,
  plot: Plot,
  canvas: Canvas,
): Shape[] {
  const { theme } = canvas;
  const colour = paint(layer.colour, theme);
  const to = projection(figure, plot);
  const path = (parts: string[], style: object): Shape[] =>
    parts.length > 0 ? [{ type: "path", shape: { pathData: parts.join("") }, style }] : [];

  switch (layer.kind) {
    case "bars": {
      const bars = layer.marks.filter(({ value }) => value > 0);
      return path(
        bars.map((bar) => barPath(bar, layer.along, figure, plot)),
        { fill: colour },
      );
    }
    case "boxes": {
      const across = (value: number) =>
        Math.min(Math.max(to.x(value), plot.left), plot.left + plot.width);
      const boxes = layer.marks.map(({ left, right, bottom, top }) =>
        rectanglePath(inset(across(left), across(right), 0.5), inset(to.y(top), to.y(bottom), 0.5)),
      );
      return path(boxes, { fill: colour });
    }
    case "markers": {
      const places = layer.marks.map(({ x }) => to.x(x));
      const lines = places.map((x) =>
        rectanglePath([x - 0.5, x + 0.5], [plot.top, plot.top + plot.height]),
      );
      const flags = places.map((x) => `M${x} ${plot.top}l-3 -6h6Z`);
      // The more lines there are the fainter they get, or they would hide the data.
      const opacity = round(Math.min(0.8, plot.width / 30 / places.length));
      return [...path(lines, { fill: colour, opacity }), ...path(flags, { fill: colour })];
    }
    case "points": {
      const r = layer.radius;
      const dot = (x: number, y: number) =>
        `M${round(x - r)} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
      const dots = layer.marks.map(({ x, y }) => dot(to.x(x), to.y(y)));
      const named = layer.marks.flatMap(({ x, y, text }) =>
        text ? [{ text, x: to.x(x), y: to.y(y) }] : [],
      );
      const texts = placeLabels(named, r + 2, plot).map(({ text, x, y }) =>
        label(text, x, y, canvas),
      );
      return [...path(dots, { fill: colour, opacity: 0.9 }), ...texts];
    }
    case "heat":
      return heatCells(layer, to, colour, theme);
    case "grid": {
      const scale = Math.max(1, Math.round((canvas.pixelRatio * plot.width) / layer.columns));
      const image = canvas.rasterise(
        paintGrid(layer, colour, layer.holds === "counts" ? scale : 1),
      );
      return [
        {
          type: "image",
          style: { image, x: plot.left, y: plot.top, width: plot.width, height: plot.height },
        },
      ];
    }
  }
}

type Span = [number, number];

/** Leaves a gap to the neighbours, but never shrinks a mark out of sight. */
function inset(a: number, b: number, most: number): Span {
  const [low, high] = a < b ? [a, b] : [b, a];
  const gap = Math.min(most, (high - low) / 10);
  return [low + gap, Math.max(high - gap, low + gap + 0.5)];
}

function rectanglePath([left, right]: Span, [top, bottom]: Span): string {
  return `M${round(left)} ${round(top)}H${round(right)}V${round(bottom)}H${round(left)}Z`;
}

function barPath({ from, to, value }: Bar, along: "x" | "y", figure: Figure, plot: Plot): string {
  const edge = projection(figure, plot, edgeOn);
  const axis = figure[along];
  const zeroBar = (along === "x" ? plot.width : -plot.height) * 2 * ZERO_PLACE;
  const end = axis.zero && from === 0 ? edge[along](0) + zeroBar : edge[along](to);
  const span = inset(edge[along](from), end, axis.bands ? 3 : 0.6);
  // At least a pixel long, so that a single job can be seen.
  return along === "x"
    ? rectanglePath(span, [Math.min(edge.y(value), edge.y(0) - 1), edge.y(0)])
    : rectanglePath([edge.x(0), Math.max(edge.x(value), edge.x(0) + 1)], span);
}

function heatCells(
  { marks }: LayerOf<"heat">,
  to: ReturnType<typeof projection>,
  colour: string,
  theme: Theme,
): Shape[] {
  const greatest = Math.max(1, ...marks.map(({ value }) => value));
  return marks.map(({ column, row, value, faded }) => {
    const [x, right] = inset(to.x(column), to.x(column + 1), 0.5);
    const [y, bottom] = inset(to.y(row), to.y(row + 1), 0.5);
    const strength = value > 0 ? 0.1 + (0.9 * value) / greatest : 0.04;
    return {
      type: "rect",
      shape: { x, y, width: right - x, height: bottom - y },
      style: {
        fill: faded || value === 0 ? theme.quietText : colour,
        opacity: round(strength * (faded ? 0.5 : 1)),
      },
    };
  });
}

function label(text: string, x: number, y: number, { theme, fontFamily }: Canvas): Shape {
  const font = { fontFamily, fontSize: FONT_SIZE, fontWeight: "bold" };
  const halo = { stroke: theme.background, lineWidth: 3 };
  return {
    type: "text",
    style: { text, x, y, verticalAlign: "middle", fill: theme.ink, ...font, ...halo },
  };
}
