import { range } from "d3-array";
import type { RunView } from "../../../contracts/analysis";
import type { IssuedForecasts } from "../../../engines/prediction/forecasting";
import { scoredAmong } from "../../../engines/prediction/scored";
import { accuraciesOf, scoresOf } from "../../../engines/prediction/scores";
import { linearAxis, logAxis, orderAxis } from "../../../figures/charts/axes";
import { lineOf } from "../../../figures/charts/lines";
import { scatterLayers } from "../../../figures/charts/scatter";
import { CLASS_SOURCE } from "../../../figures/charts/small-multiples";
import { subsetsWithin } from "../../../figures/charts/subsets";
import type { Figure } from "../../../figures/figure";
import { deferredIfSelected, type Stat, type Viewport } from "../../../figures/presentation";
import { cached } from "../../../math/cache";
import { gather } from "../../../math/order";
import { amongRows, rowsAmong } from "../../../query/row-set";
import { counted } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { forecastLayers, stepNote } from "../charts";
import { SCORES } from "../declaration";
import { meanAndDeviation } from "../errors";
import { accuracyByClass, forecastClasses, shownClass } from "../tables";
import { arrivalFigure } from "./arrival";
import type { ClassParameters } from "./declaration";
import { type Fit, fitRuntimes, fitTable, tooFewFor } from "./fit";
import { nextJobTable } from "./next-job";
import { regimeFigures } from "./regimes";
import type { ClassModel } from "./run";

export { run } from "./run";

type ClassRun = RunView<ClassParameters, ClassModel>;

/** The selection clause of the brushed time range. It must not change which class is shown. */
const TIME_RANGE_SOURCE = "submit";
const CURVE_POINTS = 200;

export function present([view]: ClassRun[], viewport: Viewport) {
  const { jobs, selection, parameters, result } = view;
  const classes = forecastClasses(jobs, parameters.by);
  const code = shownClass(jobs, classes, parameters.class, selection, viewport, TIME_RANGE_SOURCE);
  const [members, name] = [classes.members[code], classes.name(code)];
  const rows = scoredAmong(jobs, members);
  /** For the parts that take a pass over the class's selected jobs. */
  const ofSelected = <Part>(make: (selected: Uint32Array) => Part) =>
    deferredIfSelected(selection, () => make(rowsAmong(selection.rows(), rows)));
  const accuracy = accuraciesOf(jobs, result.model.issued);
  return {
    stats: ofSelected((selected) => stats(view, selected)),
    tables: {
      classes: accuracyByClass(jobs, selection.rows(CLASS_SOURCE), parameters.by, {
        Accuracy: accuracy,
      }),
      nextJob: nextJobTable(jobs, classes, code, result.model.next[code]),
      errors: ofSelected((selected) =>
        fitTable(jobs, fitOf(selected, jobs, parameters), parameters),
      ),
    },
    figures: {
      runTimes: runTimes(view, rows, name, viewport),
      fit: ofSelected((selected) =>
        fitFigure(view, selected, name, fitOf(selected, jobs, parameters), viewport),
      ),
      arrival: arrivalFigure(jobs, members, parameters.within),
      ...regimeFigures(jobs, members),
    },
  };
}

const fitOf = cached((rows: Uint32Array, jobs: Jobs, parameters: ClassRun["parameters"]) =>
  fitRuntimes(jobs, rows, parameters),
);

function stats({ jobs, result }: ClassRun, selectedRows: Uint32Array): Stat[] {
  const { issued } = result.model;
  const runtime = jobs.numbers("runtime");
  const scores = scoresOf(jobs, issued, selectedRows);
  const signed = meanAndDeviation(
    Float64Array.from(selectedRows, (job) => issued.forecast[job] / runtime[job] - 1),
  );
  return [
    ...(["jobs", "accuracy", "meanAbsoluteError", "coverage90"] as const).map((key) => ({
      ...SCORES[key],
      value: scores[key],
    })),
    { label: "Median interval width", unit: "ratio", value: scores.intervalWidth },
    { label: "Mean signed error", unit: "share", value: signed.mean },
    { label: "SD of signed error", unit: "share", value: signed.deviation },
  ];
}

const classPlot = cached((rows: Uint32Array, issued: IssuedForecasts, jobs: Jobs) => {
  const ys = gather(jobs.values("runtime"), rows);
  const y = logAxis("Run time", "duration", ys, gather(issued.forecast, rows)).axis;
  const [band, line] = forecastLayers(issued, rows, y);
  return { ys, y, band, line };
});

function runTimes(
  { jobs, result, selection }: ClassRun,
  rows: Uint32Array,
  name: string,
  viewport: Viewport,
): Figure {
  const { issued } = result.model;
  const x = orderAxis(jobs, rows);
  const { ys, y, band, line } = classPlot(rows, issued, jobs);
  const id = "class-run-times";
  const subsets = subsetsWithin(amongRows(selection.rows(), rows));
  const dots = { id, x: x.axis, y, xs: x.values, ys, rows, pickable: true };
  return {
    id,
    source: TIME_RANGE_SOURCE,
    title: `Run times of ${name}`,
    hint: `One dot per job${stepNote(rows.length)}`,
    tip: "Drag to select a range of jobs",
    clock: jobs.clock,
    x: x.axis,
    y,
    titledAxes: true,
    legend: true,
    layers: [band, line, ...scatterLayers(jobs, dots, subsets, viewport)],
    brush: { x: x.brush },
  };
}

function fitFigure(
  { jobs, parameters }: ClassRun,
  rows: Uint32Array,
  name: string,
  fit: Fit,
  viewport: Viewport,
): Figure {
  const { degree, fitTo } = parameters;
  const ys = gather(jobs.numbers("runtime"), rows);
  const curve = range(fit ? CURVE_POINTS + 1 : 0).map((step) => {
    const i = (step / CURVE_POINTS) * (rows.length - 1);
    return { x: i + 0.5, y: fit?.secondsAt(i) ?? NaN };
  });
  const x = {
    ...linearAxis("Selected jobs, in submission order", "count", []),
    to: rows.length || 1,
  };
  const y =
    fitTo === "seconds"
      ? linearAxis("Run time", "duration", ys)
      : logAxis("Run time", "duration", ys).axis;
  const id = "fit";
  const dots = { id, x, y, xs: ys.map((_, i) => i + 0.5), ys, rows, pickable: true };
  const inside = curve.map((mark) =>
    mark.y >= y.from && mark.y <= y.to ? mark : { ...mark, y: NaN },
  );
  return {
    id,
    source: id,
    title: "Polynomial fit to run times",
    hint: `Not a forecast: degree ${degree}, fitted in hindsight to ${counted(rows.length, "job")} of ${name}, on a ${fitTo === "seconds" ? "linear" : "log"} scale`,
    clock: jobs.clock,
    x,
    y,
    layers: [
      ...scatterLayers(jobs, dots, subsetsWithin(undefined), viewport),
      lineOf({ label: "Fit", colour: "alert" }, inside),
    ],
    titledAxes: true,
    legend: true,
    missing: fit ? undefined : tooFewFor(degree),
  };
}
