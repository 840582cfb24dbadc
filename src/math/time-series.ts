import { mean, range, variance } from "d3-array";
import { tally } from "./bins";
import { runningSum } from "./random";

const MIN_BLOCKS = 8;
const MIN_FITTED_BLOCKS = 30;
const MIN_FITTED_LEVELS = 3;

/** At lags 1, 2, …, as R's acf has it. Empty if the values never change. */
export function autocorrelation(values: Float64Array, lags: number): number[] {
  if (values.every((value) => value === values[0])) return [];
  const centre = values.reduce((sum, value) => sum + value, 0) / values.length;
  const offsets = values.map((value) => value - centre);
  const [whole, ...lagged] = range(Math.min(lags + 1, values.length)).map((lag) => {
    let sum = 0;
    for (let i = lag; i < offsets.length; i++) sum += offsets[i] * offsets[i - lag];
    return sum;
  });
  return lagged.map((sum) => sum / whole);
}

/**
 * The classical additive decomposition, for an even `period`. The trend is a centred moving average,
 * and so unknown for half a period at each end. `phase` is the first value's place in the cycle.
 */
export function decompose(values: Float64Array, period: number, phase = 0) {
  const sums = runningSum(values);
  const half = period / 2;
  const trend = values.map(
    (_, i) =>
      (sums[i + half] - sums[i - half] + (values[i - half] - values[i + half]) / 2) / period,
  );
  const phases = Int32Array.from(trend, (level, i) =>
    Number.isNaN(level) ? -1 : (i + phase) % period,
  );
  const counts = tally(phases, period);
  const means = tally(
    phases,
    period,
    undefined,
    values.map((value, i) => value - trend[i]),
  ).map((sum, i) => sum / counts[i]);
  const centre = mean(means) ?? 0;
  const cycle = means.map((value) => value - centre);
  return {
    trend,
    cycle,
    remainder: values.map((value, i) => value - trend[i] - cycle[(i + phase) % period]),
  };
}

export interface Level {
  /** How many counts a block has. */
  size: number;
  /** Of the blocks' means. */
  variance: number;
  fitted: boolean;
}

/**
 * The variance–time estimate of the Hurst parameter, H = 1 + slope / 2. It is fitted where there are
 * enough blocks, and a block holds at least one arrival on average: below that, all arrivals look random.
 */
export function varianceTime(counts: Float64Array) {
  const rate = mean(counts) ?? 0;
  const levels: Level[] = [];
  for (let blocks = counts, size = 1; blocks.length >= MIN_BLOCKS; size *= 2) {
    const spread = variance(blocks) ?? 0;
    if (spread > 0)
      levels.push({
        size,
        variance: spread,
        fitted: rate * size >= 1 && blocks.length >= MIN_FITTED_BLOCKS,
      });
    const finer = blocks;
    blocks = new Float64Array(finer.length >> 1).map(
      (_, i) => (finer[2 * i] + finer[2 * i + 1]) / 2,
    );
  }
  const points = levels
    .filter(({ fitted }) => fitted)
    .map(({ size, variance }) => [Math.log(size), Math.log(variance)]);
  const [x, y] = [0, 1].map((axis) => mean(points, (point) => point[axis]) ?? NaN);
  const moment = (axis: number, centre: number) =>
    mean(points, (point) => (point[0] - x) * (point[axis] - centre)) ?? NaN;
  const slope = points.length >= MIN_FITTED_LEVELS ? moment(1, y) / moment(0, x) : NaN;
  return {
    levels,
    hurst: 1 + slope / 2,
    fittedAt: (size: number) => Math.exp(y + slope * (Math.log(size) - x)),
  };
}
