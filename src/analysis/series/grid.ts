import { extent } from "d3-array";
import { roundLength } from "../../math/periods";
import { TRAINING_SHARE } from "../../math/series/back-test";
import type { Measure } from "../../result/figure";
import { counted, formatDuration, formatNumber, listed } from "../../result/format";
import { InputError } from "../../trace/errors";
import type { Jobs } from "../../trace/jobs";
import { cadenceOf, measuresOf, type Stretch, stretchesOf } from "../../trace/series";

export const MOST_STEPS = 20_000;
const LEAST_STEPS = 30;
/** A median interval this near to a round length is taken to mean that length. */
const JITTER = 0.02;
export const LOAD_AVERAGE = /(^|[^a-z])load/i;
const CPU_SHARE = /cpu.*(%|percent|util)/i;

export interface Grid {
  /** The time of the first step. */
  start: number;
  step: number;
  length: number;
}

/** A value for every step. One that was not measured repeats the one before. */
export interface EvenSeries extends Grid, Measure {
  values: Float64Array;
  measured: Uint8Array;
  notes: string[];
}

export const timeAt = ({ start, step }: Grid, index: number) => start + index * step;

export const trainingOf = ({ length }: Grid) => Math.floor(TRAINING_SHARE * length);

/** The latest steps of these, if there are too many. */
export function latestOf(whole: Grid): Grid & { notes: string[] } {
  const { step, length } = whole;
  if (!(length >= LEAST_STEPS)) {
    throw new InputError(
      `There is too little history: ${counted(length || 0, "step")}${step ? ` of ${formatDuration(step)}` : ""}, and a forecast needs ${LEAST_STEPS}. Load a longer stretch, or choose a shorter step.`,
    );
  }
  if (length <= MOST_STEPS) return { ...whole, notes: [] };
  return {
    start: timeAt(whole, length - MOST_STEPS),
    step,
    length: MOST_STEPS,
    notes: [`Only the latest ${formatNumber(MOST_STEPS)} of ${counted(length, "step")} are used.`],
  };
}

/** The measure with this name or label. Unasked, the one that varies and looks most like a load. */
export function measureCalled(samples: Jobs, wanted?: string): string {
  const measures = measuresOf(samples);
  if (wanted === undefined) {
    const varying = measures.filter((name) => {
      const [least = 0, most = 0] = extent(samples.numbers(name));
      return most > least;
    });
    const like = (pattern: RegExp) => varying.find((name) => pattern.test(samples.label(name)));
    return like(LOAD_AVERAGE) ?? like(CPU_SHARE) ?? varying[0] ?? measures[0];
  }
  const found = measures.find((name) =>
    [name, samples.label(name)].some((each) => each.toLowerCase() === wanted.toLowerCase()),
  );
  if (found) return found;
  throw new InputError(
    `There is no measure called ${wanted}. There are ${listed.format(measures)}.`,
  );
}

/** The series that were asked for, with their usual interval and their first and last times. */
export function sourceOf(samples: Jobs, name?: string) {
  if (samples.count === 0)
    throw new InputError("The rules leave no samples. Loosen or remove one.");
  const { codes, texts } = samples.texts("series");
  const time = samples.numbers("time");
  const all = stretchesOf(codes);
  const stretches = all.filter(({ code }) => name === undefined || texts[code] === name);
  if (stretches.length === 0)
    throw new InputError(
      `There is no series called ${name}. Leave it out to use all that there are.`,
    );
  const [from = 0, to = 0] = extent(
    stretches.flatMap(({ first, end }) => [time[first], time[end - 1]]),
  );
  const rows = time.subarray(stretches[0].first, stretches[stretches.length - 1].end);
  const median = cadenceOf(
    rows,
    name === undefined ? all : [{ code: 0, first: 0, end: rows.length }],
  ).step;
  const round = median > 0 ? roundLength(median * (1 - JITTER)) : NaN;
  const interval = Math.abs(round - median) <= JITTER * median ? round : median;
  return { samples, name, stretches, interval, from, to };
}

/** One measure, as the mean of each step's samples, summed over the series. */
export function onGrid(
  { samples, name, stretches, interval, from, to }: ReturnType<typeof sourceOf>,
  measure: string,
  step: number,
): EvenSeries {
  // Steps begin half an interval early, so that a sample that is a little off time stays in its own.
  const early = Math.min(interval, step) / 2;
  const whole = { start: from, step, length: Math.floor((to - from + early) / step) + 1 };
  const { notes, ...grid } = latestOf(whole);
  const values = new Float64Array(grid.length);
  const measured = new Uint8Array(grid.length);
  const [time, column] = [samples.numbers("time"), samples.numbers(measure)];
  const stepOf = (row: number) => Math.floor((time[row] - grid.start + early) / step);
  const add = ({ first, end }: Stretch) => {
    let held = 0;
    for (let row = first; row < end; ) {
      const at = stepOf(row);
      let [sum, count] = [0, 0];
      for (; row < end && stepOf(row) === at; row++) {
        if (Number.isNaN(column[row])) continue;
        sum += column[row];
        count++;
      }
      if (count > 0) held = sum / count;
      if (count > 0 && at >= 0) measured[at] = 1;
      const next = row < end ? stepOf(row) : at + 1;
      for (let i = Math.max(0, at); i < next; i++) values[i] += held;
    }
  };
  stretches.forEach(add);

  const empty = grid.length - measured.reduce((sum, each) => sum + each, 0);
  if (2 * empty > grid.length) {
    throw new InputError(
      `${samples.label(measure)} has no sample in ${formatNumber(empty)} of ${counted(grid.length, "step")} of ${formatDuration(step)}. Choose a longer step, or keep one stretch of time with a rule.`,
    );
  }
  const several = stretches.length > 1;
  const whose = several ? `, sum of ${formatNumber(stretches.length)}` : name ? `, ${name}` : "";
  notes.push(
    `Each step of ${formatDuration(step)} holds the mean of its samples.`,
    ...(several ? ["A series adds to the sum from its first sample to its last."] : []),
    ...(empty > 0
      ? [`With no sample, ${counted(empty, "step")} kept the value before, and went unscored.`]
      : []),
  );
  const label = samples.label(measure) + whose;
  return { ...grid, label, unit: samples.unit(measure), values, measured, notes };
}
