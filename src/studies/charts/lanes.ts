import { bandAxis } from "../../figures/charts/axes";
import { exportRequestFor, gridSize } from "../../figures/charts/scatter";
import type { Axis, Box, Colour, Figure, Items, Layer } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import type { Clock } from "../../math/calendar";
import { Coverage } from "../../math/coverage";
import { formatValue } from "../../trace/format";
import { type Caption, figureBase } from "./timelines";

const MOST_BOXES = 3000;
const MARGIN = 0.08;

/** An interval during which something occupies a lane, such as a host or a core. */
export interface LaneInterval {
  lane: number;
  from: number;
  to: number;
  /** An index into the figure's `kinds`. */
  kind: number;
  name: string;
}

export interface Lanes {
  x: Axis;
  /** Named lanes go down the axis, and numbered ones up it from 1. */
  y: { label: string; lanes: string[] | number };
  kinds: { name: string; colour: Colour }[];
  intervals: LaneInterval[];
  /** The share of each lane's height, from its top, that the boxes fill. */
  depth?: number;
}

/** A zoomable Gantt chart. With too many intervals to draw as boxes, it draws their density. */
export function lanesFigure(
  caption: Caption,
  clock: Clock,
  { x: whole, y: { label, lanes }, kinds, intervals, depth = 1 }: Lanes,
  viewport: Viewport,
): Figure {
  const [from, to] = viewport.zoom ?? [whole.from, whole.to];
  const x = from < whole.to ? { ...whole, from, to: Math.min(to, whole.to) } : whole;
  const isNumbered = typeof lanes === "number";
  const y: Axis = isNumbered
    ? { label, unit: "count", scale: "linear", from: 0.5, to: lanes + 0.5 }
    : bandAxis(label, lanes, "down");
  const edgesOf = ({ lane }: LaneInterval) =>
    isNumbered
      ? { bottom: lane + 1.5 - depth + MARGIN, top: lane + 1.5 - MARGIN }
      : { bottom: lane + depth - MARGIN, top: lane + MARGIN };
  const asked = exportRequestFor(viewport, caption.id);
  const dense = asked.dense ?? { ...gridSize(viewport, caption.id, 1), x, y };
  const visible = intervals.filter(
    (interval) => interval.to > dense.x.from && interval.from < dense.x.to,
  );
  const write = (time: number) => formatValue(time, x.unit, clock);
  const boxOf = (interval: LaneInterval): Box => ({
    left: interval.from,
    right: interval.to,
    ...edgesOf(interval),
    note: [
      interval.name,
      `From ${write(interval.from)}, for ${write(interval.to - interval.from)}`,
    ],
  });
  const layers = kinds.flatMap((look, kind): Layer[] => {
    const ofKind = visible.filter((interval) => interval.kind === kind);
    if (ofKind.length === 0) return [];
    const common = { ...look, items: asked.items ? itemsOf(ofKind.map(boxOf)) : undefined };
    if (visible.length <= MOST_BOXES)
      return [{ ...common, kind: "boxes", marks: ofKind.map(boxOf) }];
    const { columns, rows } = dense;
    const coverage = new Coverage(columns, rows);
    const across = (time: number) =>
      ((time - dense.x.from) / (dense.x.to - dense.x.from)) * columns;
    const up = (place: number) => ((place - y.from) / (y.to - y.from)) * rows;
    for (const interval of ofKind) {
      const { bottom, top } = edgesOf(interval);
      coverage.add(across(interval.from), across(interval.to), up(bottom), up(top), 1);
    }
    return [{ ...common, kind: "grid", holds: "shares", columns, rows, values: coverage.cells() }];
  });
  return {
    ...figureBase(caption, clock),
    tip: "Drag to zoom in",
    x,
    y,
    layers,
    zoomBounds: [whole.from, whole.to],
  };
}

function itemsOf(boxes: Box[]): Items {
  const of = (side: "left" | "right" | "bottom" | "top") =>
    Float64Array.from(boxes, (box) => box[side]);
  return { x: of("left"), xTo: of("right"), y: of("bottom"), yTo: of("top") };
}
