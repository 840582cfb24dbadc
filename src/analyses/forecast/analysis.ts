import { accuraciesOf, scoresOf } from "../../engines/prediction/scores";
import { fieldAxis, linearAxis } from "../../figures/charts/axes";
import { binned } from "../../figures/charts/binning";
import { scatterLayers } from "../../figures/charts/scatter";
import { selectionSubsets } from "../../figures/charts/subsets";
import type { Figure, Layer } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import type { Table } from "../../figures/table";
import { binsOf, tally } from "../../math/bins";
import { formatRange } from "../../trace/format";
import { coverage, percentiles } from "./calibration";
import { ratioHistograms, residualAutocorrelation, signedErrors } from "./errors";
import type { ForecastRun } from "./run";
import { ACCURACY_HINT, accuracyByClass, scoreColumns } from "./tables";

export { run } from "./run";

const MAX_PERIODS = 60;

export function present(runs: ForecastRun[], viewport: Viewport) {
  return {
    tables: { scores: scoresTable(runs), classes: classTable(runs) },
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

function scoresTable(runs: ForecastRun[]): Table {
  const rows = runs.map(({ label, jobs, result, selection }) => ({
    run: label,
    ...scoresOf(jobs, result.model, selection.mask),
  }));
  return {
    id: "scores",
    title: "Scores",
    hint: `Over the selected jobs. ${ACCURACY_HINT}`,
    clock: runs[0].jobs.clock,
    columns: scoreColumns({ run: ["Predictor", "text"] }, rows),
    rows,
    colours: runs.map(({ colour }) => colour),
  };
}

/** Runs whose rules differ from the last run's cover different jobs, so they get no column. */
function classTable(runs: ForecastRun[]): Table {
  const { jobs, selection, rules } = runs[runs.length - 1];
  const alike = runs.filter((run) => JSON.stringify(run.rules) === JSON.stringify(rules));
  const accuracies = alike.map(({ label, result }) => [label, accuraciesOf(jobs, result.model)]);
  return accuracyByClass(jobs, selection, "user", Object.fromEntries(accuracies));
}

function accuracyOverTime(runs: ForecastRun[]): Figure {
  const { axis, edges, brush, period } = binned(
    runs[0].jobs,
    "submit",
    { bins: MAX_PERIODS },
    "accuracy",
  );
  const { clock } = runs[0].jobs;
  const layers = runs.map(({ label, colour, jobs, result, selection }): Layer => {
    const ratio = result.columns.forecastRatio.values;
    const accuracy = accuraciesOf(jobs, result.model);
    const periodsOfScored = () =>
      binsOf(jobs.numbers("submit"), edges).map((bin, job) =>
        Number.isNaN(ratio[job]) ? -1 : bin,
      );
    const bins = jobs.memo(ratio, "periods", periodsOfScored, edges.join());
    const mask = selection.ignoring("submit");
    const counts = tally(bins, edges.length - 1, mask);
    const marks = Array.from(tally(bins, counts.length, mask, accuracy), (sum, i) => ({
      x: (edges[i] + edges[i + 1]) / 2,
      y: sum / counts[i],
      note: [formatRange(edges[i], edges[i + 1], "time", clock)],
    }));
    return { kind: "line", name: label, colour, marks };
  });
  return {
    id: "accuracy-over-time",
    source: "submit",
    title: "Forecast accuracy over time",
    hint: `Mean accuracy${runs[0].selection.mask ? " on the selected jobs" : ""}, per ${period}`,
    tip: "Drag to select",
    clock,
    x: axis,
    y: linearAxis("Accuracy", "number", [1]),
    layers,
    legend: true,
    brush: { x: brush },
  };
}

function againstActualFigure(
  { label, jobs, result, selection }: ForecastRun,
  runs: ForecastRun[],
  viewport: Viewport,
): Figure {
  const field = `${label}.forecast`;
  const peers = runs.flatMap((run) => [
    run.jobs.numbers("runtime"),
    run.result.columns.forecast.values,
  ]);
  const [x, y] = [fieldAxis(jobs, "runtime", peers), fieldAxis(jobs, field, peers)];
  const { forecast, forecastRatio } = result.columns;
  const scored = jobs.memo(forecast, "scored", () =>
    forecast.values.map((value, job) => (Number.isNaN(forecastRatio.values[job]) ? NaN : value)),
  );
  const dots = {
    id: field,
    x: x.axis,
    y: y.axis,
    xs: jobs.numbers("runtime"),
    ys: scored,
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
