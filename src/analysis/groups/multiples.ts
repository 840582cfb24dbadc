import { range } from "d3-array";
import { binsOf, tally } from "../../math/bins";
import { gather, indicesWhere } from "../../math/order";
import { knownValues, quantile } from "../../math/statistics";
import type { Viewport } from "../../result/analysis";
import type { BrushAxis, Figure, Layer } from "../../result/figure";
import { counted, formatTime, formatValue } from "../../result/format";
import { allOf } from "../../trace/expression/compose";
import type { Jobs } from "../../trace/jobs";
import type { Selection } from "../../trace/selection";
import { fieldAxis, linearAxis } from "../charts/axes";
import { binsBetween } from "../charts/binning";
import { barLayers } from "../charts/histogram";
import { scatterLayers } from "../charts/scatter";
import { type Shade, shadesOf } from "../charts/shades";
import { type Classes, className, classPick } from "./classes";

/** All the small multiples share one clause, so that a brush on one does not empty the others. */
export const CLASS_SOURCE = "class";
const HISTOGRAM = "histogram-of-";
const CLASSES_A_PAGE = 12;
const MOST_STOPS = 150;

export interface MultiplesOf {
  jobs: Jobs;
  selection: Selection;
  classes: Classes;
  /** The `shift` column, where it was found within these classes. */
  shifts?: Float64Array;
  /** What a click on the shift at a job selects. */
  shiftPick?: (row: number) => string;
}

/** One page of classes: for each, its run times in submission order and then their histogram. */
export function multiples(of: MultiplesOf, codes: number[], viewport: Viewport) {
  const count = Math.max(1, Math.ceil(codes.length / CLASSES_A_PAGE));
  const { mask } = of.selection;
  const picks = mask !== of.selection.ignoring(CLASS_SOURCE);
  const wanted = (viewport.only?.figure ?? viewport.seek)?.replace(HISTOGRAM, "");
  const focused = codes.findIndex((code) =>
    wanted
      ? figureId(of.classes, code) === wanted
      : picks && of.classes.members[code].some((row) => mask?.[row]),
  );
  const focus = focused < 0 ? undefined : figureId(of.classes, codes[focused]);
  const page = Math.min(
    (wanted ? undefined : viewport.page) ?? Math.floor(Math.max(focused, 0) / CLASSES_A_PAGE),
    count - 1,
  );
  const shades = shadesOf(of.selection, CLASS_SOURCE);
  const shown = viewport.only
    ? codes.slice(focused, focused + 1)
    : codes.slice(page * CLASSES_A_PAGE, (page + 1) * CLASSES_A_PAGE);
  const figures = shown.flatMap((code) => classFigures(of, code, shades, viewport));
  return { figures, pages: { page, count, focus } };
}

const figureId = ({ by, column }: Classes, code: number) => `${by}-${column.texts[code]}`;

function classFigures(
  of: MultiplesOf,
  code: number,
  allShades: Shade[],
  viewport: Viewport,
): Figure[] {
  const { jobs, classes } = of;
  const rows = classes.members[code];
  const y = fieldAxis(jobs, "runtime");
  const { xs, ys, binOf, median } = jobs.memo(rows, "run times", () => {
    const ys = gather(jobs.numbers("runtime"), rows);
    const median = quantile(knownValues(ys), 0.5);
    return { xs: ys.map((_, i) => i + 0.5), ys, binOf: binsOf(ys, y.edges), median };
  });
  const shades = allShades.map((shade) => ({
    ...shade,
    mask: shade.mask && gather(shade.mask, rows),
  }));
  const within = classPick(classes.by, classes.column, code);
  const name = className(classes.column, code);
  const id = figureId(classes, code);
  const shared = { source: CLASS_SOURCE, clock: jobs.clock, y: y.axis };

  const x = { ...linearAxis("Job, in submission order", "count", []), to: rows.length };
  const dots = { id, x, y: y.axis, xs, ys, rows };
  const series: Figure = {
    ...shared,
    id,
    title: name,
    hint: `${counted(rows.length, "job")}, median ${formatValue(median, "duration", jobs.clock)}`,
    x,
    layers: [...scatterLayers(jobs, dots, shades, viewport), ...shiftMarkers(of, rows)],
    brush: { x: submissionStops(jobs, rows), y: y.brush, within },
    uses: of.shifts && ["shift"],
  };

  const bins = binsBetween(jobs, "runtime", y.edges).map((bin) => ({
    ...bin,
    select: allOf([within, bin.select ?? "true"]),
  }));
  const layers = barLayers(shades, "y", bins, ({ mask }) => tally(binOf, bins.length, mask));
  const histogram: Figure = {
    ...shared,
    id: HISTOGRAM + id,
    title: `Run times of ${name}`,
    hint: "Jobs in logarithmic bins",
    x: linearAxis(
      "Jobs",
      "count",
      layers[0].marks.map(({ value }) => value),
    ),
    layers,
    sharesY: true,
    brush: { y: y.brush, within },
  };
  return [series, histogram];
}

/** The axis counts jobs, but a brush on it selects by their submission times. */
function submissionStops(jobs: Jobs, rows: Uint32Array): BrushAxis {
  const submit = jobs.numbers("submit");
  const startsASecond = (i: number) => i === 0 || submit[rows[i]] > submit[rows[i - 1]];
  const firstOfItsSecond = (i: number) => {
    let first = i;
    while (!startsASecond(first)) first--;
    return first;
  };
  const stops = [
    ...new Set(range(0, rows.length, Math.ceil(rows.length / MOST_STOPS)).map(firstOfItsSecond)),
  ];
  const values = [...stops.map((i) => submit[rows[i]]), submit[rows[rows.length - 1]] + 1];
  return { field: "submit", unit: "time", stops: [...stops, rows.length], values };
}

function shiftMarkers({ jobs, shifts, shiftPick }: MultiplesOf, rows: Uint32Array): Layer[] {
  if (!shifts) return [];
  const marks = Array.from(
    indicesWhere(rows.length, (i) => shifts[rows[i]]),
    (i) => ({
      x: i,
      note: [
        `Shift on ${formatTime(jobs.numbers("submit")[rows[i]], jobs.clock)}`,
        `Median run time changes ${formatValue(shifts[rows[i]], "ratio", jobs.clock)}`,
      ],
      select: shiftPick?.(rows[i]),
    }),
  );
  return marks.length > 0 ? [{ kind: "markers", name: "Shift", colour: "alert", marks }] : [];
}
