import { mean, sum } from "d3-array";
import { TRAINING_SHARE } from "../../math/series/back-test";
import type { Measure } from "../../result/figure";
import { counted, formatDuration, formatNumber } from "../../result/format";
import { InputError } from "../../trace/errors";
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
}

export const timeAt = ({ start, step }: Grid, index: number) => start + index * step;

export const trainingOf = ({ length }: Grid) => Math.floor(TRAINING_SHARE * length);

/** With NaN in the gaps. */
export const measuredValues = ({ values, measured }: EvenSeries) =>
  values.map((value, i) => (measured[i] ? value : NaN));

/** If there are too many steps, the latest of them. */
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

/** From a source's first sample to its last. It is refused if most steps have none. */
export function evenSeries(source: Source, step: number): EvenSeries {
  const { label, from, to, time } = source;
  if (time.length === 0) throw new InputError(`${label} has no samples. Choose another measure.`);
  const series = onGrid(source, gridOf(from, step, stepAt(to, from, step, source) + 1));
  const lack = lackOf(series);
  if (!lack) return series;
  throw new InputError(`${lack} Choose a longer step, or keep one stretch of time with a rule.`);
}

/** Why a series is too sparse to forecast, if it is. */
export function lackOf({ label, length, step, measured }: EvenSeries): string | undefined {
  const empty = length - sum(measured);
  if (2 * empty <= length) return undefined;
  return `${label} has no sample in ${formatNumber(empty)} of ${counted(length, "step")} of ${formatDuration(step)}.`;
}

/** The mean of each step's samples, summed over the series. */
export function onGrid(source: Source, grid: Grid): EvenSeries {
  const { label, unit, time, stretches } = source;
  const { length, start, step } = grid;
  const values = new Float64Array(length);
  const measured = new Uint8Array(length);
  const stepOf = (row: number) => stepAt(time[row], start, step, source);
  const several = stretches.length > 1;
  for (const { first, end } of stretches) {
    // Hosts do not report at the same moment, and the sum must not fall away at the end for that.
    const lastsToEnd = !several || source.to - time[end - 1] <= source.longestStep;
    for (let row = first, next = row; row < end; row = next) {
      const at = stepOf(row);
      while (next < end && stepOf(next) === at) next++;
      const value = mean(source.values.subarray(row, next)) ?? 0;
      const since = row === first && !several ? 0 : Math.max(0, at);
      const until = next < end ? stepOf(next) : lastsToEnd ? length : at + 1;
      for (let i = since; i < Math.min(until, length); i++) values[i] += value;
      measured[at] = 1;
    }
  }

  const empty = length - sum(measured);
  const notes = [
    ...grid.notes,
    `Each step of ${formatDuration(step)} holds the mean of its samples.`,
    ...(several
      ? [
          "A series adds to the sum from its first sample to its last, and keeps its value in a gap.",
        ]
      : []),
    ...(empty > 0
      ? [`With no sample, ${counted(empty, "step")} kept the value before, and went unscored.`]
      : []),
  ];
  return { ...grid, label, unit, values, measured, notes };
}
