import type { Figure, Layer, Size } from "../result/figure";
import { type Tick, ticksOf } from "./ticks";

export const FONT_SIZE = 11;
export const LINE_HEIGHT = 18;
export const LABEL_GAP = 6;
/** So that figures stacked on one time axis line up. */
const ZOOMABLE_LEFT = 52;

export interface Plot extends Size {
  left: number;
  top: number;
}

export interface Layout {
  size: Size;
  plot: Plot;
  xTicks: Tick[];
  yTicks: Tick[];
  axisTitles: boolean;
  /** Whether the figure carries its own title and legend, as it must away from the page. */
  standalone: boolean;
}

/** An estimate on the wide side. It is the same on every machine, and so then is the layout. */
export function textWidth(text: string): number {
  const narrow = text.replace(/[^ .,:ilt1]/g, "").length;
  return FONT_SIZE * (0.63 * (text.length - narrow) + 0.38 * narrow);
}

/** The layers that a legend names: none for a lone layer that the axes explain. */
export function legendOf({ layers }: Figure): Layer[] {
  const named = layers.filter((layer) => !(layer.kind === "line" && layer.guide));
  return named.length > 1 || named[0]?.kind === "line" || named[0]?.kind === "heat" ? named : [];
}

export function layOut(figure: Figure, size: Size, standalone: boolean): Layout {
  const axisTitles = standalone || Boolean(figure.titledAxes);
  const titleRoom = axisTitles ? LINE_HEIGHT : 0;
  const top = standalone ? 2 * LINE_HEIGHT + legendLines(figure, size) * (LINE_HEIGHT + 4) : 7;
  const height = Math.max(
    1,
    size.height - top - LINE_HEIGHT - 3 - titleRoom - (standalone ? 6 : 0),
  );
  const spacing = figure.y.bands ? 1 : figure.y.scale === "log" ? 1.2 : 1.9;
  const yTicks =
    figure.sharesY && !standalone
      ? []
      : ticksOf(figure.y, figure.clock, {
          length: height,
          taken: () => FONT_SIZE * spacing,
        });
  const labelRoom = Math.max(0, ...yTicks.map(({ label }) => textWidth(label))) + LABEL_GAP + 2;
  const left = Math.ceil(
    Math.max(labelRoom, figure.zoomBounds ? ZOOMABLE_LEFT : 0) + titleRoom + (standalone ? 6 : 0),
  );

  const withRight = (right: number) => {
    const width = Math.max(1, size.width - left - right);
    const room = { length: width, taken: (label: string) => textWidth(label) + 7 };
    return { width, xTicks: ticksOf(figure.x, figure.clock, room) };
  };
  const usualRight = standalone ? 16 : 6;
  const last = withRight(usualRight).xTicks.at(-1);
  const overhang =
    last && !figure.zoomBounds
      ? textWidth(last.label) / 2 - (1 - last.place) * (size.width - left)
      : 0;
  const { width, xTicks } = withRight(Math.ceil(Math.max(usualRight, overhang + 2)));
  const onThePage = ({ place, label }: Tick) =>
    Math.abs(left + place * width - size.width / 2) + textWidth(label) / 2 <= size.width / 2;
  return {
    size,
    plot: { left, top, width, height },
    xTicks: xTicks.filter(onThePage),
    yTicks,
    axisTitles,
    standalone,
  };
}

function legendLines(figure: Figure, { width }: Size): number {
  let lines = 0;
  let used = Infinity;
  for (const { name } of legendOf(figure)) {
    const item = textWidth(name) + 30;
    if (used + item > width - 16) [lines, used] = [lines + 1, 0];
    used += item;
  }
  return lines;
}

interface Label {
  text: string;
  x: number;
  y: number;
}

/** Puts each label at the first free corner of its point, and drops it if there is none. */
export function placeLabels(points: Label[], gap: number, plot: Plot): Label[] {
  const placed: Label[] = [];
  const collide = (a: Label, b: Label) =>
    Math.abs(a.y - b.y) < FONT_SIZE &&
    a.x < b.x + textWidth(b.text) + 2 &&
    b.x < a.x + textWidth(a.text) + 2;
  for (const { text, x, y } of points) {
    const corners = [x + gap, x - gap - textWidth(text)].flatMap((left) =>
      [y - gap, y + gap].map((middle) => ({ text, x: left, y: middle })),
    );
    const inside = corners.filter((corner) => corner.x + textWidth(text) <= plot.left + plot.width);
    const free = inside.find((corner) => !placed.some((other) => collide(corner, other)));
    if (free) placed.push(free);
  }
  return placed;
}
