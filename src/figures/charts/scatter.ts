import { crossed } from "../../math/bins";
import { cached } from "../../math/cache";
import { codesOf } from "../../math/codes-of";
import { type Codes, mapped, type Numbers, widened } from "../../math/numbers";
import { countAtMost, gather, indicesWhere } from "../../math/order";
import { lastInEachBin, tallyOf } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import { cellAt } from "../../trace/columns";
import { equals } from "../../trace/expression/compose";
import type { Jobs } from "../../trace/jobs";
import type { Axis, Figure, Grid, Items, Layer, Mark, Size } from "../figure";
import type { SingleFigure, Viewport } from "../presentation";
import { placeOn } from "../scale";
import { anomalyRings } from "./anomaly-marks";
import type { Subset } from "./subsets";

const MAX_SEPARATE_DOTS = 500;
/** With more, a figure on screen stays empty until its size is known. */
const MAX_DOTS_COUNTED_TWICE = 500_000;
const DEFAULT_SIZE: Size = { width: 640, height: 320 };
/** Roughly what the axes take from a figure's size. */
const MARGINS: Size = { width: 60, height: 30 };

/** How many cells of this many pixels fit in a figure's plot. */
export function gridSize(viewport: Viewport, id: string, cellPixels: number) {
  const { width, height } = viewport.sizes[id] ?? DEFAULT_SIZE;
  return {
    columns: Math.max(8, Math.round((width - MARGINS.width) / cellPixels)),
    rows: Math.max(8, Math.round((height - MARGINS.height) / cellPixels)),
  };
}

/** What an export asks of this figure, if it is the one wanted. */
export function exportRequestFor({ only }: Viewport, id: string): Partial<SingleFigure> {
  return only?.figure === id ? only : {};
}

export interface Dots extends Pick<Figure, "id" | "slot"> {
  x: Axis;
  y: Axis;
  xs: Numbers;
  ys: Numbers;
  /** If the dots are jobs: their ascending rows, or "all" if dot i is job i. */
  rows?: Uint32Array | "all";
  /** A kind of anomaly, or "all", that gets no ring because the figure marks it another way. */
  unringed?: string;
  /** A click selects a job even where the dots are many. */
  pickable?: boolean;
  /** The true values, where the dots are jittered. */
  exact?: { xs: Numbers; ys: Numbers };
}

/** A dot for each item while they are few, and a grid of counts when they are many. */
export function scatterLayers(
  jobs: Jobs,
  dots: Dots,
  subsets: (Subset & { select?: string })[],
  viewport: Viewport,
): Layer[] {
  const { x, y, unringed } = dots;
  return [
    ...dotLayers(jobs, dots, subsets, viewport),
    ...ringLayers(dots.ys, dots.xs, jobs, dots.rows, { x, y, unringed }),
  ];
}

const ringLayers = cached(
  (
    ys: Numbers,
    xs: Numbers,
    jobs: Jobs,
    rows: Dots["rows"],
    { x, y, unringed }: Pick<Dots, "x" | "y" | "unringed">,
  ): Layer[] => {
    if (!rows || unringed === "all") return [];
    const [across, up] = [placeOn(x), placeOn(y)];
    const isInside = (place: number) => place >= 0 && place <= 1;
    return anomalyRings(jobs, ({ row, kind }) => {
      const dot = rows === "all" ? row : countAtMost(rows, row) - 1;
      const isDrawn = kind !== unringed && (rows === "all" || rows[dot] === row);
      return isDrawn && isInside(across(xs[dot])) && isInside(up(ys[dot]))
        ? { x: xs[dot], y: ys[dot] }
        : undefined;
    });
  },
);

