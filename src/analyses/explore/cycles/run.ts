import { sum, variance } from "d3-array";
import type { Result } from "../../../contracts/analysis";
import { tally } from "../../../math/bins";
import { calendarOf, DAY, FIRST_MONDAY, HOUR, WEEK } from "../../../math/calendar";
import type { Mask } from "../../../math/mask";
import { indicesWhere } from "../../../math/order";
import { roundLength } from "../../../math/periods";
import { knownValues } from "../../../math/statistics";
import { elapsedWithin, type Stretch } from "../../../math/stretches";
import { autocorrelation, decompose, varianceTime } from "../../../math/time-series";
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
  const stats = cycleStatsOf(jobs);
  return {
    values: valuesOf(stats),
    tables: [],
    columns: {},
    notes: [
      `Arrivals are counted per ${formatDuration(stats.step)} of local time, and run times are correlated as ln(1 + seconds), in submission order.`,
      "The decomposition is the classical additive one. The Hurst parameter is 1 + b / 2, where b is the slope of the variance–time plot; cycles and trends raise it.",
    ],
    model: null,
  };
}

export function valuesOf({ scaling, parts, counts, arrivalLags, runtimeLags }: CycleStats) {
  return {
    hurst: scaling.hurst,
    seasonalShare: parts ? (variance(parts.cycle) ?? NaN) / (variance(counts) ?? NaN) : NaN,
    arrivalCorrelation: arrivalLags[0] ?? NaN,
    runtimeCorrelation: runtimeLags[0] ?? NaN,
  };
}

/**
 * The cycles, autocorrelations and variance scaling of the jobs in `mask`, over the time that they
 * span.
 */
export function cycleStatsOf(jobs: Jobs, mask?: Mask) {
  return jobs.memo(mask ?? jobs, "rhythm", () => {
    const calendar = calendarOf(jobs.clock);
    const times = knownValues(coveredArrivals(jobs), mask);
    const span = times[times.length - 1] - times[0] || 0;
    const season =
      span > MAX_HOURS * HOUR
        ? undefined
        : [WEEK, DAY].find((length) => span >= MIN_CYCLES * length);
    const step = season ? HOUR : roundLength(span / SHORT_LOG_STEPS);
    const walls = jobs.memo(jobs, "wall times", () =>
      coveredArrivals(jobs).map((time) => calendar.toWall(time)),
    );
    const { first, counts } = countsPer(step, knownValues(walls, mask));
    const timeOf = (index: number) => calendar.fromWall((first + index) * step);
    levelRemovedSteps(counts, timeOf, coveredTime(jobs));
    const fineStep = roundLength(span / FINE_STEPS);
    const period = (season ?? NaN) / step;
    const phase = (((first - FIRST_MONDAY / step) % period) + period) % period;
    const logs = jobs.memo(jobs, "log run times", () => jobs.numbers("runtime").map(Math.log1p));
    return {
      step,
      season,
      counts,
      timeOf,
      parts: season ? decompose(counts, period, phase) : undefined,
      arrivalLags: autocorrelation(counts, Math.min(ARRIVAL_LAGS, counts.length >> 1)),
      runtimeLags: autocorrelation(knownValues(logs, mask), RUNTIME_LAGS),
      fineStep,
      scaling: varianceTime(countsPer(fineStep, knownValues(gaplessArrivals(jobs), mask)).counts),
    };
  });
}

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

function countsPer(step: number, times: Float64Array) {
  let [first, last] = [Infinity, -Infinity];
  const steps = times.map((time) => Math.floor(time / step));
  for (let i = 0; i < steps.length; i++)
    [first, last] = [Math.min(first, steps[i]), Math.max(last, steps[i])];
  return {
    first,
    counts: tally(new Int32Array(steps.map((at) => at - first)), Math.max(0, last - first + 1)),
  };
}
