import { mean, range, variance } from "d3-array";
import { tally } from "./bins";
import { cached } from "./cache";
import { runningSum } from "./random";
import { totals } from "./statistics";

const MIN_BLOCKS = 8;
const MIN_FITTED_BLOCKS = 30;
const MIN_FITTED_LEVELS = 3;

/** At lags 1, 2, …, as R's acf has it. Empty if the values never change. */
export function autocorrelation(values: Float64Array, lags: number): number[] {
  const offsets = centred(values);
  if (!offsets) return [];
  const count = Math.min(lags + 1, values.length);
  const sums = range(0, count, 4).flatMap((lag) => laggedSums(offsets, lag));
  return sums.slice(1, count).map((sum) => sum / sums[0]);
}

const centred = cached((values: Float64Array) => {
  if (values.every((value) => value === values[0])) return undefined;
  const centre = totals(values).mean;
  const offsets = new Float64Array(values.length);
  for (let i = 0; i < offsets.length; i++) offsets[i] = values[i] - centre;
  return offsets;
});

/** The sums of products at four lags from `lag` on, which take no longer than one. */
const laggedSums = cached((offsets: Float64Array, lag: number): number[] => {
  let [first, second, third, fourth] = [0, 0, 0, 0];
  for (let i = lag, b = 0, c = 0, d = 0; i < offsets.length; i++) {
    const a = offsets[i - lag];
    const value = offsets[i];
    first += value * a;
    second += value * b;
    third += value * c;
    fourth += value * d;
    d = c;
    c = b;
    b = a;
  }
  return [first, second, third, fourth];
});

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
