import { tally } from "../../math/bins";
import type { Presentation, Shown, Viewport } from "../../result/analysis";
import type { Table } from "../../result/table";
import { equals } from "../../trace/expression/compose";
import { classesOf } from "../groups/classes";
import { CLASS_SOURCE, multiples } from "../groups/multiples";
import type { AnomaliesParameters } from "./declaration";
import type { Anomalies } from "./run";

export function present(
  [shown]: Shown<AnomaliesParameters, Anomalies>[],
  viewport: Viewport,
): Presentation {
  const { label, jobs, selection, parameters, result } = shown;
  const pick = (column: string, rank: number) => equals(`${label}.${column}`, rank);

  /** Keeps the rows with a job that the other charts select. */
  function narrowed(table: Table, column: string): Table {
    const { values } = result.columns[column];
    const ranks = jobs.memo(
      values,
      "ranks",
      () => new Int32Array(values.map((rank) => (rank || 0) - 1)),
    );
    const counts = tally(ranks, table.rows.length, selection.ignoring(CLASS_SOURCE));
    const rows = table.rows.filter((_, i) => counts[i] > 0);
    const expressions = rows.map(({ rank }) => pick(column, Number(rank)));
    const columns = table.columns.filter(({ key }) => key !== "id");
    return { ...table, columns, rows, picks: { source: CLASS_SOURCE, expressions } };
  }

  const shifts = narrowed(result.tables[0], "afterShift");
  const flurries = narrowed(result.tables[1], "flurry");
  const codes = new Set(shifts.rows.map(({ rank }) => result.model.shiftClasses[Number(rank) - 1]));
  const of = {
    jobs,
    selection,
    classes: classesOf(jobs, parameters.by),
    shifts: result.columns.shift.values,
    shiftPick: (row: number) => pick("afterShift", result.columns.afterShift.values[row]),
  };
  return { stats: [], tables: [shifts, flurries], ...multiples(of, [...codes], viewport) };
}
