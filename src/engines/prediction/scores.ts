import { cached } from "../../math/cache";
import { quantile } from "../../math/statistics";
import type { Jobs } from "../../trace/jobs";
import { forecastAccuracy } from "../../trace/metrics";
import type { IssuedForecasts } from "./forecasting";
import { scoredJobs } from "./scored";

/** Over the scored jobs among some rows, or among all. */
export function scoresOf(all: Jobs, issued: IssuedForecasts, among?: Uint32Array) {
  const { forecast, low, high, percentile, surprise } = issued;
  const runtime = all.numbers("runtime");
  const rows = among ?? scoredJobs(all).rows;
  const widths = new Float64Array(rows.length);
  let [jobs, accuracy, error, logError, under, covered, dense, surprises] = [
    0, 0, 0, 0, 0, 0, 0, 0,
  ];
  for (const job of rows) {
    if (Number.isNaN(percentile[job])) continue;
    widths[jobs++] = high[job] / low[job];
    accuracy += forecastAccuracy(forecast[job], runtime[job]);
    error += Math.abs(forecast[job] - runtime[job]);
    logError += Math.abs(Math.log(Math.max(forecast[job], 1) / Math.max(runtime[job], 1)));
    if (forecast[job] < runtime[job]) under++;
    // The tolerance keeps rounding in log and exp from excluding a run time that equals an
    // interval's end.
    if (low[job] <= runtime[job] * (1 + 1e-9) && runtime[job] * (1 - 1e-9) <= high[job]) covered++;
    if (!surprise || Number.isNaN(surprise[job])) continue;
    dense++;
    surprises += surprise[job];
  }
  return {
    jobs,
    accuracy: accuracy / jobs,
    meanAbsoluteError: error / jobs,
    meanLogError: logError / jobs,
    underestimated: under / jobs,
    coverage90: covered / jobs,
    intervalWidth: quantile(widths.subarray(0, jobs), 0.5),
    /** The mean negative log-likelihood of the forecasts that have a density. */
    surprise: surprises / dense,
  };
}

export type Scores = ReturnType<typeof scoresOf>;

/** Each job's accuracy; NaN where it is not scored. */
export const accuraciesOf = cached(
  (jobs: Jobs, { forecast, percentile }: IssuedForecasts): Float64Array => {
    const runtime = jobs.numbers("runtime");
    return forecast.map((point, job) =>
      Number.isNaN(percentile[job]) ? NaN : forecastAccuracy(point, runtime[job]),
    );
  },
);
