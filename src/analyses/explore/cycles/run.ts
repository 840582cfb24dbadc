import { sum, variance } from "d3-array";
import type { Result } from "../../../contracts/analysis";
import { cached } from "../../../math/cache";
import { calendarOf, DAY, FIRST_MONDAY, HOUR, WEEK } from "../../../math/calendar";
import { type Numbers, narrowed } from "../../../math/numbers";
import { indicesWhere } from "../../../math/order";
import { roundLength } from "../../../math/periods";
import { elapsedWithin, type Stretch } from "../../../math/stretches";
import { autocorrelation, decompose, varianceTime } from "../../../math/time-series";
import { aggregate, valuesIn } from "../../../query/aggregates";
import { endsOf, type RowSet } from "../../../query/row-set";
import { formatDuration } from "../../../trace/format";
import { coveredArrivals, coveredTime, gaplessArrivals, type Jobs } from "../../../trace/jobs";

const MIN_CYCLES = 3;
const SHORT_LOG_STEPS = 300;
const MAX_HOURS = 200_000;
const FINE_STEPS = 2 ** 16;
const RUNTIME_LAGS = 50;
const ARRIVAL_LAGS = (2 * WEEK) / HOUR;

export type CycleStats = ReturnType<typeof cycleStatsOf>;

export function run(jobs: Jobs): Result<null> {
  const stats = cycleStatsOf(undefined, jobs);
  return {
    values: valuesOf(jobs),
    tables: [],
    columns: {},
    notes: [
      `Arrivals are counted per ${formatDuration(stats.step)} of local time, and run times are correlated as ln(1 + seconds), in submission order.`,
      "The decomposition is the classical additive one. The Hurst parameter is 1 + b / 2, where b is the slope of the variance–time plot; cycles and trends raise it.",
    ],
    model: null,
  };
}

export function valuesOf(jobs: Jobs, rows?: RowSet) {
  const { scaling, parts, counts, arrivalLags } = cycleStatsOf(rows, jobs);
  return {
    hurst: scaling.hurst,
    seasonalShare: parts ? (variance(parts.cycle) ?? NaN) / (variance(counts) ?? NaN) : NaN,
    arrivalCorrelation: arrivalLags[0] ?? NaN,
    runtimeCorrelation: runtimeLags(jobs, rows, 1)[0] ?? NaN,
  };
}

/** The cycles, autocorrelation and variance scaling of some jobs' arrivals, over the time that they span. */
export const cycleStatsOf = cached((rows: RowSet | undefined, jobs: Jobs) => {
  const [calendar, arrivals] = [calendarOf(jobs.clock), coveredArrivals(jobs)];
  const ends = endsOf(rows, jobs.count, arrivals);
  const span = arrivals[ends[1]] - arrivals[ends[0]] || 0;
  const season =
    span > MAX_HOURS * HOUR ? undefined : [WEEK, DAY].find((length) => span >= MIN_CYCLES * length);
  const step = season ? HOUR : roundLength(span / SHORT_LOG_STEPS);
  const { first, counts } = countsPer(step, rows, ends, wallTimes(jobs), DAY);
  const timeOf = (index: number) => calendar.fromWall((first + index) * step);
  levelRemovedSteps(counts, timeOf, coveredTime(jobs));
  const fineStep = roundLength(span / FINE_STEPS);
  const period = (season ?? NaN) / step;
  const phase = (((first - FIRST_MONDAY / step) % period) + period) % period;
  return {
    step,
    season,
    counts,
    timeOf,
    parts: season ? decompose(counts, period, phase) : undefined,
    arrivalLags: autocorrelation(counts, Math.min(ARRIVAL_LAGS, counts.length >> 1)),
    fineStep,
    scaling: varianceTime(countsPer(fineStep, rows, ends, gaplessArrivals(jobs)).counts),
  };
});

const wallTimes = cached((jobs: Jobs) => {
  const [calendar, arrivals] = [calendarOf(jobs.clock), coveredArrivals(jobs)];
  const walls = new Float64Array(jobs.count);
  for (let job = 0; job < walls.length; job++) walls[job] = calendar.toWall(arrivals[job]);
  return narrowed(walls);
});

const logRuntimes = cached((rows: RowSet | undefined, jobs: Jobs) => {
  const logs = valuesIn(rows, jobs.values("runtime"));
  for (let i = 0; i < logs.length; i++) logs[i] = Math.log1p(logs[i]);
  return logs;
});

export const runtimeLags = (jobs: Jobs, rows?: RowSet, lags = RUNTIME_LAGS) =>
  autocorrelation(logRuntimes(rows, jobs), lags);

/**
 * Time removed by rules is not a lull. Filling it with the mean adds nothing to any cycle or
 * correlation.
 */
function levelRemovedSteps(
  counts: Float64Array,
  timeOf: (index: number) => number,
  covered: Stretch[],
): void {
  if (covered.length < 2) return;
  const elapsed = elapsedWithin(covered);
  const isRemoved = (i: number) => elapsed(timeOf(i + 1)) === elapsed(timeOf(i)) && counts[i] === 0;
  const removed = indicesWhere(counts.length, isRemoved);
  const level = sum(counts) / (counts.length - removed.length);
  for (const i of removed) counts[i] = level;
}

/** The steps that are counted begin and end at a multiple of this, so that a brush seldom changes them. */
const STEPS_A_WINDOW = 2 ** 12;

/**
 * The rows in each step, from the first step that has one to the last. `ends` are the first and the
 * last row, and `slack` is how far clocks that go back can put another's time outside theirs.
 */
function countsPer(
  step: number,
  rows: RowSet | undefined,
  ends: number[],
  times: Numbers,
  slack = 0,
) {
  if (ends.length === 0) return { first: Infinity, counts: new Float64Array() };
  const [from, to] = [times[ends[0]] - slack, times[ends[1]] + slack].map(
    (time, i) => STEPS_A_WINDOW * (Math.floor(time / step / STEPS_A_WINDOW) + i),
  );
  const all = inSteps(rows, times, step, from, to - from);
  const first = all.findIndex(Boolean);
  return { first: from + first, counts: all.slice(first, all.findLastIndex(Boolean) + 1) };
}

const inSteps = aggregate((times: Numbers, step: number, first: number, size: number) => ({
  length: times.length,
  size,
  add(rows, totals) {
    for (let i = 0; i < rows.length; i++) {
      const at = Math.floor(times[rows[i]] / step) - first;
      if (at >= 0 && at < size) totals[at]++;
    }
  },
}));
