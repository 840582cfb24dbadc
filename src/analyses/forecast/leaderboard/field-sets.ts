import { usableParts } from "../../../engines/prediction/class-ladder";
import {
  issueForecasts,
  type OnProgress,
  progressOfPart,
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

/** The rest of the log is left to test whatever is chosen here. */
const TRAINING_SHARE = 0.7;
const MOST_JOBS = 30_000;

/** Which metadata make run times predictable. The variance within classes would reward classes of one job. */
export function rankFieldSets(all: Jobs, onProgress: OnProgress): Table {
  const { rows: scored } = scoredJobs(all);
  const jobs = all.subset(
    scored.subarray(0, Math.ceil(TRAINING_SHARE * scored.length)).subarray(-MOST_JOBS),
  );
  const judged = indicesWhere(jobs.count, (job) => job + 1 > 0.8 * jobs.count);
  const sets = CANDIDATES.filter((set) => usableParts(jobs, set).join("+") === set);
  const rows = sets.map((classes, i) => {
    const predictor = PREDICTORS.auto(jobs, { classes, seed: 1 });
    const { issued } = issueForecasts(jobs, predictor, progressOfPart(onProgress, i, sets.length));
    const { meanLogError, accuracy } = scoresOf(jobs, issued, judged);
    return { classes: classes || "none", meanLogError, accuracy };
  });
  return {
    id: "field-sets",
    title: "Which fields tell run times apart?",
    hint: `The predictor auto, on the last ${counted(judged.length, "job")} of the log's first 70%`,
    clock: jobs.clock,
    columns: columnsOf({
      classes: ["Classes", "text"],
      meanLogError: ["Error of ln", "number"],
      accuracy: ["Accuracy", "number"],
    }),
    rows: rows.sort((a, b) => a.meanLogError - b.meanLogError),
  };
}
