import { usableParts } from "../../../engines/prediction/class-ladder";
import {
  issueForecasts,
  type OnProgress,
  partProgress,
} from "../../../engines/prediction/forecasting";
import { PREDICTORS } from "../../../engines/prediction/list";
import { scoredJobs } from "../../../engines/prediction/scored";
import { scoresOf } from "../../../engines/prediction/scores";
import { columnsOf, type Table } from "../../../figures/table";
import { indicesWhere } from "../../../math/order";
import { counted } from "../../../trace/format";
import { TIME_OF_DAY } from "../../../trace/grouping-names";
import type { Jobs } from "../../../trace/jobs";

const BROAD = [
  "user",
  "group",
  "account",
  "executable",
  "name",
  "queue",
  "partition",
  "processors",
];
const NARROWING = ["executable", "name", "queue", "processors", TIME_OF_DAY, "weekday"];
const CANDIDATES = [
  "",
  ...BROAD,
  TIME_OF_DAY,
  "weekday",
  ...NARROWING.map((field) => `user+${field}`),
];

/** The rest of the log is held out, to test whichever fields are chosen here. */
const TRAINING_SHARE = 0.7;
const MAX_JOBS = 30_000;

/**
 * Ranks sets of fields by forecast error. Ranking by within-class variance would reward classes of
 * one job.
 */
export function rankFieldSets(all: Jobs, onProgress: OnProgress): Table {
  const { rows: scored } = scoredJobs(all);
  const jobs = all.subset(
    scored.subarray(0, Math.ceil(TRAINING_SHARE * scored.length)).subarray(-MAX_JOBS),
  );
  const judged = indicesWhere(jobs.count, (job) => job + 1 > 0.8 * jobs.count);
  const sets = CANDIDATES.filter((set) => usableParts(jobs, set).join("+") === set);
  const rows = sets.map((classes, i) => {
    const predictor = PREDICTORS.auto(jobs, { classes, seed: 1 });
    const { issued } = issueForecasts(jobs, predictor, partProgress(onProgress, i, sets.length));
    const { meanLogError, accuracy } = scoresOf(jobs, issued, judged);
    return { classes: classes || "none", meanLogError, accuracy };
  });
  return {
    id: "field-sets",
    title: "Forecast error by choice of classes",
    hint: `The predictor auto, scored on the last ${counted(judged.length, "job")} of the log's first 70%`,
    clock: jobs.clock,
    columns: columnsOf({
      classes: ["Classes", "text"],
      meanLogError: ["Log error", "number"],
      accuracy: ["Accuracy", "number"],
    }),
    rows: rows.sort((a, b) => a.meanLogError - b.meanLogError),
  };
}
