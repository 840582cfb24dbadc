import { max, quantile, sum } from "d3-array";
import { bandAxis, linearAxis, signedAxis } from "../../figures/charts/axes";
import { type Colour, type Figure, type Layer, SPREAD_PARTS } from "../../figures/figure";
import type { Clock } from "../../math/calendar";
import type { Measure } from "../../trace/columns";
import { formatValue } from "../../trace/format";
import { type Caption, figureBase } from "./timelines";

interface Rows {
  x: Measure;
  y: { label: string; rows: string[] };
}

/** A bar for each row, made of parts. Each part has a value for every row. */
export function stackedFigure(
  caption: Caption,
  clock: Clock,
  { x, y }: Rows,
  parts: { name: string; colour: Colour; values: number[] }[],
): Figure {
  const shown = parts.filter(({ values }) => values.some((value) => value > 0));
  return {
    ...figureBase(caption, clock),
    x: linearAxis(
      x.label,
      x.unit,
      y.rows.map((_, row) => sum(shown, ({ values }) => values[row])),
    ),
    y: bandAxis(y.label, y.rows, "down"),
    layers: shown.map(({ name, colour, values }) => ({
      kind: "bars",
      along: "y",
      stacked: true,
      name,
      colour,
      marks: values.map((value, row) => ({ from: row, to: row + 1, value, note: [y.rows[row]] })),
    })),
    missing: shown.length > 0 ? undefined : "All values are zero.",
  };
}

/** The room for a value beside its bar, as a share of the axis. */
const VALUE_ROOM = 0.2;

/** Writes each row's value after the `end` of its marks. A value is hidden with its row's layer. */
export function withValues(
  figure: Figure,
  rows: { name: string; value: number; end?: number }[],
): Figure {
  const { x, clock, layers } = figure;
  const ends = rows.map(({ value, end = value }) => end);
  const to = Math.max(x.to, x.from + ((max(ends) ?? 0) - x.from) / (1 - VALUE_ROOM));
  const texts = rows.flatMap(({ name, value }, row): Layer[] => {
    if (!Number.isFinite(value)) return [];
    const { group } = layers.find((layer) => layer.name === name) ?? {};
    const marks = [{ x: ends[row], y: row + 0.5, text: formatValue(value, x.unit, clock) }];
    return [{ kind: "points", radius: 0, after: true, name, group, colour: "ink", marks }];
  });
  return { ...figure, x: { ...x, to }, layers: [...layers, ...texts] };
}

/** A bar for each row, with its value beside it. */
export function valuesFigure(
  caption: Caption,
  clock: Clock,
  axes: { x: Measure; y: string },
  rows: { name: string; colour: Colour; value: number }[],
): Figure {
  const [names, values] = [rows.map(({ name }) => name), rows.map(({ value }) => value)];
  const figure: Figure = {
    ...figureBase(caption, clock),
    x: linearAxis(axes.x.label, axes.x.unit, values),
    y: bandAxis(axes.y, names, "down"),
    layers: rows.map(({ name, colour, value }, row) => ({
      kind: "bars",
      along: "y",
      name,
      group: axes.x.label,
      colour,
      marks: [{ from: row, to: row + 1, value, note: [name] }],
    })),
  };
  return withValues(figure, rows);
}

/** A box plot of each row's values. */
export function spreadsFigure(
  caption: Caption,
  clock: Clock,
  { x, y }: Rows,
  values: ArrayLike<number>[],
  seriesName = x.label,
): Figure {
  const marks = values.map((rowValues, row) => ({
    row,
    note: [y.rows[row]],
    quantiles: Object.values(SPREAD_PARTS).map(
      (share) => quantile(Float64Array.from(rowValues), share) ?? 0,
    ),
  }));
  return {
    ...figureBase(
      {
        ...caption,
        hint: `${caption.hint}. Boxes show quartiles, and whiskers the 5th and 95th percentiles`,
      },
      clock,
    ),
    x: signedAxis(
      x.label,
      x.unit,
      marks.flatMap(({ quantiles }) => quantiles),
    ),
    y: bandAxis(y.label, y.rows, "down"),
    layers: [{ kind: "spreads", name: seriesName, colour: "unbrushed", marks }],
  };
}
