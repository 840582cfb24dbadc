import { extent, nice, range, sum } from "d3-array";
import { roundSteps } from "../math/bins";
import type { Axis, Figure, Layer } from "./figure";
import { valueAt } from "./scale";

const LOG_STEPS = roundSteps(-9, 18);

export function shownLayers({ layers }: Figure, hidden: string[] = []): Layer[] {
  return layers.filter(
    ({ name, group = name }) => !hidden.includes(name) && !hidden.includes(group),
  );
}

/** The figure without some series, on axes that fit the rest. */
export function withoutSeries(figure: Figure, hidden: string[] = []): Figure {
  const layers = shownLayers(figure, hidden);
  if (layers.length === figure.layers.length) return figure;
  const hint = hidden.some((name) => name === figure.hintOf) ? "" : figure.hint;
  const rest = withoutEmptiedRows(figure, { ...figure, hint, layers });
  return { ...rest, x: fittedAxis("x", figure, rest), y: fittedAxis("y", figure, rest) };
}

/** Shrinks each end of an axis that only hidden series reached. A time axis keeps its range. */
function fittedAxis(name: "x" | "y", whole: Figure, rest: Figure): Axis {
  const axis = rest[name];
  if (axis.bands || axis.hidden || axis.unit === "time") return axis;
  const isLog = axis.scale === "log";
  const [[wholeLeast, wholeMost], [least, most]] = [whole, rest].map(({ layers }) =>
    extent(
      layers.flatMap((layer) => valuesAlong(layer, name, { ...whole, layers })),
      (value) => (isLog && value <= 0 ? undefined : value),
    ),
  );
  if (least === undefined || most === undefined) return axis;
  const keepsZero = !isLog && axis.from <= 0;
  const [low, high] = isLog
    ? [
        LOG_STEPS.findLast((step) => step < least) ?? 0,
        LOG_STEPS.find((step) => step >= most) ?? most,
      ]
    : nice(keepsZero ? Math.min(0, least) : least, keepsZero ? Math.max(0, most) : most, 4);
  const from = least === wholeLeast ? axis.from : Math.max(axis.from, low);
  const to = most === wholeMost ? axis.to : Math.min(axis.to, high);
  return from < to ? { ...axis, from, to } : axis;
}

/** The values along an axis that a layer needs room for. */
function valuesAlong(layer: Layer, name: "x" | "y", figure: Figure): number[] {
  const isX = name === "x";
  // A Gantt chart's height is the machine's, whichever jobs are drawn.
  const whole = [figure[name].from, figure[name].to];
  switch (layer.kind) {
    case "bars": {
      if (layer.along === name)
        return layer.marks.flatMap(({ from, to, value }) => (value > 0 ? [from, to] : []));
      const stack = layer.stacked ? figure.layers.filter((each) => each.kind === "bars") : [layer];
      return layer.marks.map((_, i) => sum(stack, ({ marks }) => marks[i]?.value));
    }
    case "line":
    case "points":
      return layer.marks.flatMap((mark) => (Number.isNaN(mark.y) ? [] : mark[name]));
    case "band":
      return layer.marks.flatMap(({ x, low, high }) => (isX ? x : [low, high]));
    case "markers":
      return isX ? layer.marks.map(({ x }) => x) : [];
    case "whiskers":
      return layer.marks.flatMap(({ low, high }) => [low, high]);
    case "spreads":
      return layer.marks.flatMap(({ quantiles }) => quantiles);
    case "grid": {
      if (layer.holds === "shares") return whole;
      const { columns, rows, values } = layer;
      const used = new Set<number>();
      for (const [cell, count] of values.entries())
        if (count > 0) used.add(isX ? cell % columns : Math.floor(cell / columns));
      const edge = (i: number) => valueAt(figure[name], i / (isX ? columns : rows));
      return [...used].flatMap((i) => [edge(i), edge(i + 1)]);
    }
    default:
      return whole;
  }
}

/**
 * Removes each row of a band axis whose bars, dots or boxes are all hidden, along with its
 * whiskers.
 */
function withoutEmptiedRows(whole: Figure, rest: Figure): Figure {
  const { bands, from } = whole.y;
  const [before, after] = [whole, rest].map(({ layers }) => layers.map(rowsOf));
  if (!bands || before.includes(undefined)) return rest;
  const [had, has] = [before, after].map((rows) => new Set(rows.flat()));
  const kept = range(bands.length).filter((row) => has.has(row) || !had.has(row));
  if (kept.length === 0) return rest;
  const moved = (place: number) => kept.indexOf(Math.floor(place)) + (place % 1);
  const layers = rest.layers.map((layer) => {
    if (layer.kind === "points")
      return { ...layer, marks: layer.marks.map((dot) => ({ ...dot, y: moved(dot.y) })) };
    if (layer.kind === "bars") {
      const marks = layer.marks.map((bar) => {
        const from = moved(bar.from);
        return { ...bar, from, to: from + bar.to - bar.from };
      });
      return { ...layer, marks };
    }
    if (layer.kind !== "whiskers" && layer.kind !== "spreads") return layer;
    const marks = layer.marks.map((mark) => ({ ...mark, row: moved(mark.row) }));
    return { ...layer, marks: marks.filter(({ row }) => row >= 0) } as Layer;
  });
  const ends = from === 0 ? { to: kept.length } : { from: kept.length };
  return { ...rest, layers, y: { ...rest.y, ...ends, bands: kept.map((row) => bands[row]) } };
}

/** The rows that a layer occupies, or undefined if its marks cannot be moved between rows. */
function rowsOf(layer: Layer): number[] | undefined {
  if (layer.kind === "bars") return layer.marks.map(({ from }) => Math.floor(from));
  if (layer.kind === "points") return layer.marks.map(({ y }) => Math.floor(y));
  if (layer.kind === "spreads") return layer.marks.map(({ row }) => row);
  return layer.kind === "whiskers" ? [] : undefined;
}
