import type { Result, RunContext, RunView } from "../../contracts/analysis";
import { type Deferrable, statsOf, type Viewport } from "../../figures/presentation";
import type { Jobs } from "../../trace/jobs";
import { scopeOf, splitAmong, valuesOf } from "./causes";
import { VALUES, type WaitsParameters } from "./declaration";
import { byCause, byClassFigure, overTimeFigure, unsplit } from "./figures";
import { findingsOf, notesOf } from "./findings";
import { causesTable, classesTable, periodsTable } from "./tables";

const MAX_CLASSES = 2000;

export function run(
  jobs: Jobs,
  parameters: WaitsParameters,
  { whole = jobs }: RunContext<null>,
): Result<null> {
  const scope = scopeOf(jobs, whole, parameters);
  return {
    values: valuesOf(splitAmong(scope)),
    tables: [findingsOf(scope), causesTable(scope), classesTable(scope), periodsTable(scope)],
    columns: {},
    notes: notesOf(scope, parameters),
    model: null,
  };
}

export function present(
  [{ jobs, whole, selection, parameters }]: RunView<WaitsParameters, null>[],
  { isOnScreen }: Viewport,
) {
  const scope = scopeOf(jobs, whole, parameters);
  const [rows, ofAnyClass, ofAnyTime] = [
    selection.rows(),
    selection.rows(scope.classes.by),
    selection.rows("submit"),
  ];
  // The causes take long to find once, and then follow a brush.
  const afterSweep = <Part>(make: () => Part): Deferrable<Part> => (rows ? make() : make);
  const standIn = isOnScreen && !rows ? unsplit(scope) : undefined;
  return {
    stats: afterSweep(() =>
      statsOf(VALUES, valuesOf(splitAmong(scope)), rows && valuesOf(splitAmong(scope, rows))),
    ),
    figures: {
      byClass: afterSweep(() => byClassFigure(scope, byCause(scope, ofAnyClass))),
      overTime: afterSweep(() => overTimeFigure(scope, byCause(scope, ofAnyTime))),
      unsplitByClass: standIn && byClassFigure(scope, standIn),
      unsplitOverTime: standIn && overTimeFigure(scope, standIn),
    },
    tables: {
      findings: () => findingsOf(scope, rows),
      classes: () => classesTable(scope, ofAnyClass, MAX_CLASSES),
      periods: afterSweep(() => periodsTable(scope, ofAnyTime)),
    },
    notes: notesOf(scope, parameters),
  };
}
