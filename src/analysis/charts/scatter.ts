import { tally } from "../../math/bins";
import { indicesWhere } from "../../math/order";
import type { Viewport } from "../../result/analysis";
import type { Axis, Layer, Mark, Size } from "../../result/figure";
import { placeOn } from "../../result/scale";
import { cellAt } from "../../trace/columns";
import { equals } from "../../trace/expression/compose";
import type { Jobs } from "../../trace/jobs";
import type { Shade } from "./shades";

const MOST_SEPARATE_DOTS = 500;
const UNMEASURED: Size = { width: 640, height: 320 };
/** Roughly what the axes take from a figure's size. */
const MARGINS: Size = { width: 60, height: 30 };

/** How many cells of this many pixels fit in a figure's plot. */
export function gridSize(viewport: Viewport, id: string, cellPixels: number) {
  const { width, height } = viewport.sizes[id] ?? UNMEASURED;
  return {
    columns: Math.max(8, Math.round((width - MARGINS.width) / cellPixels)),
    rows: Math.max(8, Math.round((height - MARGINS.height) / cellPixels)),
  };
}

export interface Dots {
  id: string;
  x: Axis;
  y: Axis;
  xs: Float64Array;
  ys: Float64Array;
  markOf?: (dot: number) => Mark;
}

/** A dot for each item while they are few, and a grid of counts when they are many. */
export function scatterLayers(
  jobs: Jobs,
  { id, x, y, xs, ys, markOf }: Dots,
  shades: (Shade & { select?: string })[],
  viewport: Viewport,
): Layer[] {
  if (xs.length <= MOST_SEPARATE_DOTS) {
    return shades.map(({ name, colour, mask, select }) => {
      const dots = indicesWhere(
        xs.length,
        (i) => (!mask || mask[i]) && !Number.isNaN(xs[i] + ys[i]),
      );
      const marks = Array.from(dots, (i) => ({ x: xs[i], y: ys[i], select, ...markOf?.(i) }));
      return { kind: "points", name, colour, radius: 2, marks };
    });
  }
  const { columns, rows } = gridSize(viewport, id, xs.length < 20_000 ? 2.5 : 2);
  const cells = jobs.memo(
    ys,
    id,
    () => cellsOf(xs, ys, x, y, columns, rows),
    JSON.stringify([columns, rows, x, y]),
  );
  return shades.map(({ name, colour, mask, select }) => {
    const count = () => tally(cells, columns * rows, mask);
    const values = mask ? count() : jobs.memo(cells, "all", count);
    return { kind: "grid", holds: "counts", name, colour, columns, rows, values, select };
  });
}

function cellsOf(
  xs: Float64Array,
  ys: Float64Array,
  x: Axis,
  y: Axis,
  columns: number,
  rows: number,
) {
  const [placeX, placeY] = [placeOn(x), placeOn(y)];
  const cells = new Int32Array(xs.length);
  for (let i = 0; i < xs.length; i++) {
    const column = Math.min(columns - 1, Math.floor(placeX(xs[i]) * columns));
    const row = Math.min(rows - 1, Math.floor(placeY(ys[i]) * rows));
    cells[i] = column >= 0 && row >= 0 ? row * columns + column : -1;
  }
  return cells;
}

/** Names one job in a tooltip, and selects it on a click. */
export function jobMark(jobs: Jobs, row: number): Mark {
  const id = cellAt(jobs.find("id"), row);
  const user = cellAt(jobs.find("user"), row);
  const note = [`Job ${id ?? "with no number"}${user === null ? "" : `, user ${user}`}`];
  return id === null ? { note } : { note, select: equals("id", id) };
}
