import { scoredJobs } from "../../engines/prediction/scored";
import type { Scores } from "../../engines/prediction/scores";
import { CLASS_SOURCE } from "../../figures/charts/small-multiples";
import type { Viewport } from "../../figures/presentation";
import { columnsOf, type Table, type TableColumn } from "../../figures/table";
import { cached } from "../../math/cache";
import { allIndices } from "../../math/order";
import { tallyOf } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import type { Selection } from "../../query/selection";
import { type Classes, classesOf, largestFirst } from "../../trace/classes";
import { InputError } from "../../trace/errors";
import { DEFAULT_GROUPINGS } from "../../trace/grouping-names";
import type { Jobs } from "../../trace/jobs";
import { SCORES } from "./declaration";

/** As `classesOf`, but a log with nothing to group by is one class. */
export function forecastClasses(jobs: Jobs, by: string): Classes {
  if (by !== "user" || DEFAULT_GROUPINGS.some((field) => jobs.has(field)))
    return classesOf(jobs, by);
  return asOneClass(jobs);
}

const asOneClass = cached(
  (jobs: Jobs): Classes => ({
    by: "",
    column: { kind: "text", label: "Class", codes: new Int8Array(jobs.count), texts: ["all jobs"] },
    members: [allIndices(jobs.count)],
    name: () => "all jobs",
    pick: () => "true",
  }),
);

/** How many scored jobs each class has among `rows`. */
export const classSizes = (jobs: Jobs, { column }: Classes, rows?: RowSet) =>
  tallyOf(rows, column.codes, column.texts.length, scoredJobs(jobs).isScored);

/** The class that is named, or else the largest. */
export function chosenClass(jobs: Jobs, classes: Classes, named?: string): number {
  const { texts, label } = classes.column;
  const largest = largestFirst(classSizes(jobs, classes));
  const found =
    named === undefined ? largest[0] : largest.find((code) => texts[code] === named.normalize());
  if (found === undefined) {
    const some = largest.slice(0, 3).map((code) => `"${texts[code]}"`);
    throw new InputError(
      some.length > 0
        ? `${label} "${named}" has no job to score. The largest classes are ${some.join(", ")}.`
        : `No job that can be scored has a value for ${classes.by}.`,
    );
  }
  return found;
}

/** The class that was clicked, else the one that is named, else the one with the most selected jobs. */
export function shownClass(
  jobs: Jobs,
  classes: Classes,
  named: string | undefined,
  selection: Selection,
  { only, options }: Viewport,
  ...ignored: string[]
): number {
  // A pinned figure without this option comes from release 0.1.0, where any selection chose the
  // class.
  const isEarlierPin = only && !options?.classChoice;
  const follows =
    isEarlierPin || named === undefined || selection.expressionOf(CLASS_SOURCE) !== undefined;
  const rows = follows ? selection.rows(...ignored) : undefined;
  const selected = rows && largestFirst(classSizes(jobs, classes, rows))[0];
  return selected ?? chosenClass(jobs, classes, named);
}

/** One row per class, largest first, with the mean of each column of `accuracies`. */
export function accuracyByClass(
  jobs: Jobs,
  rows: RowSet | undefined,
  by: string,
  accuracies: Record<string, Float64Array>,
): Table {
  const classes = forecastClasses(jobs, by);
  const { codes, texts, label } = classes.column;
  const sizes = classSizes(jobs, classes, rows);
  const order = largestFirst(sizes);
  const sums = Object.entries(accuracies).map(
    ([name, values]) => [name, tallyOf(rows, codes, texts.length, values)] as const,
  );
  return {
    id: "classes",
    title: "Accuracy by class",
    hint: "Mean forecast accuracy, largest classes first",
    tip: "Click one to select it",
    clock: jobs.clock,
    columns: [
      ...columnsOf({ class: [label, "text"], jobs: ["Jobs", "count"] }),
      ...sums.map(([key]) => ({ key, label: key, unit: "number" as const })),
    ],
    rows: order.map((code) => ({
      class: texts[code],
      jobs: sizes[code],
      ...Object.fromEntries(sums.map(([name, each]) => [name, each[code] / sizes[code]])),
    })),
    sortable: true,
    picks: { source: CLASS_SOURCE, expressions: order.map(classes.pick) },
  };
}

/** The columns of a table of scores. `first` are the leading columns, which name each row. */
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
    meanLogError: ["Log error", "number"],
    underestimated: ["Underestimated", "share"],
    coverage90: ["In the 90% interval", "share"],
    intervalWidth: ["Median width", "ratio"],
    ...(hasDensity && { surprise: ["Negative log-likelihood", "number"] }),
  });
}

export const ACCURACY_HINT =
  "Accuracy is 1 for a perfect forecast, and 0.5 for half or double the run time";
