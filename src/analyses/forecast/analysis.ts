import type { IssuedForecasts } from "../../engines/prediction/forecasting";
import { accuraciesOf, scoresOf } from "../../engines/prediction/scores";
import { fieldAxis, linearAxis } from "../../figures/charts/axes";
import { binned } from "../../figures/charts/binning";
import { scatterLayers } from "../../figures/charts/scatter";
import { CLASS_SOURCE } from "../../figures/charts/small-multiples";
import { selectionSubsets } from "../../figures/charts/subsets";
import type { Figure, Layer } from "../../figures/figure";
import { findingsTable } from "../../figures/findings";
import { deferredIfSelected, type Viewport } from "../../figures/presentation";
import type { Table } from "../../figures/table";
import { binsOf } from "../../math/bins";
import { cached } from "../../math/cache";
import { sumsBy } from "../../query/aggregates";
import { type RowSet, rowSetOf, within } from "../../query/row-set";
import { formatRange } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { isColumn } from "../../trace/method-names";
import { coverage, percentiles } from "./calibration";
import { ratioHistograms, residualAutocorrelation, signedErrors } from "./errors";
import type { ForecastRun } from "./run";
import { ACCURACY_HINT, accuracyByClass, scoreColumns } from "./tables";

export { run } from "./run";

const MAX_PERIODS = 60;

export function present(runs: ForecastRun[], viewport: Viewport) {
  return {
    tables: {
      scores: deferredIfSelected(runs[0].selection, () => scoresTable(runs)),
      findings: cautionsOf(runs),
      classes: classTable(runs),
    },
    figures: {
      overTime: accuracyOverTime(runs),
      coverage: coverage(runs),
      percentiles: percentiles(runs),
      autocorrelation: residualAutocorrelation(runs),
      againstActual: runs.map((run) => againstActualFigure(run, runs, viewport)),
      ratios: ratioHistograms(runs),
      errors: signedErrors(runs),
    },
  };
}

const scoresAmong = cached((rows: RowSet | undefined, issued: IssuedForecasts, jobs: Jobs) =>
  scoresOf(jobs, issued, rows?.first(Infinity)),
);

function cautionsOf(runs: ForecastRun[]): Table | undefined {
  const rows = runs.flatMap(({ result }) => result.tables.flatMap(({ rows }) => rows));
  const sentences = [...new Set(rows.map(({ finding }) => String(finding)))];
  return rows.length > 0
    ? findingsTable(runs[0].jobs.clock, { "Your columns": sentences })
    : undefined;
}

const withForecasts = cached((...forecasts: Float64Array[]) => {
  const mask = new Uint8Array(forecasts[0].length).map((_, job) =>
    Number(forecasts.every((each) => !Number.isNaN(each[job]))),
  );
  return mask.includes(0) ? rowSetOf(mask) : undefined;
});

/** A column may cover only some jobs. The runs under the same rules are then compared on those. */
function comparedRows(
  { selection, rules }: ForecastRun,
  runs: ForecastRun[],
  ...ignored: string[]
) {
  const columns = runs.filter(
    (run) =>
      isColumn(run.parameters.predictor) && JSON.stringify(run.rules) === JSON.stringify(rules),
  );
  const covered =
    columns.length > 0
      ? withForecasts(...columns.map(({ result }) => result.model.forecast))
      : undefined;
  const selected = selection.rows(...ignored);
  return {
    rows: covered ? within(selected, covered) : selected,
    isNarrowed: covered !== undefined,
  };
}

function scoresTable(runs: ForecastRun[]): Table {
  const rows = runs.map((run) => ({
    run: run.label,
    ...scoresAmong(comparedRows(run, runs).rows, run.result.model, run.jobs),
  }));
  const isNarrowed = runs.some((run) => comparedRows(run, runs).isNarrowed);
  return {
    id: "scores",
    title: "Scores",
    hint: `Over the selected jobs${isNarrowed ? " for which every column has a value" : ""}. ${ACCURACY_HINT}`,
    clock: runs[0].jobs.clock,
    columns: scoreColumns({ run: ["Predictor", "text"] }, rows),
    rows,
    colours: runs.map(({ colour }) => colour),
  };
}

/** Runs whose rules differ from the last run's cover different jobs, so they get no column. */
function classTable(runs: ForecastRun[]): Table {
  const last = runs[runs.length - 1];
  const { jobs, rules } = last;
  const alike = runs.filter((run) => JSON.stringify(run.rules) === JSON.stringify(rules));
  const accuracies = alike.map(({ label, result }) => [label, accuraciesOf(jobs, result.model)]);
  return accuracyByClass(
    jobs,
    comparedRows(last, runs, CLASS_SOURCE).rows,
    "user",
    Object.fromEntries(accuracies),
  );
}

function accuracyOverTime(runs: ForecastRun[]): Figure {
  const { axis, edges, brush, period } = binned(runs[0].jobs, "submit", { bins: MAX_PERIODS });
  const { clock } = runs[0].jobs;
  const layers = runs.map(({ label, colour, jobs, result, selection }): Layer => {
    const periodOf = binsOf(jobs.values("submit"), edges);
    const means = sumsBy(
      selection.rows("submit"),
      periodOf,
      edges.length - 1,
      accuraciesOf(jobs, result.model),
    );
    const marks = means.map(({ mean }, i) => ({
      x: (edges[i] + edges[i + 1]) / 2,
      y: mean,
      note: [formatRange(edges[i], edges[i + 1], "time", clock)],
    }));
    return { kind: "line", name: label, colour, marks };
  });
  return {
    id: "accuracy-over-time",
    source: "submit",
    title: "Forecast accuracy over time",
    hint: `Mean accuracy${runs[0].selection.rows() ? " on the selected jobs" : ""}, per ${period}`,
    tip: "Drag to select",
    clock,
    x: axis,
    y: linearAxis("Accuracy", "number", [1]),
    layers,
    legend: true,
    brush: { x: brush },
  };
}

const whereScored = cached((forecasts: Float64Array, ratios: Float64Array) =>
  forecasts.map((value, job) => (Number.isNaN(ratios[job]) ? NaN : value)),
);

function againstActualFigure(
  { label, jobs, result, selection }: ForecastRun,
  runs: ForecastRun[],
  viewport: Viewport,
): Figure {
  const field = `${label}.forecast`;
  const peers = runs.flatMap((run) => [
    run.jobs.values("runtime"),
    run.result.columns.forecast.values,
  ]);
  const [x, y] = [fieldAxis(jobs, "runtime", peers), fieldAxis(jobs, field, peers)];
  const { forecast, forecastRatio } = result.columns;
  const dots = {
    id: field,
    x: x.axis,
    y: y.axis,
    xs: jobs.values("runtime"),
    ys: whereScored(forecast.values, forecastRatio.values),
    rows: "all" as const,
    pickable: true,
  };
  const diagonal = [x.axis.from, x.axis.to].map((end) => ({ x: end, y: end }));
  return {
    id: field,
    source: field,
    title: `Forecast against actual (${label})`,
    hint: "One dot per job; run times above the diagonal were overestimated",
    clock: jobs.clock,
    x: { ...x.axis, label: "Actual run time" },
    y: y.axis,
    titledAxes: true,
    layers: [
      ...scatterLayers(jobs, dots, selectionSubsets(selection, field), viewport),
      { kind: "line", name: "Exact", colour: "ink", guide: true, marks: diagonal },
    ],
    brush: { x: x.brush, y: y.brush },
  };
}
