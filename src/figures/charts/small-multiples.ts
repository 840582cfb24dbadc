import { greatest, rollup } from "d3-array";
import { binsOf } from "../../math/bins";
import { cached } from "../../math/cache";
import type { Numbers } from "../../math/numbers";
import { gather, indicesWhere } from "../../math/order";
import { knownValues, quantile } from "../../math/statistics";
import { tallyOf } from "../../query/aggregates";
import { amongRows, gathered } from "../../query/row-set";
import type { Selection } from "../../query/selection";
import type { Classes } from "../../trace/classes";
import { allOf } from "../../trace/expression/compose";
import { counted, formatValue } from "../../trace/format";
import { coveredArrivals, type Jobs } from "../../trace/jobs";
import type { Axis, BrushAxis, Figure, Layer } from "../figure";
import type { Viewport } from "../presentation";
import { placeOn } from "../scale";
import { markedAnomalies } from "./anomaly-marks";
import { fieldAxis, linearAxis, logAxis, orderAxis } from "./axes";
import { binsBetween, cutAxis } from "./binning";
import { barLayers } from "./histogram";
import { gridSize, scatterLayers } from "./scatter";
import { type Subset, selectionSubsets } from "./subsets";

/** All the small multiples share one clause, so that a brush on one does not empty the others. */
export const CLASS_SOURCE = "class";
const HISTOGRAM = "histogram-of-";
const SLOT = "small-multiple";
const CLASSES_PER_PAGE = 12;

export interface MultiplesOptions {
  axes?: "shared" | "free";
  along?: "time" | "job";
  jobs: Jobs;
  selection: Selection;
  classes: Classes;
  /** The `shift` column, if shifts were detected within these same classes. */
  shifts?: Numbers;
}

/** A class's run times in submission order, and their histogram. */
export type ClassFigures = { series: Figure; histogram: Figure };

/** One page of classes. */
export function smallMultiples(options: MultiplesOptions, codes: number[], viewport: Viewport) {
  const count = Math.max(1, Math.ceil(codes.length / CLASSES_PER_PAGE));
  const {
    selection,
    classes: { column },
  } = options;
  const picked =
    selection.expressionOf(CLASS_SOURCE) &&
    tallyOf(selection.rows(), column.codes, column.texts.length);
  const wanted = (viewport.only?.figure ?? viewport.seek)?.replace(HISTOGRAM, "").normalize();
  const focused = codes.findIndex((code) =>
    wanted ? figureId(options.classes, code) === wanted : picked && picked[code] > 0,
  );
  const focus = focused < 0 ? undefined : figureId(options.classes, codes[focused]);
  const page = Math.min(
    (wanted ? undefined : viewport.page) ?? Math.floor(Math.max(focused, 0) / CLASSES_PER_PAGE),
    count - 1,
  );
  const subsets = selectionSubsets(selection, CLASS_SOURCE);
  const shown = viewport.only
    ? codes.slice(focused, focused + 1)
    : codes.slice(page * CLASSES_PER_PAGE, (page + 1) * CLASSES_PER_PAGE);
  const pairs = shown.map((code) => classFigures(options, code, subsets, viewport));
  return { pairs, pages: { page, count, focus } };
}

const figureId = ({ by, column }: Classes, code: number) => `${by}-${column.texts[code]}`;

