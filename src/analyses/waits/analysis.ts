import type { Result, RunContext, RunView } from "../../contracts/analysis";
import { deferredIfSelected, statsOf } from "../../figures/presentation";
import type { Jobs } from "../../trace/jobs";
import { scopeOf, splitAmong, valuesOf } from "./causes";
import { VALUES, type WaitsParameters } from "./declaration";
import { byClassFigure, overTimeFigure } from "./figures";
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

export function present([{ jobs, whole, selection, parameters }]: RunView<
  WaitsParameters,
  null
>[]) {
  const scope = scopeOf(jobs, whole, parameters);
  const [rows, ofAnyClass, ofAnyTime] = [
    selection.rows(),
    selection.rows(scope.classes.by),
    selection.rows("submit"),
  ];
  return {
    stats: statsOf(VALUES, valuesOf(splitAmong(scope)), rows && valuesOf(splitAmong(scope, rows))),
    figures: {
      byClass: byClassFigure(scope, ofAnyClass),
      overTime: overTimeFigure(scope, ofAnyTime),
    },
    tables: {
      findings: () => findingsOf(scope, rows),
      classes: deferredIfSelected(selection, () => classesTable(scope, ofAnyClass, MAX_CLASSES)),
      periods: periodsTable(scope, ofAnyTime),
    },
    notes: notesOf(scope, parameters),
  };
}
