import { crossed } from "../../math/bins";
import { tallyOf } from "../../query/aggregates";
import type { Selection } from "../../query/selection";
import { allOf } from "../../trace/expression/compose";
import type { Jobs } from "../../trace/jobs";
import type { Figure, HeatCell } from "../figure";
import type { Dimension } from "./dimensions";

/** The cells of two dimensions, row by row, with the jobs that the other charts select counted in each. */
export function heatMap(
  jobs: Jobs,
  selection: Selection,
  source: string,
  x: Dimension,
  y: Dimension,
) {
  const width = x.bins.length;
  const count = width * y.bins.length;
  const cellOf = crossed(y.binOf, y.bins.length, x.binOf, width);
  const rows = selection.rows(source);
  const [counts, selected] = [rows, selection.rows()].map((each) => tallyOf(each, cellOf, count));
  const marks = Array.from(counts, (value, cell): HeatCell => {
    const [column, row] = [cell % width, Math.floor(cell / width)];
    const sides = [x.bins[column], y.bins[row]];
    return {
      column,
      row,
      value,
      faded: selected[cell] < value,
      note: sides.map(({ note }, i) => `${[x, y][i].axis.label.split(",")[0]}: ${note}`),
      select: allOf(sides.map(({ select = "true" }) => select)),
    };
  });
  const frame: Pick<Figure, "source" | "clock" | "x" | "y" | "brush" | "titledAxes"> = {
    source,
    clock: jobs.clock,
    x: x.axis,
    y: y.axis,
    brush: x.brush || y.brush ? { x: x.brush, y: y.brush } : undefined,
    titledAxes: true,
  };
  return { cellOf, rows, marks, frame };
}
