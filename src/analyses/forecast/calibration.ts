import { range, sum } from "d3-array";
import { linearAxis, shareAxis } from "../../figures/charts/axes";
import { guide, lineOf } from "../../figures/charts/lines";
import type { Figure, Point } from "../../figures/figure";
import { cached } from "../../math/cache";
import { codesOf } from "../../math/codes-of";
import { tallyOf } from "../../query/aggregates";
import type { ForecastRun } from "./run";

const STEPS = 40;

const stepsOf = cached((percentiles: Float64Array) =>
  codesOf(percentiles, STEPS, (each) => Math.min(Math.floor(each * STEPS), STEPS - 1)),
);

/** The share of the selected jobs in each percentile bin. Empty if there are no jobs. */
function sharesOf({ result, selection }: ForecastRun): number[] {
  const counts = tallyOf(selection.rows(), stepsOf(result.model.percentile), STEPS);
  const total = sum(counts);
  return total > 0 ? Array.from(counts, (count) => count / total) : [];
}

export function coverage(runs: ForecastRun[]): Figure {
  const central = (shares: number[]): Point[] =>
    range(shares.length / 2).map((reach) => ({
      x: (2 * reach) / STEPS,
      y: sum(shares.slice(STEPS / 2 - reach, STEPS / 2 + reach)),
    }));
  return {
    id: "coverage",
    source: "coverage",
    title: "Coverage of forecast intervals",
    hint: "Central intervals; below the diagonal, they are too narrow",
    clock: runs[0].jobs.clock,
    x: shareAxis("Nominal coverage"),
    y: shareAxis("Observed coverage"),
    titledAxes: true,
    legend: true,
    layers: [
      guide("As promised", { x: 0, y: 0 }, { x: 1, y: 1 }),
      ...runs.map((run) => lineOf(run, central(sharesOf(run)))),
    ],
  };
}

export function percentiles(runs: ForecastRun[]): Figure {
  const stairs = (shares: number[]): Point[] =>
    range(0, shares.length, 4).flatMap((first) => {
      const y = sum(shares.slice(first, first + 4));
      return [first, first + 4].map((step) => ({ x: step / STEPS, y }));
    });
  const layers = runs.map((run) => lineOf(run, stairs(sharesOf(run))));
  return {
    id: "percentiles",
    source: "percentiles",
    title: "Calibration (PIT histogram)",
    hint: "Percentile of each run time in its forecast; flat if calibrated",
    clock: runs[0].jobs.clock,
    x: shareAxis("Percentile"),
    y: linearAxis("Jobs", "share", [
      0.15,
      ...layers.flatMap(({ marks }) => marks.map(({ y }) => y)),
    ]),
    titledAxes: true,
    legend: true,
    layers: [guide("Calibrated", { x: 0, y: 0.1 }, { x: 1, y: 0.1 }), ...layers],
  };
}
