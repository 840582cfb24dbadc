import { range } from "d3-array";
import type { Fan } from "../../engines/series/back-test";
import { type EvenSeries, timeAt } from "../../engines/series/grid";
import { linearAxis, timeAxis } from "../../figures/charts/axes";
import type { Colour, Figure, Layer } from "../../figures/figure";
import { percent } from "../../figures/findings";
import type { Clock } from "../../math/calendar";
import type { Measure } from "../../trace/columns";
import { formatDuration } from "../../trace/format";
import { coveringAxis } from "./downsampling";

/** How many times as much history as future a fan chart shows. */
const HISTORY = 3;

type Heading = Pick<Figure, "id" | "title" | "hint" | "clock">;

export interface Named {
  name: string;
  colour: Colour;
}

/** The latest values and the forecast beyond them. */
export function fanChart(
  heading: Heading,
  series: EvenSeries,
  { name, colour, ahead, confidence }: Named & { ahead: Fan[]; confidence: number },
): Figure {
  const { length, values, measured } = series;
  const past = range(Math.max(0, length - HISTORY * Math.max(ahead.length, 16)), length).map(
    (i) => ({ x: timeAt(series, i), y: measured[i] ? values[i] : NaN }),
  );
  const now = values[length - 1];
  const fans = [{ value: now, low: now, high: now, innerLow: now, innerHigh: now }, ...ahead].map(
    (fan, lead) => ({ ...fan, x: timeAt(series, length - 1 + lead) }),
  );
  const outer = fans.map(({ x, low, high }) => ({ x, low, high }));
  const inner = fans.map(({ x, innerLow, innerHigh }) => ({ x, low: innerLow, high: innerHigh }));
  const path = fans.map(({ x, value }) => ({ x, y: value }));
  const layers: Layer[] = [
    { kind: "band", name: `${percent(confidence)} interval`, colour, marks: outer },
    { kind: "band", name: "50% interval", colour, marks: inner, inner: true },
    { kind: "line", name: "Actual", colour: "ink", marks: past, plain: true },
    { kind: "line", name, colour, marks: path, plain: true },
  ];
  return {
    ...heading,
    source: heading.id,
    x: timeAxis("Time", past[0].x, fans[ahead.length].x),
    y: coveringAxis(series, layers),
    layers,
    legend: true,
  };
}

/** A line for each method, from its value at each lead. */
export function byLead(
  heading: Heading,
  { label, unit }: Measure,
  step: number,
  lines: (Named & { values: number[] })[],
): Figure {
  const layers = lines.map(
    ({ name, colour, values }): Layer => ({
      kind: "line",
      name,
      colour,
      marks: values.map((y, i) => ({
        x: (i + 1) * step,
        y,
        note: [`${formatDuration((i + 1) * step)} ahead`],
      })),
    }),
  );
  return {
    ...heading,
    source: heading.id,
    x: {
      label: "Lead time",
      unit: "duration",
      scale: "linear",
      from: 0,
      to: lines[0].values.length * step,
    },
    y: linearAxis(
      label,
      unit,
      lines.flatMap(({ values }) => values),
    ),
    layers,
    legend: true,
    titledAxes: true,
  };
}

export function errorByLead(
  clock: Clock,
  series: EvenSeries,
  lines: (Named & { values: number[] })[],
): Figure {
  const hint = "Root mean squared error over the test period; lower is better";
  const heading = { id: "error-by-lead", title: "Forecast error by lead time", hint, clock };
  return byLead(heading, { label: "RMSE", unit: series.unit }, series.step, lines);
}
