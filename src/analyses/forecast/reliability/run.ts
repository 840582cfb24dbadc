import { mean, sum } from "d3-array";
import type { Result, RunContext } from "../../../contracts/analysis";
import { issueForecasts, type OnProgress } from "../../../engines/prediction/forecasting";
import { PREDICTORS } from "../../../engines/prediction/list";
import {
  type Expectations,
  LEAST_EXAMPLES,
  withExpectedAccuracy,
} from "../../../engines/prediction/reliability";
import { forecastNotes, scoredJobs } from "../../../engines/prediction/scored";
import { accuraciesOf } from "../../../engines/prediction/scores";
import { columnsOf, type Table } from "../../../figures/table";
import { numberColumn } from "../../../trace/columns";
import { InputError } from "../../../trace/errors";
import { counted } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import type { ReliabilityParameters } from "./declaration";

export interface ReliabilityModel extends Expectations {
  /** NaN where a job is not scored. */
  achieved: Float64Array;
  notes: string[];
}

const ESTIMATORS = {
  trees: "Boosted trees",
  recent: "The class's last ten accuracies",
  constant: "The mean accuracy so far",
} as const;

/** Splits scored jobs into reliable ones and others, and gives the mean accuracy of each. */
export function splitAt(
  { trees, achieved }: ReliabilityModel,
  rows: Uint32Array,
  threshold: number,
) {
  let [reliable, reliableSum, otherSum] = [0, 0, 0];
  for (const job of rows) {
    if (trees[job] >= threshold) {
      reliable++;
      reliableSum += achieved[job];
    } else otherSum += achieved[job];
  }
  return {
    jobs: rows.length,
    reliable: reliable / rows.length,
    reliableAccuracy: reliableSum / reliable,
    otherAccuracy: otherSum / (rows.length - reliable),
  };
}

export function estimatorTable({ clock }: Jobs, model: ReliabilityModel, scored: Uint32Array) {
  const rows = scored.filter((job) => !Number.isNaN(model.trees[job]));
  const squaredError = (expected: (job: number) => number) =>
    sum(rows, (job) => (expected(job) - model.achieved[job]) ** 2) / rows.length;
  const centre = mean(rows, (job) => model.achieved[job]) ?? NaN;
  const variance = squaredError(() => centre);
  return {
    id: "estimators",
    title: "Estimators of accuracy",
    hint: "Error of the expected accuracy, for the trees and two baselines",
    clock,
    columns: columnsOf({
      estimator: ["Estimate", "text"],
      error: ["Root mean square error", "number"],
      explained: ["Variance explained", "share"],
    }),
    rows: (Object.keys(ESTIMATORS) as (keyof typeof ESTIMATORS)[]).map((key) => {
      const error = squaredError((job) => model[key][job]);
      // Where every forecast is equally accurate there is nothing to explain.
      const explained = variance > 1e-12 ? 1 - error / variance : 0;
      return { estimator: ESTIMATORS[key], error: Math.sqrt(error), explained };
    }),
  } satisfies Table;
}

export function run(
  jobs: Jobs,
  parameters: ReliabilityParameters,
  { earlier, onProgress }: RunContext<ReliabilityModel>,
): Result<ReliabilityModel> {
  const { rows } = scoredJobs(jobs);
  const model = earlier ?? estimateReliability(jobs, parameters, onProgress);
  const unestimated = rows.filter((job) => Number.isNaN(model.trees[job])).length;
  const condition = `${counted(LEAST_EXAMPLES, "job")} have finished`;
  if (unestimated === rows.length)
    throw new InputError(
      `Reliability cannot be learned until ${condition}, and no job is submitted after that.`,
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
      ...forecastNotes(jobs, parameters.classes),
      ...model.notes,
      `Until ${condition}, no forecast is reliable. This affects ${counted(unestimated, "job")}.`,
    ],
    model,
  };
}

function estimateReliability(
  jobs: Jobs,
  parameters: ReliabilityParameters,
  onProgress?: OnProgress,
): ReliabilityModel {
  const base = PREDICTORS[parameters.predictor](jobs, parameters);
  const { predictor, expected } = withExpectedAccuracy(jobs, base, parameters.classes);
  const { issued, notes } = issueForecasts(jobs, predictor, onProgress);
  return { ...expected, achieved: accuraciesOf(jobs, issued), notes };
}
