import type { Figure, Layer, Size } from "../figures/figure";
import { isTextOnly } from "../figures/figure-data";
import { type Tick, ticksOf } from "./ticks";

/** A font size, and a way to measure text in it. */
export interface TextMetrics {
  size: number;
  width(text: string): number;
}

export interface Plot extends Size {
  left: number;
  top: number;
}

export interface Layout {
  size: Size;
  plot: Plot;
  xTicks: Tick[];
  yTicks: Tick[];
}

/** Its widths are an estimate, on the wide side. */
export const SCREEN_TEXT: TextMetrics = {
  size: 11,
  width(text) {
    const narrow = text.replace(/[^ .,:ilt1]/g, "").length;
    const wide = text.replace(/[^%mMW]/g, "").length;
    return this.size * (0.63 * (text.length - narrow - wide) + 0.38 * narrow + wide);
  },
};
export const LINE_HEIGHT = 18;
export const LABEL_GAP = 6;
const [TOP, RIGHT] = [7, 6];
/** So that figures stacked on one time axis line up. */
const ZOOMABLE_LEFT = 52;

const isDecoration = (layer: Layer) => (layer.kind === "line" && layer.guide) || isTextOnly(layer);

/** The layers that a legend names: none where the axes explain them all. */
export function legendOf({ layers, y, camera }: Figure): Layer[] {
  const hasOwnRow = (layer: Layer) =>
    "marks" in layer && layer.marks.length === 1 && y.bands?.includes(layer.name);
  const named = layers.filter((layer) => !isDecoration(layer));
  if (named.every((layer) => hasOwnRow(layer) || layer.kind === "whiskers")) return [];
  // A 3-D scatter's layers are in depth order, which changes as it rotates.
  if (camera) named.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const [first] = named;
  const needsName = first?.kind === "heat" || (first?.kind === "line" && first.name !== y.label);
  return named.length > 1 || needsName ? named : [];
}

/** The axis with grid lines: the value axis of bars, and the rows of a dot plot. */
export function ruledAxis({ layers, y }: Figure): "x" | "y" | undefined {
  if (!y.bands || layers.some((layer) => layer.kind === "points" && !layer.after)) return "y";
  return layers.some(({ kind }) => kind === "heat") ? undefined : "x";
}

export function yTicksOf({ y, clock }: Figure, height: number, type: TextMetrics): Tick[] {
  if (y.hidden) return [];
  const spacing = y.bands ? 1 : y.scale === "log" ? 1.2 : 1.9;
  return ticksOf(y, clock, { length: height, labelLength: () => type.size * spacing });
}

export function xTicksOf({ x, clock }: Figure, width: number, type: TextMetrics): Tick[] {
  if (x.hidden) return [];
  return ticksOf(x, clock, {
    length: width,
    labelLength: (label) => type.width(label) + 0.65 * type.size,
  });
}

/** How far the last label would reach past the end of an axis of this length. */
export function overhangOf(ticks: Tick[], length: number, type: TextMetrics): number {
  const last = ticks.at(-1);
  return last ? Math.max(0, type.width(last.label) / 2 - (1 - last.place) * length) : 0;
}

/** The ticks whose labels lie wholly between two edges. */
export function ticksWithin(
  ticks: Tick[],
  plot: Plot,
  [left, right]: [number, number],
  type: TextMetrics,
): Tick[] {
  return ticks.filter(({ place, label }) => {
    const [middle, half] = [plot.left + place * plot.width, type.width(label) / 2];
    return middle - half >= left && middle + half <= right;
  });
}

/** The layout on screen, where the title and the legend are HTML outside the chart. */
export function layOut(figure: Figure, size: Size): Layout {
  const type = SCREEN_TEXT;
  const titleRoom = figure.titledAxes ? LINE_HEIGHT : 0;
  const tickRoom = figure.x.hidden ? 0 : LINE_HEIGHT + 3;
  const height = Math.max(1, size.height - TOP - tickRoom - titleRoom);
  const yTicks = figure.sharesY ? [] : yTicksOf(figure, height, type);
  const labelRoom = Math.max(0, ...yTicks.map(({ label }) => type.width(label))) + LABEL_GAP + 2;
  const left = Math.ceil(Math.max(labelRoom, figure.zoomBounds ? ZOOMABLE_LEFT : 0) + titleRoom);
  const room = Math.max(1, size.width - left - RIGHT);
  const overhang = figure.zoomBounds ? 0 : overhangOf(xTicksOf(figure, room, type), room, type);
  const plot = {
    left,
    top: TOP,
    width: Math.max(1, room - Math.ceil(Math.max(0, overhang + 2 - RIGHT))),
    height,
  };
  return {
    size,
    plot,
    yTicks,
    xTicks: ticksWithin(xTicksOf(figure, plot.width, type), plot, [0, size.width], type),
  };
}
