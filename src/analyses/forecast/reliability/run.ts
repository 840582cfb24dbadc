import type { Result, RunContext } from "../../../contracts/analysis";
import { issueForecasts, type OnProgress } from "../../../engines/prediction/issue";
import { PREDICTORS } from "../../../engines/prediction/list";
import { judged, LEAST_EXAMPLES } from "../../../engines/prediction/reliability";
import { conventions, scoredJobs } from "../../../engines/prediction/scored";
import { accuraciesOf } from "../../../engines/prediction/scores";
import { numberColumn } from "../../../trace/columns";
import { InputError } from "../../../trace/errors";
import { counted } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import type { ReliabilityParameters } from "./declaration";
import { estimatorTable, type Judgement, splitAt } from "./scores";

export function run(
  jobs: Jobs,
  parameters: ReliabilityParameters,
  { earlier, onProgress }: RunContext<Judgement>,
): Result<Judgement> {
  const { rows } = scoredJobs(jobs);
  const model = earlier ?? judge(jobs, parameters, onProgress);
  const unjudged = rows.filter((job) => Number.isNaN(model.trees[job])).length;
  const wait = `${counted(LEAST_EXAMPLES, "job")} have finished`;
  if (unjudged === rows.length)
    throw new InputError(
      `Reliability cannot be learned until ${wait}, and no job is submitted after that.`,
    );
  const table = estimatorTable(jobs, model, rows);
  const reliable = model.trees.map((expected) => Number(expected >= parameters.threshold));
  return {
    values: { ...splitAt(model, rows, parameters.threshold), explained: table.rows[0].explained },
    tables: [table],
    columns: {
      expectedAccuracy: numberColumn("Expected accuracy", "number", model.trees),
      reliable: numberColumn("Reliable", "count", reliable),
    },
    notes: [
      ...conventions(jobs, parameters.classes),
      ...model.notes,
      `Until ${wait}, no forecast is reliable. That holds for ${counted(unjudged, "job")}.`,
    ],
    model,
  };
}

function judge(jobs: Jobs, parameters: ReliabilityParameters, onProgress?: OnProgress): Judgement {
  const base = PREDICTORS[parameters.predictor](jobs, parameters);
  const { predictor, expected } = judged(jobs, base, parameters.classes);
  const { issued, notes } = issueForecasts(jobs, predictor, onProgress);
  return { ...expected, achieved: accuraciesOf(jobs, issued), notes };
}
