import { quantile, sum } from "d3-array";
import { bandAxis, linearAxis, signedAxis } from "../../figures/charts/axes";
import { type Colour, type Figure, SPREAD_PARTS } from "../../figures/figure";
import type { Clock } from "../../math/calendar";
import type { Measure } from "../../trace/columns";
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
