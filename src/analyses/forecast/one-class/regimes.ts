import { maxIndex } from "d3-array";
import { LEAST_FITTED, MOST_FITTED, MOST_REGIMES } from "../../../engines/prediction/kalman";
import { logNormalForecast } from "../../../engines/prediction/log-normal";
import { logOf } from "../../../engines/prediction/predictor";
import { inOrderOfEnd } from "../../../engines/prediction/scored";
import { linearAxis, logAxis } from "../../../figures/charts/axes";
import { guide, lineOf } from "../../../figures/charts/lines";
import { jobMark } from "../../../figures/charts/scatter";
import type { Figure, Layer, Point } from "../../../figures/figure";
import { cached } from "../../../math/cache";
import { gather } from "../../../math/order";
import { SwitchingFilter } from "../../../math/switching-filter";
import { counted } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { binProbabilities, DENSITY_HINT, onDensityAxes } from "../charts";

/**
 * The regimes that a switching Kalman filter finds in a class's latest jobs, and its density for
 * the next job.
 */
export const regimeFigures = cached(
  (jobs: Jobs, members: Uint32Array): Record<"regimes" | "density", Figure> => {
    const rows = inOrderOfEnd(jobs, members).subarray(-MOST_FITTED);
    const runtimes = gather(jobs.numbers("runtime"), rows);
    const values = Array.from(runtimes, logOf);
    const filter = SwitchingFilter.fit(values, MOST_REGIMES);
    const dots: Point[][] = filter.regimes.map(() => []);
    const levels: Point[][] = filter.regimes.map(() => []);
    for (const [i, value] of values.entries()) {
      filter.add(value);
      const likeliest = maxIndex(filter.regimes, ({ chance }) => chance);
      dots[likeliest].push({ x: i + 0.5, y: runtimes[i], ...jobMark(jobs, rows[i]) });
      for (const [k, { level }] of filter.regimes.entries())
        levels[k].push({ x: i + 0.5, y: Math.exp(level) });
    }
    const layers = dots.flatMap((marks, k): Layer[] => [
      { kind: "points", name: `Regime ${k + 1}`, colour: k, radius: 2, marks },
      { ...guide(`Level ${k + 1}`), colour: k, marks: levels[k] },
    ]);
    const { curves, ...axes } = onDensityAxes(
      [binProbabilities(logNormalForecast(filter.forecast(), NaN))],
      [],
    );
    const shared = {
      clock: jobs.clock,
      titledAxes: true,
      missing:
        rows.length < LEAST_FITTED
          ? `Regimes need a class of at least ${counted(LEAST_FITTED, "job")}.`
          : undefined,
    };
    return {
      regimes: {
        ...shared,
        id: "regimes",
        source: "regimes",
        title: "Run-time regimes",
        hint: `A switching Kalman filter, fitted to the last ${counted(rows.length, "job")}; lines are the regimes' levels`,
        x: { ...linearAxis("Job number, in completion order", "count", []), to: rows.length },
        y: logAxis(
          "Run time",
          "duration",
          runtimes,
          runtimes.map((each) => Math.max(each, 1)),
        ).axis,
        legend: true,
        layers,
      },
      density: {
        ...shared,
        ...axes,
        id: "next-density",
        source: "next-density",
        title: "Next run time under the regimes",
        hint: DENSITY_HINT,
        layers: [lineOf({ label: "Chance", colour: "selected" }, curves[0])],
      },
    };
  },
);
