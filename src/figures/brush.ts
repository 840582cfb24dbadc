import { countAtMost } from "../math/order";
import type { ExpectedBrush } from "../query/selector";
import { readRanges, writeRange } from "../trace/expression/ranges";
import type { BrushAxis, Figure } from "./figure";

/** A brush in whole bins: from one stop to another, on each axis that it covers. */
export type Extent = Partial<Record<"x" | "y", [number, number]>>;

export function brushedAxes({ brush }: Figure): ["x" | "y", BrushAxis][] {
  return (["x", "y"] as const).flatMap((name) => (brush?.[name] ? [[name, brush[name]]] : []));
}

export function expectedBrushOf(figure: Figure): ExpectedBrush {
  const axes = brushedAxes(figure).map(([, { field, stops, values = stops }]) => ({
    field,
    edges: values.filter(Number.isFinite).sort((a, b) => a - b),
  }));
  return { axes, within: figure.brush?.within };
}

const binAt = ({ stops }: BrushAxis, value: number) =>
  Math.min(Math.max(countAtMost(stops, value) - 1, 0), stops.length - 2);

type Position = Record<"x" | "y", number>;

/** The bins touched by a drag between two points, given in axis values. */
export function drawnExtent(figure: Figure, from: Position, to: Position): Extent {
  const extent: Extent = {};
  for (const [name, axis] of brushedAxes(figure)) {
    const bins = [binAt(axis, from[name]), binAt(axis, to[name])];
    extent[name] = [Math.min(...bins), Math.max(...bins) + 1];
  }
  return extent;
}

/** An extent dragged along, as far as the axes allow. */
export function movedExtent(figure: Figure, start: Extent, from: Position, to: Position): Extent {
  const extent: Extent = {};
  for (const [name, axis] of brushedAxes(figure)) {
    const [first, last] = start[name] ?? [0, axis.stops.length - 1];
    const wanted = binAt(axis, to[name]) - binAt(axis, from[name]);
    const shift = Math.min(Math.max(wanted, -first), axis.stops.length - 1 - last);
    extent[name] = [first + shift, last + shift];
  }
  return extent;
}

/** A brush that reaches one end of an axis is open at that end. */
export function writeBrush(figure: Figure, extent: Extent): string {
  const ranges = brushedAxes(figure).flatMap(([name, { field, unit, stops, values = stops }]) => {
    const [first, last] = extent[name] ?? [0, stops.length - 1];
    const to = last === stops.length - 1 ? Infinity : values[last];
    const from = first === 0 && to < Infinity ? -Infinity : values[first];
    return writeRange({ field, unit, from, to }, figure.clock);
  });
  return [figure.brush?.within, ...ranges].filter(Boolean).join(" && ");
}

/** The reverse of `writeBrush`; undefined if the expression is no brush on this figure. */
export function readBrush(figure: Figure, expression: string | undefined): Extent | undefined {
  const within = figure.brush?.within ? `${figure.brush.within} && ` : "";
  if (!expression?.startsWith(within)) return undefined;
  const axes = brushedAxes(figure);
  const fields = axes.map(([, axis]) => axis);
  const ranges = readRanges(expression.slice(within.length), fields, figure.clock);
  const extent: Extent = {};
  for (const [place, [name, { stops, values = stops }]] of axes.entries()) {
    const range = ranges?.[place];
    if (!range) continue;
    const beyond = values.findIndex((value) => value >= range.to);
    extent[name] = [
      Math.max(countAtMost(values, range.from) - 1, 0),
      beyond < 0 ? values.length - 1 : beyond,
    ];
  }
  return extent.x || extent.y ? extent : undefined;
}
