import type { Result, RunContext, RunView } from "../../contracts/analysis";
import { type IssuedForecasts, issueForecasts } from "../../engines/prediction/forecasting";
import { makePredictor } from "../../engines/prediction/list";
import { forecastNotes, scoredJobs } from "../../engines/prediction/scored";
import { scoresOf } from "../../engines/prediction/scores";
import { findingsTable } from "../../figures/findings";
import { numberColumn } from "../../trace/columns";
import type { Jobs } from "../../trace/jobs";
import type { ForecastParameters } from "./declaration";
import { coveredBy, describeOwnPredictors, logUseOf } from "./own-predictors";

export type ForecastRun = RunView<ForecastParameters, IssuedForecasts>;

export function run(
  jobs: Jobs,
  parameters: ForecastParameters,
  { onProgress }: RunContext<IssuedForecasts>,
): Result<IssuedForecasts> {
  const { rows } = scoredJobs(jobs);
  const runtime = jobs.numbers("runtime");
  const id = parameters.predictor;
  const covered = coveredBy(jobs, [id]);
  const predictor = makePredictor(id, jobs, parameters);
  const { issued, notes } = issueForecasts(jobs, predictor, onProgress, covered);
  const cautions = describeOwnPredictors(jobs, [id], parameters.code);
  const ratio = new Float64Array(jobs.count).fill(NaN);
  for (const job of rows) ratio[job] = issued.forecast[job] / runtime[job];
  const error = ratio.map((each) => each - 1);
  const { surprise: _, ...values } = scoresOf(jobs, issued);
  return {
    values,
    tables: cautions.length > 0 ? [findingsTable(jobs.clock, { "Your columns": cautions })] : [],
    columns: {
      forecast: numberColumn("Forecast", "duration", issued.forecast),
      forecastLow: numberColumn("Forecast, low", "duration", issued.low),
      forecastHigh: numberColumn("Forecast, high", "duration", issued.high),
      forecastRatio: numberColumn("Forecast / actual", "ratio", ratio),
      forecastError: numberColumn("Forecast error", "share", error),
      forecastPercentile: numberColumn("Percentile in the forecast", "share", issued.percentile),
    },
    notes: [...cautions, ...forecastNotes(jobs, parameters.classes), ...notes],
    uses: [logUseOf(jobs, covered)],
    model: issued,
  };
}
