import { range } from "d3-array";
import { linearAxis, signedAxis } from "../../figures/charts/axes";
import { binsBetween } from "../../figures/charts/binning";
import { comparedHistograms, countedBars } from "../../figures/charts/histogram";
import { lineOf } from "../../figures/charts/lines";
import type { Figure } from "../../figures/figure";
import { binsOf } from "../../math/bins";
import { knownValues, totals } from "../../math/statistics";
import { autocorrelation } from "../../math/time-series";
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

export function meanAndDeviation(values: Float64Array) {
  const { mean, count } = totals(values);
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, deviation: count > 1 ? Math.sqrt(squares / (count - 1)) : NaN };
}

export function signedErrors(runs: ForecastRun[]): Figure[] {
  const figures = runs.map(({ label, jobs, result, selection }): Figure => {
    const field = `${label}.forecastError`;
    const { values } = result.columns.forecastError;
    const binOf = jobs.memo(values, "signed", () => binsOf(values, SIGNED_EDGES));
    const bins = binsBetween(jobs, field, SIGNED_EDGES, false).map((bin) => ({
      ...bin,
      to: Math.min(bin.to, SIGNED_END),
    }));
    const { mean, deviation } = meanAndDeviation(knownValues(values, selection.mask));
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
    const ratios = knownValues(run.result.columns.forecastRatio.values, run.selection.mask);
    isTruncated ||= ratios.length > MAX_CORRELATED;
    const residuals = ratios.subarray(0, MAX_CORRELATED).map(Math.log);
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
