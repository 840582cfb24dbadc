import type { Scores } from "../../engines/prediction/scores";
import { columnsOf, type TableColumn } from "../../figures/table";
import { SCORES } from "./declaration";

/** The headings of some rows of scores, after the heading of what they are of. */
export function scoreColumns(
  first: Parameters<typeof columnsOf>[0],
  rows: Scores[],
): TableColumn[] {
  const hasDensity = rows.some(({ surprise }) => !Number.isNaN(surprise));
  return columnsOf({
    ...first,
    jobs: ["Jobs", "count"],
    accuracy: [SCORES.accuracy.label, "number"],
    meanAbsoluteError: [SCORES.meanAbsoluteError.label, "duration"],
    meanLogError: ["Error of ln", "number"],
    underestimated: ["Too short", "share"],
    coverage90: ["In the 90% interval", "share"],
    intervalWidth: ["Its median width", "ratio"],
    ...(hasDensity && { surprise: ["Negative log-likelihood", "number"] }),
  });
}

export const ACCURACY_HINT = "Accuracy is 1 for a perfect forecast, and 0.5 for half or double";
