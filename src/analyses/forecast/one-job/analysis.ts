import type { Result, RunContext, RunView } from "../../../contracts/analysis";
import {
  intervalOf,
  type OnProgress,
  partProgress,
  replay,
} from "../../../engines/prediction/forecasting";
import { makePredictor } from "../../../engines/prediction/list";
import { type Forecast, type Predictor, percentileOf } from "../../../engines/prediction/predictor";
import { forecastNotes, scoredJobs } from "../../../engines/prediction/scored";
import { lineOf } from "../../../figures/charts/lines";
import { jobMark } from "../../../figures/charts/scatter";
import type { Figure, Layer, Point } from "../../../figures/figure";
import { columnsOf, tablesCalled } from "../../../figures/table";
import { firstRowWith } from "../../../trace/columns";
import { InputError } from "../../../trace/errors";
import { formatValue, inSentence } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { shortName } from "../../../trace/method-names";
import { binProbabilities, DENSITY_HINT, onDensityAxes } from "../charts";
import { describeOwnPredictors } from "../own-predictors";
import { predictorsIn } from "../parameters";
import type { JobParameters } from "./declaration";

export interface Densities {
  row: number;
  name: string;
  curves: { predictor: string; marks: Point[] }[];
}

export function run(
  jobs: Jobs,
  parameters: JobParameters,
  { onProgress }: RunContext<Densities>,
): Result<Densities> {
  const notes = forecastNotes(jobs, parameters.classes);
  const row = rowOf(jobs, parameters.job);
  const ids = predictorsIn(parameters.predictors);
  notes.push(...describeOwnPredictors(jobs, ids, parameters.code));
  const forecasts = ids.map((id, i) =>
    forecastAt(
      jobs,
      makePredictor(id, jobs, parameters),
      row,
      partProgress(onProgress, i, ids.length),
    ),
  );
  const [runtime, request] = jobs
    .numbersOf("runtime", "requestedTime")
    .map((values) => values[row]);
  const rows = forecasts.map((forecast, i) => ({
    predictor: shortName(ids[i]),
    forecast: forecast.point,
    ...intervalOf(forecast),
    percentile: runtime > 0 ? percentileOf(forecast, runtime) : NaN,
  }));
  for (const [i, { fallback }] of forecasts.entries())
    if (fallback) notes.push(`${ids[i]}: the forecasts of jobs such as this ${fallback}.`);
  const name = jobMark(jobs, row).note?.[0] ?? "";
  const [ran, asked] = [runtime, request].map((time) =>
    time >= 0 ? formatValue(time, "duration", jobs.clock) : "unknown",
  );
  const table = {
    id: "forecasts",
    title: name,
    hint: `The actual run time was ${ran}, and the requested time ${asked}`,
    clock: jobs.clock,
    columns: columnsOf({
      predictor: ["Predictor", "text"],
      forecast: ["Forecast", "duration"],
      low: ["90% interval, from", "duration"],
      high: ["To", "duration"],
      percentile: ["Percentile of actual run time", "share"],
    }),
    rows,
    colours: ids.map((_, i) => i),
  };
  const curves = forecasts.map((forecast, i) => ({
    predictor: shortName(ids[i]),
    marks: binProbabilities(forecast),
  }));
  return {
    values: { forecast: rows[0].forecast, forecastLow: rows[0].low, forecastHigh: rows[0].high },
    tables: [table],
    columns: {},
    notes,
    model: { row, name, curves },
  };
}

function rowOf(jobs: Jobs, id?: string): number {
  const { rows } = scoredJobs(jobs);
  if (id === undefined) return rows[rows.length - 1];
  const row = firstRowWith(jobs.find("id"), id);
  if (row >= 0) return row;
  throw new InputError(`No job of the workload has the id ${id}.`);
}

function forecastAt(
  jobs: Jobs,
  predictor: Predictor,
  row: number,
  onProgress: OnProgress,
): Forecast {
  const forecasts = replay(jobs, predictor, (share) =>
    onProgress((share * jobs.count) / (row + 1)),
  );
  for (let job = 0; job < row; job++) forecasts.next();
  return forecasts.next().value as Forecast;
}

const MARKED = [
  ["runtime", "Actual run time", "alert"],
  ["requestedTime", "Request", "ink"],
] as const;

export function present([{ jobs, result }]: RunView<JobParameters, Densities>[]) {
  const { row, name, curves } = result.model;
  const marked = MARKED.map(([field, name, colour]) => ({
    name,
    colour,
    x: jobs.numbers(field)[row],
  })).filter(({ x }) => x > 0);
  const { curves: cut, ...axes } = onDensityAxes(
    curves.map(({ marks }) => marks),
    marked.map(({ x }) => x),
  );
  const figure: Figure = {
    id: "density",
    source: "density",
    title: `Run-time forecasts for ${inSentence(name)}`,
    hint: DENSITY_HINT,
    clock: jobs.clock,
    ...axes,
    titledAxes: true,
    legend: true,
    layers: [
      ...curves.map(({ predictor }, i) => lineOf({ label: predictor, colour: i }, cut[i])),
      ...marked.map(
        ({ x, ...look }): Layer => ({
          kind: "markers",
          ...look,
          marks: [{ x, note: [look.name] }],
        }),
      ),
    ],
  };
  return { tables: tablesCalled(result.tables, "forecasts"), figures: { density: figure } };
}
