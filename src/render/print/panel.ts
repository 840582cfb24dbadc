import type { Figure } from "../../figures/figure";
import type { Drawing, DrawStyle, Shape } from "../drawing";
import { polyline, round } from "../geometry";
import { overhangOf, type Plot, ruledAxis, ticksWithin, xTicksOf, yTicksOf } from "../layout";
import { legibleLayers } from "../legible";
import { shapesOf } from "../shapes";
import type { Tick } from "../ticks";
import { LEADING, paragraph, printable, wrap } from "./text";

/** In text sizes. */
const [TICK, GAP] = [0.3, 0.3];

/** A figure in the space left by its title and legend. `shows` omits labels that a neighbour has. */
export interface Panel {
  figure: Figure;
  cell: Plot;
  shows: Record<"xTicks" | "xTitle" | "yTicks" | "yTitle", boolean>;
}

export type Margins = Record<"left" | "right" | "top" | "bottom", number>;

/** The room that a panel's text needs around a plot of about this size. */
export function marginsOf({ figure, shows }: Panel, plot: Plot, { type }: DrawStyle): Margins {
  const lines = (text: string, room: number) => wrap(text, room, type).length * LEADING * type.size;
  const labels = shows.yTicks
    ? yTicksOf(figure, plot.height, type).map(({ label }) => type.width(printable(label)))
    : [];
  const ticks = (TICK + GAP) * type.size;
  return {
    top: (0.65 + (figure.stamp ? LEADING : 0)) * type.size,
    left:
      ticks +
      Math.max(0, ...labels) +
      (shows.yTitle ? lines(figure.y.label, plot.height) + GAP * type.size : 0),
    right:
      (shows.xTicks ? overhangOf(xTicksOf(figure, plot.width, type), plot.width, type) : 0) +
      GAP * type.size,
    bottom:
      ticks +
      (shows.xTicks ? LEADING * type.size : 0) +
      (shows.xTitle ? lines(figure.x.label, plot.width) : 0),
  };
}

/** Marks are clipped only where the user has set the range: otherwise dots on an edge stay whole. */
export function drawPanel(
  panel: Panel,
  plot: Plot,
  clipped: boolean,
  look: DrawStyle,
): Drawing["groups"] {
  const { figure, cell } = panel;
  const across = xTicksOf(figure, plot.width, look.type);
  const xTicks = ticksWithin(across, plot, [cell.left, cell.left + cell.width], look.type);
  const yTicks = yTicksOf(figure, plot.height, look.type);
  const marks = legibleLayers(figure, plot, look.type).flatMap((layer) =>
    shapesOf(layer, figure, plot, look),
  );
  const { rules, frame } = linesOf(figure, plot, xTicks, yTicks, look);
  return [
    { shapes: [rules] },
    {
      shapes: figure.camera
        ? marks
        : marks.toSorted((a, b) => +(b.kind === "image") - +(a.kind === "image")),
      clip: clipped ? plot : undefined,
    },
    { shapes: [frame, ...textsOf(panel, plot, xTicks, yTicks, look)] },
  ];
}

function linesOf(
  figure: Figure,
  { left, top, width, height }: Plot,
  xTicks: Tick[],
  yTicks: Tick[],
  { type, theme }: DrawStyle,
) {
  const [right, bottom, tick] = [left + width, top + height, TICK * type.size];
  const upright = (from: number, to: number) =>
    xTicks.map(({ place }) =>
      polyline([
        [left + place * width, from],
        [left + place * width, to],
      ]),
    );
  const level = (from: number, to: number) =>
    yTicks.map(({ place }) =>
      polyline([
        [from, bottom - place * height],
        [to, bottom - place * height],
      ]),
    );
  const along = ruledAxis(figure);
  const ruled = along ? { x: upright(top, bottom), y: level(left, right) }[along] : [];
  const axes = [
    polyline([
      ...(figure.y.hidden ? [] : [[left, top]]),
      [left, bottom],
      ...(figure.x.hidden ? [] : [[right, bottom]]),
    ]),
    ...upright(bottom, bottom + tick),
    ...level(left - tick, left),
  ];
  const lineWidth = round(type.size / 16);
  return {
    rules: { kind: "path", d: ruled.join(""), stroke: theme.rule, lineWidth } satisfies Shape,
    frame: { kind: "path", d: axes.join(""), stroke: theme.ink, lineWidth } satisfies Shape,
  };
}

function textsOf(
  { figure, cell, shows }: Panel,
  plot: Plot,
  xTicks: Tick[],
  yTicks: Tick[],
  { type, theme }: DrawStyle,
): Shape[] {
  const fill = theme.ink;
  const [bottom, line, away] = [
    plot.top + plot.height,
    LEADING * type.size,
    (TICK + GAP) * type.size,
  ];
  const centred = (lines: string[], x: number, y: number, rotated = false) =>
    paragraph(lines, { x, y, align: "center", fill, rotated }, type);
  const xLabelsAt = bottom + TICK * type.size + (GAP * type.size) / 2;
  const corner = { x: plot.left + plot.width, y: plot.top - line - GAP * type.size };
  return [
    ...paragraph(figure.stamp ? [figure.stamp] : [], { ...corner, align: "right", fill }, type),
    ...(shows.xTicks ? xTicks : []).flatMap(({ place, label }) =>
      centred([printable(label)], plot.left + place * plot.width, xLabelsAt),
    ),
    ...(shows.yTicks ? yTicks : []).flatMap(({ place, label }) =>
      paragraph(
        [printable(label)],
        { x: plot.left - away, y: bottom - place * plot.height - line / 2, align: "right", fill },
        type,
      ),
    ),
    ...(shows.xTitle
      ? centred(
          wrap(figure.x.label, plot.width, type),
          plot.left + plot.width / 2,
          bottom + away + (shows.xTicks ? line : 0),
        )
      : []),
    ...(shows.yTitle
      ? centred(
          wrap(figure.y.label, plot.height, type),
          cell.left,
          plot.top + plot.height / 2,
          true,
        )
      : []),
  ];
}

/** Puts a title at the top of a cell, over the middle of the plot as far as the cell allows. */
export function placeTitle(title: string, cell: Plot, plot: Plot, { type, theme }: DrawStyle) {
  const lines = wrap(title, cell.width, type);
  const half = Math.max(0, ...lines.map((text) => type.width(text))) / 2;
  const x = Math.max(
    cell.left + half,
    Math.min(plot.left + plot.width / 2, cell.left + cell.width - half),
  );
  const height = lines.length * LEADING * type.size;
  return {
    shapes: paragraph(lines, { x, y: cell.top, align: "center", fill: theme.ink }, type),
    rest: { ...cell, top: cell.top + height, height: cell.height - height },
  };
}
