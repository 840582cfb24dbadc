import { logAxis, signedAxis } from "../../../figures/charts/axes";
import type { Axis, Figure, Layer } from "../../../figures/figure";
import type { Clock } from "../../../math/calendar";
import type { Measure, Unit } from "../../../trace/columns";
import { formatDuration, formatNumber } from "../../../trace/format";
import type { CycleStats } from "./run";

function correlationFigure(
  clock: Clock,
  id: string,
  what: string,
  hint: string,
  lags: number[],
  { label, unit }: Measure,
  lag = 1,
): Figure {
  return {
    id,
    source: id,
    title: `Autocorrelation of ${what}`,
    hint,
    clock,
    x: { label, unit, scale: "linear", from: 0, to: Math.max(1, lags.length) * lag },
    y: signedAxis("Correlation", "number", lags),
    layers: [
      {
        kind: "line",
        name: "Correlation",
        colour: "selected",
        marks: lags.map((y, i) => ({ x: (i + 1) * lag, y })),
      },
    ],
    titledAxes: true,
    missing: lags.length > 0 ? undefined : `There are too few different ${what} to correlate.`,
  };
}

export function arrivalCorrelationFigure({ arrivalLags, step }: CycleStats, clock: Clock): Figure {
  const hint = `Jobs submitted per ${formatDuration(step)}; peaks indicate cycles`;
  const lag = { label: "Lag", unit: "duration" } as const;
  return correlationFigure(clock, "arrival-correlation", "arrivals", hint, arrivalLags, lag, step);
}

export function runtimeCorrelationFigure(lags: number[], clock: Clock): Figure {
  const hint = "Logarithms of run times, in submission order";
  const lag = { label: "Lag in jobs", unit: "count" } as const;
  return correlationFigure(clock, "runtime-correlation", "run times", hint, lags, lag);
}

export function hurstFigure(
  { scaling: { levels, hurst, fittedAt }, fineStep }: CycleStats,
  clock: Clock,
): Figure {
  const point = (size: number, variance: number) => ({
    x: size * fineStep,
    y: variance / levels[0].variance,
  });
  const marks = levels.map(({ size, variance }) => point(size, variance));
  const fitted = levels.filter((level) => level.fitted);
  const ends = Number.isNaN(hurst) ? [] : [fitted[0], fitted[fitted.length - 1]];
  const line = ends.map(({ size }) => point(size, fittedAt(size)));
  const axis = (label: string, unit: Unit, part: "x" | "y"): Axis =>
    logAxis(
      label,
      unit,
      Float64Array.from([...marks, ...line], (mark) => mark[part]),
    ).axis;
  const layers: Layer[] = [
    { kind: "points", name: "Measured", colour: "selected", radius: 2.5, marks },
    { kind: "line", name: "Fit", colour: "alert", plain: true, marks: line },
  ];
  return {
    id: "hurst",
    source: "hurst",
    title: "Variance–time plot",
    hint: `H = ${formatNumber(hurst)}, fitted from ${line.map(({ x }) => formatDuration(x)).join(" to ")}; Poisson arrivals give 0.5`,
    clock,
    x: axis("Block length", "duration", "x"),
    y: axis("Relative variance", "number", "y"),
    layers,
    titledAxes: true,
    missing:
      line.length > 0 ? undefined : "There are too few jobs to estimate the Hurst parameter.",
  };
}
