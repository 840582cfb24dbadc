import { range } from "d3-array";
import { linearAxis, signedAxis } from "../../figures/charts/axes";
import { binsBetween } from "../../figures/charts/binning";
import { comparedHistograms, countedBars } from "../../figures/charts/histogram";
import { lineOf } from "../../figures/charts/lines";
import type { Figure } from "../../figures/figure";
import { binsOf } from "../../math/bins";
import { autocorrelation } from "../../math/time-series";
import { aggregate, sumOf, valuesIn } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import { counted, formatValue } from "../../trace/format";
import type { ForecastRun } from "./run";

const LAGS = 30;
const MAX_CORRELATED = 50_000;
const SIGNED_EDGES = [...range(-10, 21).map((tenths) => tenths / 10), Infinity];
/** The last bin is unbounded, and is drawn as ending here. */
const SIGNED_END = 2.1;

export function ratioHistograms(runs: ForecastRun[]): Figure[] {
  const hint = "Number of jobs; 1× is exact, and 10× is ten times too long";
  const fields = runs.map((run) => ({ ...run, field: `${run.label}.forecastRatio` }));
  return comparedHistograms(fields).map((figure, i) => ({
    ...figure,
    title: `Forecast / actual (${runs[i].label})`,
    hint,
  }));
}

/** The squared distances from the mean of all the values, which keeps their sum small. */
const squares = aggregate((values: Float64Array, centre: number) => ({
  length: values.length,
  size: 1,
  add(rows, totals) {
    for (let i = 0; i < rows.length; i++) totals[0] += (values[rows[i]] - centre) ** 2 || 0;
  },
}));

export function meanAndDeviation(values: Float64Array, rows?: RowSet) {
  const [{ mean, count }, centre] = [sumOf(rows, values), sumOf(undefined, values).mean];
  const spread = Math.max(0, squares(rows, values, centre)[0] - count * (mean - centre) ** 2);
  return { mean, deviation: count > 1 ? Math.sqrt(spread / (count - 1)) : NaN };
}

export function signedErrors(runs: ForecastRun[]): Figure[] {
  const figures = runs.map(({ label, jobs, result, selection }): Figure => {
    const field = `${label}.forecastError`;
    const { values } = result.columns.forecastError;
    const binOf = binsOf(values, SIGNED_EDGES);
    const bins = binsBetween(jobs, field, SIGNED_EDGES, false).map((bin) => ({
      ...bin,
      to: Math.min(bin.to, SIGNED_END),
    }));
    const { mean, deviation } = meanAndDeviation(values, selection.rows());
    const [centre, spread] = [mean, deviation].map((each) =>
      formatValue(each, "share", jobs.clock),
    );
    const stops = SIGNED_EDGES.with(-1, SIGNED_END);
    return {
      id: field,
      source: field,
      title: `Relative error (${label})`,
      hint: `Mean ${centre}, standard deviation ${spread}; the last bar is 200% or more`,
      clock: jobs.clock,
      x: {
        label: "(Forecast − actual) / actual",
        unit: "share",
        scale: "linear",
        from: -1,
        to: SIGNED_END,
      },
      ...countedBars(jobs, selection, field, { bins, binOf }),
      brush: { x: { field, unit: "share", stops, values: SIGNED_EDGES } },
    };
  });
  const to = Math.max(...figures.map(({ y }) => y.to));
  return figures.map((figure) => ({ ...figure, y: { ...figure.y, to } }));
}

export function residualAutocorrelation(runs: ForecastRun[]): Figure {
  let isTruncated = false;
  const layers = runs.map((run) => {
    const [rows, ratios] = [run.selection.rows(), run.result.columns.forecastRatio.values];
    isTruncated ||= sumOf(rows, ratios).count > MAX_CORRELATED;
    const residuals = valuesIn(rows, ratios, MAX_CORRELATED).map(Math.log);
    return lineOf(
      run,
      autocorrelation(residuals, LAGS).map((y, i) => ({ x: i + 1, y })),
    );
  });
  const among = isTruncated ? `, for the first ${counted(MAX_CORRELATED, "job")}` : "";
  return {
    id: "residual-autocorrelation",
    source: "residual-autocorrelation",
    title: "Autocorrelation of errors",
    hint: `The error is ln(forecast / actual)${among}`,
    clock: runs[0].jobs.clock,
    x: linearAxis("Lag in jobs, in submission order", "count", [LAGS]),
    y: signedAxis(
      "Correlation",
      "number",
      layers.flatMap(({ marks }) => marks.map(({ y }) => y)),
    ),
    titledAxes: true,
    legend: true,
    layers,
  };
}
