import { pairs, range } from "d3-array";
import type { IssuedForecasts } from "../../engines/prediction/forecasting";
import type { Forecast } from "../../engines/prediction/predictor";
import { bandAxis, linearAxis, logAxis } from "../../figures/charts/axes";
import type { Axis, Figure, Layer, Point } from "../../figures/figure";
import { gather } from "../../math/order";
import { quantile } from "../../math/statistics";
import type { Measure } from "../../trace/columns";
import type { Seconds } from "../../trace/metrics";

const MAX_STEPS = 400;

/** How many jobs are merged into each point of a line. */
const jobsPerStep = (jobs: number) => Math.ceil(jobs / MAX_STEPS);

/**
 * Turns one value per job into a line that starts at x = `first`. Each point is the median of its
 * jobs.
 */
export function stepped(values: Float64Array, first = 0) {
  const size = jobsPerStep(values.length);
  return range(0, values.length, size).map((start) => {
    const step = values.slice(start, start + size);
    return { x: first + start + step.length / 2, y: quantile(step, 0.5) };
  });
}

/** The jobs' forecasts and 90% intervals, clamped to the axis. */
export function forecastLayers(
  issued: IssuedForecasts,
  rows: Uint32Array,
  { from, to }: Axis,
  first = 0,
): Layer[] {
  const [forecast, low, high] = [issued.forecast, issued.low, issued.high].map((values) =>
    stepped(
      gather(values, rows).map((value) => Math.min(Math.max(value, from), to)),
      first,
    ),
  );
  const intervals = low.map(({ x, y }, i) => ({ x, low: y, high: high[i].y }));
  return [
    { kind: "band", name: "90% interval", colour: 0, marks: intervals },
    { kind: "line", name: "Forecast", colour: 0, plain: true, marks: forecast },
  ];
}

export function stepNote(jobs: number): string {
  return jobsPerStep(jobs) > 1 ? `; lines and bands are medians of ${jobsPerStep(jobs)} jobs` : "";
}

const STEPS_PER_DECADE = 10;

/** The probability of each logarithmic bin of run time, from 1 s to about three years. */
export function binProbabilities({ cdf }: Forecast): Point[] {
  const edges = range(-0.5, 8 * STEPS_PER_DECADE).map((step) => 10 ** (step / STEPS_PER_DECADE));
  return pairs(edges, (from, to) => ({ x: Math.sqrt(from * to), y: cdf(to) - cdf(from) }));
}

/**
 * Axes that cover the run times and the densities without their thin tails, and the densities
 * clipped to those axes.
 */
export function onDensityAxes(densities: Point[][], runtimes: Seconds[]) {
  const likely = densities.flat().filter(({ y }) => y >= 0.002);
  const reach = likely.flatMap(({ x }) => [Math.max(1, x / 1.3), x * 1.3]);
  const { axis } = logAxis("Run time", "duration", Float64Array.from([...reach, ...runtimes]));
  return {
    x: axis,
    y: linearAxis(
      "Probability",
      "share",
      likely.map(({ y }) => y),
    ),
    curves: densities.map((marks) => marks.filter(({ x }) => x >= axis.from && x <= axis.to)),
  };
}

export const DENSITY_HINT = "Probability per logarithmic bin, with ten bins to a factor of ten";

/** One horizontal bar per name, from the top down. */
export function namedBars(
  of: string,
  { label, unit }: Measure,
  bars: (readonly [name: string, value: number])[],
): Pick<Figure, "x" | "y" | "layers"> {
  const marks = bars.map(([name, value], i) => ({ from: i, to: i + 1, value, note: [name] }));
  return {
    x: linearAxis(
      label,
      unit,
      marks.map(({ value }) => value),
    ),
    y: bandAxis(
      of,
      bars.map(([name]) => name),
      "down",
    ),
    layers: [{ kind: "bars", along: "y", name: label, colour: "selected", marks }],
  };
}
