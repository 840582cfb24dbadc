import { type Log, prefixingErrors } from "../../../contracts/logs";
import {
  issueForecasts,
  type OnProgress,
  partProgress,
} from "../../../engines/prediction/forecasting";
import { makePredictor } from "../../../engines/prediction/list";
import { forecastNotes } from "../../../engines/prediction/scored";
import { scoresOf } from "../../../engines/prediction/scores";
import { largestFirst } from "../../../trace/classes";
import type { Jobs } from "../../../trace/jobs";
import { shortName } from "../../../trace/method-names";
import { coveredBy, describeOwnPredictors, logUseOf } from "../own-predictors";
import { predictorsIn } from "../parameters";
import { classSizes, forecastClasses } from "../tables";
import { samplesOf } from "./across-logs";
import type { LeaderboardParameters } from "./declaration";
import { rankFieldSets } from "./field-sets";

/** A predictor keeps its full name where the short one would be another's too. */
export const namesOf = (ids: string[]) =>
  ids.map((id) =>
    ids.some((other) => other !== id && shortName(other) === shortName(id)) ? id : shortName(id),
  );

/** Only the scores are kept: every predictor's forecast of every job would be too much to hold. */
function scoreLog(
  jobs: Jobs,
  parameters: LeaderboardParameters,
  byClass: boolean,
  onProgress: OnProgress,
) {
  const ids = predictorsIn(parameters.predictors);
  const names = namesOf(ids);
  const notes = forecastNotes(jobs, parameters.classes);
  const covered = coveredBy(jobs, ids);
  const classes = byClass ? forecastClasses(jobs, parameters.by) : undefined;
  const members = classes
    ? largestFirst(classSizes(jobs, classes)).map((code) => classes.members[code])
    : [];
  const entries = ids.map((id, i) => {
    if (id === "requested" && !jobs.has("requestedTime") && ids.length > 1) {
      notes.push("No job has a requested time, so the predictor requested is left out.");
      return undefined;
    }
    const predictor = makePredictor(id, jobs, parameters);
    const report = partProgress(onProgress, i, ids.length);
    const { issued, notes: fallbacks } = issueForecasts(jobs, predictor, report, covered);
    notes.push(...fallbacks.map((note) => `${names[i]}: ${note}`));
    return {
      overall: { predictor: names[i], ...scoresOf(jobs, issued) },
      byClass: members.map((rows) => scoresOf(jobs, issued, rows)),
      samples: samplesOf(jobs, issued),
    };
  });
  return {
    entries,
    notes,
    cautions: describeOwnPredictors(jobs, ids, parameters.code),
    use: logUseOf(jobs, covered),
  };
}

export type ScoredLog = ReturnType<typeof scoreLog>;

/** The share of the progress bar that is left for ranking the sets of fields. */
const FIELD_SETS_SHARE = 0.1;

/** Classes and sets of fields are ranked on the first log alone. */
export function scoreLogs(logs: Log[], parameters: LeaderboardParameters, onProgress?: OnProgress) {
  const scoring: OnProgress = (share) => onProgress?.(share * (1 - FIELD_SETS_SHARE));
  return {
    logs: logs.map(({ name, jobs }, i) =>
      prefixingErrors(logs.length > 1 ? name : undefined, () =>
        scoreLog(jobs, parameters, i === 0, partProgress(scoring, i, logs.length)),
      ),
    ),
    fieldSets: rankFieldSets(logs[0].jobs, (share) =>
      onProgress?.(1 - (1 - share) * FIELD_SETS_SHARE),
    ),
  };
}

export type Model = ReturnType<typeof scoreLogs>;
