import type { RowSet } from "../../query/row-set";
import type { Selection } from "../../query/selection";
import type { Colour } from "../figure";

export interface Subset {
  name: string;
  colour: Colour;
  /** Absent for all jobs. */
  rowSet?: RowSet;
}

/**
 * The layers of a linked chart, back to front: the whole workload, the jobs that the other charts
 * select, and those of them within this chart's own brush.
 */
export function selectionSubsets(selection: Selection, source: string): Subset[] {
  const subsets = subsetsWithin(selection.rows());
  const rowSet = selection.rows(source);
  if (!rowSet || rowSet === selection.rows()) return subsets;
  return subsets.toSpliced(1, 0, { name: "Without this brush", colour: "unbrushed", rowSet });
}

/** For a chart with no brush of its own. */
export function subsetsWithin(rowSet: RowSet | undefined): Subset[] {
  if (!rowSet) return [{ name: "Jobs", colour: "selected" }];
  return [
    { name: "All jobs", colour: "all" },
    { name: "Selected", colour: "selected", rowSet },
  ];
}
