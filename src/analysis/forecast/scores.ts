import type { Mask } from "../../math/mask";
import { quantile } from "../../math/statistics";
import type { NumberColumn } from "../../trace/columns";
import { forecastAccuracy } from "../../trace/metrics";

/** Over the scored jobs, which are those with a `forecastRatio`. */
export function scoresOf(
  runtime: Float64Array,
  columns: Record<string, NumberColumn>,
  mask?: Mask,
) {
  const [forecast, low, high, ratio] = [
    "forecast",
    "forecastLow",
    "forecastHigh",
    "forecastRatio",
  ].map((name) => columns[name].values);
  const widths = new Float64Array(runtime.length);
  let [jobs, accuracy, error, under, intervals, covered] = [0, 0, 0, 0, 0, 0];
  for (let job = 0; job < runtime.length; job++) {
    if ((mask && !mask[job]) || Number.isNaN(ratio[job])) continue;
    jobs++;
    accuracy += forecastAccuracy(forecast[job], runtime[job]);
    error += Math.abs(forecast[job] - runtime[job]);
    if (forecast[job] < runtime[job]) under++;
    if (Number.isNaN(low[job])) continue;
    widths[intervals++] = high[job] / low[job];
    if (low[job] <= runtime[job] && runtime[job] <= high[job]) covered++;
  }
  return {
    jobs,
    accuracy: accuracy / jobs,
    meanAbsoluteError: error / jobs,
    underestimated: under / jobs,
    coverage90: covered / intervals,
    intervalWidth: quantile(widths.subarray(0, intervals), 0.5),
  };
}