function classFigures(
  options: MultiplesOptions,
  code: number,
  allSubsets: Subset[],
  viewport: Viewport,
): ClassFigures {
  const { jobs, classes, shifts, axes, along } = options;
  const rows = classes.members[code];
  const { ys, median } = runtimesOf(rows, jobs);
  const isFree = axes === "free";
  const x = along === "time" ? timeAxisOf(rows, jobs, isFree) : orderAxis(jobs, rows);
  const y = isFree ? logAxis("Run time", "duration", ys) : fieldAxis(jobs, "runtime");
  const [yBrush, binOf] = [brushOn(jobs, "runtime", y.edges), binsOf(ys, y.edges)];
  const subsets = allSubsets.map((subset) => ({
    ...subset,
    rowSet: amongRows(subset.rowSet, rows),
  }));
  const within = classes.pick(code);
  const name = classes.name(code);
  const id = figureId(classes, code);
  const shared = { source: CLASS_SOURCE, clock: jobs.clock, y: y.axis };

  const dots = {
    id,
    slot: SLOT,
    x: x.axis,
    y: y.axis,
    xs: x.values,
    ys,
    rows,
    unringed: shifts && "shift",
  };
  const series: Figure = {
    ...shared,
    id,
    slot: SLOT,
    title: name,
    hint: `${counted(rows.length, "job")}, median ${formatValue(median, "duration", jobs.clock)}`,
    x: x.axis,
    layers: [
      ...scatterLayers(jobs, dots, subsets, viewport),
      ...(shifts
        ? shiftMarkers(rows, x.values, x.axis, jobs, shifts, markerColumns(viewport))
        : []),
    ],
    brush: { x: x.brush, y: yBrush, within },
    uses: shifts && ["shift"],
  };

  const bins = binsBetween(jobs, "runtime", y.edges).map((bin) => ({
    ...bin,
    select: allOf([within, bin.select ?? "true"]),
  }));
  const layers = barLayers(subsets, "y", bins, ({ rowSet }) => tallyOf(rowSet, binOf, bins.length));
  const histogram: Figure = {
    ...shared,
    id: HISTOGRAM + id,
    title: `Run times of ${name}`,
    hint: "Number of jobs in logarithmic bins",
    x: linearAxis(
      "Jobs",
      "count",
      layers[0].marks.map(({ value }) => value),
    ),
    layers,
    sharesY: true,
    brush: { y: yBrush, within },
  };
  return { series, histogram };
}

const runtimesOf = cached((rows: Uint32Array, jobs: Jobs) => {
  const ys = gather(jobs.values("runtime"), rows);
  return { ys, median: quantile(knownValues(ys), 0.5) };
});

const brushOn = (jobs: Jobs, field: string, stops: number[]): BrushAxis => ({
  field,
  unit: jobs.unit(field),
  stops,
});

/** Not cached as a whole, so that what the classes share stays in the cache for the next class. */
function timeAxisOf(rows: Uint32Array, jobs: Jobs, isFree: boolean) {
  const all = coveredArrivals(jobs);
  const values = gathered(all, rows);
  const spanned = isFree && values.some(Number.isFinite) ? values : all;
  const { axis, edges } = cutAxis(jobs, "Submitted", "time", [spanned], {});
  return { axis, brush: brushOn(jobs, "submit", edges), values };
}

const anomaliesByRow = cached(
  (jobs: Jobs) => new Map(markedAnomalies(jobs).map((each) => [each.row, each])),
);

/** Markers that are closer than this cannot be told apart, or pointed at. */
const MARKER_PIXELS = 3;

const markerColumns = (viewport: Viewport) =>
  viewport.isOnScreen ? gridSize(viewport, SLOT, MARKER_PIXELS).columns : Infinity;

/** With more shifts than `columns`, only the largest in each column is marked. */
const shiftMarkers = cached(
  (
    rows: Uint32Array,
    xs: Numbers,
    axis: Axis,
    jobs: Jobs,
    shifts: Numbers,
    columns: number,
  ): Layer[] => {
    const [byRow, placeOf] = [anomaliesByRow(jobs), placeOn(axis)];
    const all = indicesWhere(rows.length, (i) => shifts[rows[i]] && !Number.isNaN(xs[i]));
    const largest = (some: number[]) =>
      greatest(some, (i) => Math.abs(Math.log(shifts[rows[i]]))) ?? some[0];
    const marked =
      all.length > columns
        ? rollup(all, largest, (i) => Math.floor(placeOf(xs[i]) * columns)).values()
        : all;
    const marks = Array.from(marked, (i) => {
      const { note, select } = byRow.get(rows[i]) ?? {};
      return { x: xs[i], note, select };
    });
    return marks.length > 0 ? [{ kind: "markers", name: "Shift", colour: "alert", marks }] : [];
  },
);
