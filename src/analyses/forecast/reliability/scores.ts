import { mean, sum } from "d3-array";
import type { Expectations } from "../../../engines/prediction/reliability";
import { columnsOf, type Table } from "../../../figures/table";
import type { Jobs } from "../../../trace/jobs";

export interface Judgement extends Expectations {
  /** NaN where a job is not scored. */
  achieved: Float64Array;
  notes: string[];
}

const ESTIMATORS = {
  trees: "Boosted trees",
  recent: "The class's last ten accuracies",
  constant: "The mean accuracy so far",
} as const;

/** Of some scored jobs, the reliable ones against the others. */
export function splitAt({ trees, achieved }: Judgement, rows: Uint32Array, threshold: number) {
  let [reliable, theirs, others] = [0, 0, 0];
  for (const job of rows) {
    if (trees[job] >= threshold) {
      reliable++;
      theirs += achieved[job];
    } else others += achieved[job];
  }
  return {
    jobs: rows.length,
    reliable: reliable / rows.length,
    reliableAccuracy: theirs / reliable,
    otherAccuracy: others / (rows.length - reliable),
  };
}

export function estimatorTable({ clock }: Jobs, model: Judgement, scored: Uint32Array) {
  const rows = scored.filter((job) => !Number.isNaN(model.trees[job]));
  const squaredError = (expected: (job: number) => number) =>
    sum(rows, (job) => (expected(job) - model.achieved[job]) ** 2) / rows.length;
  const centre = mean(rows, (job) => model.achieved[job]) ?? NaN;
  const variance = squaredError(() => centre);
  return {
    id: "estimators",
    title: "Against the baselines",
    hint: "How far each one's expected accuracy was from the achieved",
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
