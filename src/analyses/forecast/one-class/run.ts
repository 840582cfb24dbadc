import type { Result, RunContext } from "../../../contracts/analysis";
import {
  type IssuedForecasts,
  issueForecasts,
  type OnProgress,
} from "../../../engines/prediction/forecasting";
import { PREDICTORS } from "../../../engines/prediction/list";
import { forecastNotes, scoredAmong, scoredJobs } from "../../../engines/prediction/scored";
import { scoresOf } from "../../../engines/prediction/scores";
import { type Classes, fallbackGroupingNotes } from "../../../trace/classes";
import type { Jobs } from "../../../trace/jobs";
import { chosenClass, forecastClasses } from "../tables";
import { arrivalProbabilities } from "./arrival";
import type { ClassParameters } from "./declaration";
import { fitRuntimes, fitTable } from "./fit";
import { type Estimate, estimateOf, nextJobTable } from "./next-job";

export interface ClassModel {
  issued: IssuedForecasts;
  /** For each class, the forecast run time of one more job like its last. */
  next: Estimate[];
  notes: string[];
}

export function run(
  jobs: Jobs,
  parameters: ClassParameters,
  { earlier, onProgress }: RunContext<ClassModel>,
): Result<ClassModel> {
  const classes = forecastClasses(jobs, parameters.by);
  const code = chosenClass(jobs, classes, parameters.class);
  const model = earlier ?? forecastAll(jobs, classes, parameters, onProgress);
  const members = classes.members[code];
  const { surprise: _, ...scores } = scoresOf(jobs, model.issued, members);
  const { afterAJob, afterTheLog } = arrivalProbabilities(jobs, members);
  const fit = fitRuntimes(jobs, scoredAmong(jobs, members), parameters);
  return {
    values: {
      ...scores,
      nextRuntime: model.next[code].point,
      arrivalChance: afterAJob(parameters.within),
      arrivalChanceNow: afterTheLog(parameters.within),
    },
    tables: [nextJobTable(jobs, classes, code, model.next[code]), fitTable(jobs, fit, parameters)],
    columns: {},
    notes: [
      ...forecastNotes(jobs, classes.by),
      ...(classes.by ? fallbackGroupingNotes(classes, parameters.by) : []),
      ...model.notes,
      "The next job is taken to be like the class's last, and to come when all the log's jobs have ended. Its CPU time and memory are forecast as the predictor auto forecasts run times.",
    ],
    model,
  };
}

function forecastAll(
  jobs: Jobs,
  { by, members }: Classes,
  { predictor: id, seed }: ClassParameters,
  onProgress?: OnProgress,
): ClassModel {
  const predictor = PREDICTORS[id](jobs, { classes: by, seed });
  const { issued, notes } = issueForecasts(jobs, predictor, onProgress);
  const { end, byEnd } = scoredJobs(jobs);
  const next = members.map((rows) => {
    const last = rows.at(-1) ?? 0;
    const forecast = predictor.forecast(last, end[byEnd[jobs.count - 1]]);
    predictor.forget(last);
    return estimateOf(forecast);
  });
  return { issued, next, notes };
}
