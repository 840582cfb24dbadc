import { pairs, range } from "d3-array";
import type { Forecast } from "../../engines/prediction/predictor";
import { linearAxis, logAxis } from "../../figures/charts/axes";
import type { Point } from "../../figures/figure";
import type { Seconds } from "../../trace/metrics";

const STEPS_A_DECADE = 10;

/** The chance of each tenth of a decade of run times, from 1 s to about three years. */
export function chancesOf({ cdf }: Forecast): Point[] {
  const edges = range(-0.5, 8 * STEPS_A_DECADE).map((step) => 10 ** (step / STEPS_A_DECADE));
  return pairs(edges, (from, to) => ({ x: Math.sqrt(from * to), y: cdf(to) - cdf(from) }));
}

/** Axes that hold some run times and all but the thin tails of some densities, and these cut to them. */
export function onDensityAxes(densities: Point[][], runtimes: Seconds[]) {
  const likely = densities.flat().filter(({ y }) => y >= 0.002);
  const reach = likely.flatMap(({ x }) => [Math.max(1, x / 1.3), x * 1.3]);
  const { axis } = logAxis("Run time", "duration", Float64Array.from([...reach, ...runtimes]));
  return {
    x: axis,
    y: linearAxis(
      "Chance",
      "share",
      likely.map(({ y }) => y),
    ),
    curves: densities.map((marks) => marks.filter(({ x }) => x >= axis.from && x <= axis.to)),
  };
}

export const DENSITY_HINT = "The chance of each tenth of a decade";
