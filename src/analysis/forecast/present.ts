import { binsOf, tally } from "../../math/bins";
import type { Presentation, Shown, Viewport } from "../../result/analysis";
import type { Figure, Layer } from "../../result/figure";
import { formatRange } from "../../result/format";
import { columnsOf, type Table } from "../../result/table";
import { forecastAccuracy } from "../../trace/metrics";
import { fieldAxis, linearAxis, submitAxis } from "../charts/axes";
import { comparedHistograms } from "../charts/histogram";
import { scatterLayers } from "../charts/scatter";
import { shadesOf } from "../charts/shades";
import type { ForecastParameters } from "./declaration";
import { scoresOf } from "./scores";
import { SCORES } from "./values";

type ShownForecast = Shown<ForecastParameters, null>;

const MOST_PERIODS = 60;

export function present(runs: ShownForecast[], viewport: Viewport): Presentation {
  return {
    stats: [],
    tables: [scoresTable(runs)],
    figures: [
      accuracyOverTime(runs),
      ...runs.map((run) => againstActual(run, runs, viewport)),
      ...errors(runs),
    ],
  };
}

function scoresTable(runs: ShownForecast[]): Table {
  return {
    id: "scores",
    title: "Scores",
    hint: "Over the selected jobs. Accuracy is 1 for a perfect forecast, and 0.5 for half or double",
    clock: runs[0].jobs.clock,
    columns: [
      ...columnsOf({ run: ["Predictor", "text"] }),
      ...Object.entries(SCORES).map(([key, about]) => ({ key, ...about })),
    ],
    rows: runs.map(({ label, jobs, result, selection }) => ({
      run: label,
      ...scoresOf(jobs.numbers("runtime"), result.columns, selection.mask),
    })),
    colours: runs.map(({ colour }) => colour),
  };
}

function accuracyOverTime(runs: ShownForecast[]): Figure {
  const { axis, edges, brush, period } = submitAxis(runs[0].jobs, MOST_PERIODS);
  const { clock } = runs[0].jobs;
  const layers = runs.map(({ label, colour, jobs, result, selection }): Layer => {
    const ratio = result.columns.forecastRatio.values;
    const accuracy = jobs.memo(ratio, "accuracy", () =>
      ratio.map((each) => forecastAccuracy(each, 1)),
    );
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
    title: "Accuracy over time",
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

function againstActual(
  { label, jobs, result, selection }: ShownForecast,
  runs: ShownForecast[],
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
  };
  const diagonal = [x.axis.from, x.axis.to].map((end) => ({ x: end, y: end }));
  return {
    id: field,
    source: field,
    title: `Forecast against actual (${label})`,
    hint: "One dot a job; those above the line ran shorter than forecast",
    clock: jobs.clock,
    x: { ...x.axis, label: "Actual run time" },
    y: y.axis,
    titledAxes: true,
    layers: [
      ...scatterLayers(jobs, dots, shadesOf(selection, field), viewport),
      { kind: "line", name: "Exact", colour: "ink", guide: true, marks: diagonal },
    ],
    brush: { x: x.brush, y: y.brush },
  };
}

function errors(runs: ShownForecast[]): Figure[] {
  const hint = "Jobs in logarithmic bins; 1× is exact and 10× is ten times too long";
  const fields = runs.map((run) => ({ ...run, field: `${run.label}.forecastRatio` }));
  return comparedHistograms(fields).map((figure) => ({ ...figure, hint }));
}
