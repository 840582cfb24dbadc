import { sort } from "d3-array";
import { DAY } from "../../math/calendar";
import { roundLength } from "../../math/periods";
import { backTest } from "../../math/series/back-test";
import type { Setting } from "../../math/series/forecaster";
import { METHODS } from "../../math/series/methods";
import type { Result, RunContext } from "../../result/analysis";
import type { Clock } from "../../result/figure";
import { counted, formatDuration, formatNumber, formatTime } from "../../result/format";
import { columnsOf, type Table } from "../../result/table";
import { InputError } from "../../trace/errors";
import type { Jobs } from "../../trace/jobs";
import { findingsTable } from "../series/forecast-figures";
import {
  type EvenSeries,
  MOST_STEPS,
  measureCalled,
  onGrid,
  sourceOf,
  timeAt,
  trainingOf,
} from "../series/grid";
import { isJobTrace } from "../series/parameters";
import type { SeriesForecastParameters } from "./declaration";
import { rmseOf, scoresOf, scoresTable, type Tried, verdictOn } from "./scores";
import { traceSeries } from "./trace-series";

const USUAL_HORIZON = 24;
const MOST_HORIZON = 400;
/** The series is at least this many horizons long, so that the warm-up has errors at every lead. */
const LEAST_HORIZONS = 12;
/** Of the progress shown, the part that the network's training takes. */
const TRAINING_PROGRESS = 0.9;

export interface SeriesForecastModel {
  series: EvenSeries;
  /** Best first. */
  ranked: Tried[];
}

export function run(
  dataset: Jobs,
  parameters: SeriesForecastParameters,
  { onProgress }: RunContext<SeriesForecastModel>,
): Result<SeriesForecastModel> {
  const { clock } = dataset;
  const series = seriesOf(dataset, parameters);
  const { values, step, length } = series;
  const training = trainingOf(series);
  const horizon = horizonOf(series, parameters.horizon);
  const setting: Setting = { values, training, horizon, stepsADay: DAY / step };
  const schooling = {
    ...parameters,
    onProgress: (share: number) => onProgress?.(1 - TRAINING_PROGRESS * (1 - share)),
  };

  const leftOut: string[] = [];
  const tried = Object.entries(METHODS).flatMap(([id, method], colour) => {
    const { name, isSimple, needs } = method;
    if ((id === "network" && parameters.epochs === 0) || (id === "yesterday" && step >= DAY))
      return [];
    const needed = needs?.(setting) ?? 0;
    if (needed > training) {
      leftOut.push(
        `${name} is left out: it needs ${counted(needed, "step")} to learn from, and has ${formatNumber(training)}.`,
      );
      return [];
    }
    const { forecast, form } = method.fit(setting, schooling);
    return { id, name, isSimple, colour, form, ...backTest(forecast, setting, series.measured) };
  });
  if (tried[0].leads.some(({ forecasts }) => forecasts === 0)) {
    throw new InputError(
      "The last 30% of the series has too few samples to test forecasts on. Choose a longer step or a shorter horizon.",
    );
  }

  const ranked = sort(tried, rmseOf);
  const { rmse, skill, coverage90 } = scoresOf(ranked[0], ranked);
  return {
    values: { steps: length, step, horizon: horizon * step, rmse, skill: skill ?? 0, coverage90 },
    tables: [
      findingsTable(clock, [...verdictOn(ranked, step, clock), ...leftOut]),
      scoresTable(ranked, clock),
      aheadTable(series, ranked[0], clock),
    ],
    columns: {},
    notes: [
      ...series.notes,
      `Each method was fitted once, to the first ${formatNumber(training)} of ${counted(length, "step")}. From ${formatTime(timeAt(series, training), clock)} on, it forecast the next ${counted(horizon, "step")} at every step, from the past alone.`,
      "An interval comes from the method's latest 500 errors at that lead that were known at the time.",
    ],
    model: { series, ranked },
  };
}

function seriesOf(dataset: Jobs, { measure, series, step }: SeriesForecastParameters): EvenSeries {
  if (isJobTrace(dataset)) return traceSeries(dataset, measure, step);
  const source = sourceOf(dataset, series);
  const least = (source.to - source.from) / (MOST_STEPS - 1);
  const fitting = least > source.interval ? roundLength(least) : source.interval;
  return onGrid(source, measureCalled(dataset, measure), step ?? fitting);
}

/** In steps. */
function horizonOf({ length, step }: EvenSeries, seconds?: number): number {
  const most = Math.min(MOST_HORIZON, Math.floor(length / LEAST_HORIZONS));
  if (seconds === undefined) return Math.min(USUAL_HORIZON, Math.floor(most / 2));
  const horizon = Math.max(1, Math.round(seconds / step));
  if (horizon <= most) return horizon;
  throw new InputError(
    `The horizon can be at most ${counted(most, "step")} of ${formatDuration(step)} here: a twelfth of the series, and never over ${MOST_HORIZON} steps. Choose a shorter one${most === MOST_HORIZON ? ", or a longer step" : ""}.`,
  );
}

function aheadTable(series: EvenSeries, { name, ahead }: Tried, clock: Clock): Table {
  return {
    id: "ahead",
    title: `${series.label}: the best method's forecast (${name})`,
    clock,
    columns: columnsOf({
      time: ["Time", "time"],
      forecast: ["Forecast", series.unit],
      low: ["90% interval, from", series.unit],
      high: ["To", series.unit],
    }),
    rows: ahead.map(({ value, low, high }, lead) => ({
      time: timeAt(series, series.length + lead),
      forecast: value,
      low,
      high,
    })),
  };
}
