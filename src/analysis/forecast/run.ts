import type { Result } from "../../result/analysis";
import { counted, formatDuration } from "../../result/format";
import { numberColumn } from "../../trace/columns";
import type { Jobs } from "../../trace/jobs";
import { lacking } from "../lacking";
import { screenJobs } from "../screening";
import type { ForecastParameters } from "./declaration";
import { FIRST_GUESS, issueForecasts } from "./issue";
import { PREDICTORS } from "./predictors/list";
import { scoresOf } from "./scores";

export function run(jobs: Jobs, { predictor }: ForecastParameters): Result<null> {
  jobs.require("runtime", "a forecast");
  const runtime = jobs.numbers("runtime");
  const { rows, notes } = scoredJobs(jobs);
  const { forecast, low, high } = issueForecasts(jobs, rows, PREDICTORS[predictor](jobs));
  const ratio = new Float64Array(jobs.count).fill(NaN);
  for (const job of rows) ratio[job] = forecast[job] / runtime[job];
  const columns = {
    forecast: numberColumn("Forecast", "duration", forecast),
    forecastLow: numberColumn("Forecast, low", "duration", low),
    forecastHigh: numberColumn("Forecast, high", "duration", high),
    forecastRatio: numberColumn("Forecast over actual", "ratio", ratio),
  };
  notes.push(
    "A forecast uses only the jobs that had finished when its job was submitted, and is capped at the request.",
    "Accuracy is the mean of min(forecast, actual) / max(forecast, actual). The 90% interval comes from the predictor's errors on the jobs finished so far.",
  );
  return { values: scoresOf(runtime, columns), tables: [], columns, notes, model: null };
}

/** The jobs that are learned from and scored: the same for every predictor. */
function scoredJobs(jobs: Jobs) {
  const [wait, runtime, request] = ["wait", "runtime", "requestedTime"].map((field) =>
    jobs.numbers(field),
  );
  const [noWait, noRequest] = [lacking(jobs, "wait"), lacking(jobs, "requestedTime")];
  const screened = screenJobs(
    jobs.count,
    {
      "with no positive run time": (job) => !(runtime[job] > 0),
      "with no wait": (job) => noWait.few && Number.isNaN(wait[job]),
      "with no requested time": (job) => noRequest.few && Number.isNaN(request[job]),
    },
    "score",
  );
  if (!noWait.few) {
    screened.notes.push(
      `With no wait, ${counted(noWait.count, "job")} count as finished at submission plus run time.`,
    );
  }
  if (!noRequest.few) {
    screened.notes.push(
      `For ${counted(noRequest.count, "job")} with no requested time, the median run time so far stands in for it, or ${formatDuration(FIRST_GUESS)} before any job has finished.`,
    );
  }
  if (!jobs.has("user"))
    screened.notes.push("The log names no users, so all jobs share one history.");
  return screened;
}
