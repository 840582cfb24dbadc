import { sum } from "d3-array";
import type { Measure } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { counted, formatDuration, formatNumber } from "../../trace/format";
import { TRAINING_SHARE } from "./back-test";
import { sumOf } from "./members";
import type { Source } from "./source";

export const MOST_STEPS = 20_000;
const LEAST_STEPS = 30;

export interface Grid {
  /** The time of the first step. */
  start: number;
  step: number;
  length: number;
  notes: string[];
}

/** A value for every step. One that was not measured repeats the one before. */
export interface EvenSeries extends Grid, Measure {
  values: Float64Array;
  measured: Uint8Array;
  /** For a sum of series, the steps at which one started or ended. */
  changes?: number[];
  /** An upper limit on the values, such as 100%. */
  ceiling?: number;
}

export const timeAt = ({ start, step }: Grid, index: number) => start + index * step;

export const trainingLength = ({ length }: Grid) => Math.floor(TRAINING_SHARE * length);

/** With NaN in the gaps. */
export const measuredValues = ({ values, measured }: EvenSeries) =>
  values.map((value, i) => (measured[i] ? value : NaN));

/** Keeps only the latest `MOST_STEPS` steps. */
export function gridOf(start: number, step: number, length: number): Grid {
  if (!(length >= LEAST_STEPS)) {
    const history =
      length > 0 ? `${counted(length, "step")} of ${formatDuration(step)}` : "no step";
    throw new InputError(
      `There is too little history: ${history}, and a forecast needs ${LEAST_STEPS}. Load a longer stretch, or choose a shorter step.`,
    );
  }
  if (length <= MOST_STEPS) return { start, step, length, notes: [] };
  return {
    start: start + (length - MOST_STEPS) * step,
    step,
    length: MOST_STEPS,
    notes: [`Only the latest ${formatNumber(MOST_STEPS)} of ${counted(length, "step")} are used.`],
  };
}

/** Steps begin half an interval early, so that a sample that is a little off time stays in its own. */
const stepAt = (time: number, start: number, step: number, { interval }: Source) =>
  Math.floor((time - start + Math.min(interval || step, step) / 2) / step);

/** From a source's first measured step to its last. It is refused if most steps have none. */
export function evenSeries(source: Source, step: number): EvenSeries {
  const { label, from, to, time } = source;
  if (time.length === 0) throw new InputError(`${label} has no samples. Choose another measure.`);
  const whole = gridOf(from, step, stepAt(to, from, step, source) + 1);
  const series = source.stretches.length > 1 ? whileComplete(source, whole) : onGrid(source, whole);
  const lack = whyUnusable(series);
  if (!lack) return series;
  throw new InputError(`${lack} Choose a longer step, or keep one stretch of time with a rule.`);
}

/** Why a series is too sparse to forecast, if it is. */
export function whyUnusable({ label, length, step, measured }: EvenSeries): string | undefined {
  const empty = length - sum(measured);
  if (2 * empty <= length) return undefined;
  return `${label} has no sample in ${formatNumber(empty)} of ${counted(length, "step")} of ${formatDuration(step)}.`;
}

/** The mean of each step's samples, summed over the series. */
export function onGrid(source: Source, grid: Grid): EvenSeries {
  const { label, unit, time } = source;
  const { length, start, step } = grid;
  const summed = sumOf(source, (row) => stepAt(time[row], start, step, source), length);
  return described({ ...grid, label, unit, ...summed }, "With no sample");
}

/** A sum of series, without the steps at either end in which some of them do not report. */
function whileComplete(source: Source, grid: Grid): EvenSeries {
  const { label, unit, time } = source;
  const { start, step } = grid;
  const summed = sumOf(source, (row) => stepAt(time[row], start, step, source), grid.length);
  const [first, end] = [summed.measured.indexOf(1), summed.measured.lastIndexOf(1) + 1];
  const changes = summed.changes.map((at) => at - first);
  const cut = (steps: number, side: string, why: string) =>
    steps > 0 ? [`The ${side} ${formatDuration(steps * step)} is left out, since ${why}.`] : [];
  const notes = [
    ...grid.notes,
    ...cut(first, "first", "some of the series had not begun"),
    ...cut(grid.length - end, "last", "some of the series had ended"),
    ...(changes.length > 0
      ? ["Series that come or go add to the sum while they last. That is not marked as an anomaly."]
      : []),
  ];
  return described(
    {
      ...gridOf(timeAt(grid, first), step, end - first),
      label,
      unit,
      values: summed.values.slice(first, end),
      measured: summed.measured.slice(first, end),
      changes,
      notes,
    },
    "With some of the series in a gap",
  );
}

function described(series: EvenSeries, whyEmpty: string): EvenSeries {
  const empty = series.length - sum(series.measured);
  const notes = [
    ...series.notes,
    `Each step of ${formatDuration(series.step)} holds the mean of its samples.`,
    ...(empty > 0
      ? [`${whyEmpty}, ${counted(empty, "step")} kept the previous value, and went unscored.`]
      : []),
  ];
  return { ...series, notes };
}
