import { sort } from "d3-array";
import type { Result, RunContext } from "../../../contracts/analysis";
import { type Excursion, excursionsOf } from "../../../engines/detection/excursions";
import { backTest, ERRORS_KEPT } from "../../../engines/series/back-test";
import type { ForecastProblem } from "../../../engines/series/forecaster";
import {
  type EvenSeries,
  measuredValues,
  timeAt,
  trainingLength,
} from "../../../engines/series/grid";
import { METHODS, type Method } from "../../../engines/series/methods";
import { findingsTable } from "../../../figures/findings";
import { columnsOf, type Table } from "../../../figures/table";
import { type Clock, DAY } from "../../../math/calendar";
import { InputError } from "../../../trace/errors";
import { counted, formatDuration, formatNumber, formatTime } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { MARKER_RULE, markersTable, strongestFirst } from "../markers";
import type { SeriesForecastParameters } from "./declaration";
import { rmseOf, scoresOf, scoresTable, type TestedMethod, verdictOn } from "./scores";
import { MAX_HORIZON, seriesOf } from "./series-of";

const DEFAULT_HORIZON = 24;
/** The series is at least this many horizons long, so that the warm-up has errors at every lead. */
const MIN_HORIZONS = 12;
/** A whole number of steps counts as a day if it is within this share of one. */
const DAY_MISMATCH = 0.01;
/** The share of the progress bar given to training the network. */
const TRAINING_PROGRESS = 0.9;

export interface SeriesForecastModel {
  series: EvenSeries;
  /** Best first. */
  ranked: TestedMethod[];
  markers: Excursion[];
}

export function run(
  dataset: Jobs,
  parameters: SeriesForecastParameters,
  { onProgress, title }: RunContext<SeriesForecastModel>,
): Result<SeriesForecastModel> {
  const { clock } = dataset;
  const { epochs, seed } = parameters;
  const series = seriesOf(dataset, parameters, title);
  const { values, step, length, ceiling, changes = [] } = series;
  const training = trainingLength(series);
  const horizon = horizonOf(series, parameters.horizon);
  const setting: ForecastProblem = { values, training, horizon, stepsADay: DAY / step };
  const skipped: string[] = [];
  const methods = Object.entries(METHODS).filter(([id]) => id !== "network" || epochs > 0);
  const quickShare = epochs > 0 ? 1 - TRAINING_PROGRESS : 1;
  const trainingOptions = {
    epochs,
    seed,
    onProgress: (share: number) => onProgress?.(quickShare + TRAINING_PROGRESS * share),
  };
  const tested = methods.flatMap(([id, method], i) => {
    const { name, isSimple } = method;
    onProgress?.((quickShare * i) / methods.length);
    const unmet = unmetRequirement(method, setting);
    if (unmet) {
      skipped.push(`${name} is left out: it needs ${unmet}.`);
      return [];
    }
    const { forecast, form } = method.fit(setting, trainingOptions);
    return {
      id,
      name,
      isSimple,
      colour: i,
      form,
      ...backTest(forecast, setting, series.measured, ceiling),
    };
  });
  if (tested[0].leads.some(({ forecasts }) => forecasts === 0)) {
    throw new InputError(
      "The last 30% of the series has too few samples to test forecasts on. Choose a longer step or a shorter horizon.",
    );
  }

  const ranked = sort(tested, rmseOf);
  const times = values.map((_, i) => timeAt(series, i));
  const markers = excursionsOf(times, measuredValues(series), new Set(changes)).sort(
    strongestFirst,
  );
  const { rmse, skill, coverage90 } = scoresOf(ranked[0], ranked);
  return {
    values: { steps: length, step, horizon: horizon * step, rmse, skill: skill ?? 0, coverage90 },
    tables: [
      findingsTable(clock, { Methods: [...verdictOn(ranked, step, clock), ...skipped] }),
      scoresTable(ranked, clock),
      aheadTable(series, ranked[0], clock),
      markersTable(markers, clock),
    ],
    columns: {},
    notes: [
      ...series.notes,
      `Each method was fitted once, to the first ${formatNumber(training)} of ${counted(length, "step")}. From ${formatTime(timeAt(series, training), clock)} on, it forecast the next ${counted(horizon, "step")} at every step, from the past alone.`,
      `An interval comes from the method's latest ${ERRORS_KEPT} errors at the same lead time that were known at the time.`,
      ...(ceiling !== undefined && ceiling < Infinity
        ? [
            `No forecast is above ${formatNumber(ceiling)}, which is assumed to be the maximum possible.`,
          ]
        : []),
      MARKER_RULE,
    ],
    model: { series, ranked, markers },
  };
}

/** What a method needs and lacks, in words, or undefined if it can run. */
function unmetRequirement(
  { isDaily, needs }: Method,
  setting: ForecastProblem,
): string | undefined {
  const { stepsADay, training } = setting;
  if (isDaily && Math.abs(Math.round(stepsADay) / stepsADay - 1) > DAY_MISMATCH)
    return "a step that divides a day";
  const needed = needs?.(setting) ?? 0;
  if (needed <= training) return undefined;
  return `${counted(needed, "step")} to learn from, and has ${formatNumber(training)}`;
}

/** In steps. */
function horizonOf({ length, step }: EvenSeries, seconds?: number): number {
  const most = Math.min(MAX_HORIZON, Math.floor(length / MIN_HORIZONS));
  if (seconds === undefined) return Math.min(DEFAULT_HORIZON, Math.floor(most / 2));
  const horizon = Math.max(1, Math.round(seconds / step));
  if (horizon <= most) return horizon;
  throw new InputError(
    `The horizon can be at most ${counted(most, "step")} of ${formatDuration(step)} here: a twelfth of the series, and never over ${MAX_HORIZON} steps. Choose a shorter one${most === MAX_HORIZON ? ", or a longer step" : ""}.`,
  );
}

function aheadTable(series: EvenSeries, { name, ahead }: TestedMethod, clock: Clock): Table {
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