function dotLayers(
  jobs: Jobs,
  dots: Dots,
  subsets: (Subset & { select?: string })[],
  viewport: Viewport,
): Layer[] {
  const { id, xs, ys, rows: jobRows, exact = dots } = dots;
  const asked = exportRequestFor(viewport, id);
  const drawn = (rowSet?: RowSet) =>
    indicesWhere(xs.length, (i) => (!rowSet || rowSet.has(i)) && !Number.isNaN(xs[i] + ys[i]));
  const rowOf = (dot: number) => (jobRows === "all" ? dot : (jobRows?.[dot] ?? 0));

  function itemsOf(rowSet?: RowSet): Items | undefined {
    if (!asked.items) return undefined;
    const shown = drawn(rowSet);
    return {
      ...(jobRows && jobItems(jobs, shown.map(rowOf))),
      x: widened(gather(exact.xs, shown)),
      y: widened(gather(exact.ys, shown)),
    };
  }

  if (xs.length <= MAX_SEPARATE_DOTS) {
    return subsets.map(({ name, colour, rowSet, select }) => {
      const marks = Array.from(drawn(rowSet), (i) => ({
        x: xs[i],
        y: ys[i],
        select,
        ...(jobRows && jobMark(jobs, rowOf(i))),
      }));
      return { kind: "points", name, colour, radius: 2, marks, items: itemsOf(rowSet) };
    });
  }
  const slot = dots.slot ?? id;
  if (viewport.isOnScreen && !viewport.sizes[slot] && xs.length > MAX_DOTS_COUNTED_TWICE) {
    const empty = { columns: 1, rows: 1, values: new Float64Array(1) };
    return subsets.map(({ name, colour }) => ({
      kind: "grid",
      holds: "counts",
      name,
      colour,
      ...empty,
    }));
  }
  const { columns, rows, x, y } = asked.dense ?? {
    ...dots,
    ...gridSize(viewport, slot, xs.length < 20_000 ? 2.5 : 2),
  };
  const cells = cellsOf(ys, xs, x, y, columns, rows);
  function jobIdsOf(rowSet?: RowSet): Grid["jobIds"] {
    const [lastDots, id] = [lastInEachBin(rowSet, cells, columns * rows), jobs.find("id")];
    if (id?.kind === "number")
      return mapped(lastDots, (dot) => (dot < 0 ? NaN : id.values[rowOf(dot)]));
    return Array.from(lastDots, (dot) => (dot < 0 ? null : cellAt(id, rowOf(dot))));
  }
  return subsets.map(({ name, colour, rowSet, select }) => {
    const values = tallyOf(rowSet, cells, columns * rows);
    return {
      kind: "grid",
      holds: "counts",
      name,
      colour,
      columns,
      rows,
      values,
      select,
      items: itemsOf(rowSet),
      ...(dots.pickable && !viewport.only && { jobIds: jobIdsOf(rowSet) }),
    };
  });
}

/** Each value's cell along an axis, or −1. The axis's far end is in the last cell. */
function cellsAlong(values: Numbers, axis: Axis, count: number): Codes {
  const placeOf = placeOn(axis);
  return codesOf(values, count, (value) => {
    const place = placeOf(value);
    return place > 1 ? count : Math.min(count - 1, Math.floor(place * count));
  });
}

const cellsOf = cached(
  (ys: Numbers, xs: Numbers, x: Axis, y: Axis, columns: number, rows: number) =>
    crossed(cellsAlong(ys, y, rows), rows, cellsAlong(xs, x, columns), columns),
);

/** Names one job in a tooltip, and selects it on a click. */
export function jobMark(jobs: Jobs, row: number): Mark {
  const id = cellAt(jobs.find("id"), row);
  const user = cellAt(jobs.find("user"), row);
  const note = [`Job ${id ?? "with no number"}${user === null ? "" : `, user ${user}`}`];
  return id === null ? { note } : { note, select: equals("id", id) };
}

/** The ids of some jobs, for a figure's data. */
export function jobItems(jobs: Jobs, rows: Uint32Array): Pick<Items, "job" | "jobTexts"> {
  const id = jobs.find("id");
  if (id?.kind !== "text") return { job: widened(gather(jobs.values("id"), rows)) };
  return {
    job: new Float64Array(gather(id.codes, rows)).map((code) => (code < 0 ? NaN : code)),
    jobTexts: id.texts,
  };
}
