import type { Result, RunContext, RunView } from "../../contracts/analysis";
import { type IssuedForecasts, issueForecasts } from "../../engines/prediction/forecasting";
import { PREDICTORS } from "../../engines/prediction/list";
import { forecastNotes, scoredJobs } from "../../engines/prediction/scored";
import { scoresOf } from "../../engines/prediction/scores";
import { numberColumn } from "../../trace/columns";
import type { Jobs } from "../../trace/jobs";
import type { ForecastParameters } from "./declaration";

export type ForecastRun = RunView<ForecastParameters, IssuedForecasts>;

export function run(
  jobs: Jobs,
  parameters: ForecastParameters,
  { onProgress }: RunContext<IssuedForecasts>,
): Result<IssuedForecasts> {
  const { rows } = scoredJobs(jobs);
  const runtime = jobs.numbers("runtime");
  const predictor = PREDICTORS[parameters.predictor](jobs, parameters);
  const { issued, notes } = issueForecasts(jobs, predictor, onProgress);
  const ratio = new Float64Array(jobs.count).fill(NaN);
  for (const job of rows) ratio[job] = issued.forecast[job] / runtime[job];
  const error = ratio.map((each) => each - 1);
  const { surprise: _, ...values } = scoresOf(jobs, issued);
  return {
    values,
    tables: [],
    columns: {
      forecast: numberColumn("Forecast", "duration", issued.forecast),
      forecastLow: numberColumn("Forecast, low", "duration", issued.low),
      forecastHigh: numberColumn("Forecast, high", "duration", issued.high),
      forecastRatio: numberColumn("Forecast / actual", "ratio", ratio),
      forecastError: numberColumn("Forecast error", "share", error),
      forecastPercentile: numberColumn("Percentile in the forecast", "share", issued.percentile),
    },
    notes: [...forecastNotes(jobs, parameters.classes), ...notes],
    model: issued,
  };
}
