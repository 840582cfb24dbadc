import { cumsum, maxIndex, pairs, range } from "d3-array";
import { quantile } from "../../math/statistics";
import type { Seconds } from "../../trace/metrics";
import { changepoints, stretchVariance } from "./changepoints";

const LEAST_CLASS = 30;
const SHORTEST_SEGMENT = 5;
const PENALTY = 0.6;
const LEAST_FACTOR = 2;
/** A lasting change moves nearly the whole distribution of this many jobs on either side. */
const REACH = 150;
/** The least such move of ln(run time). It counts for less with under `FULL_SIDE` jobs on a side. */
const LEAST_MOVE = 0.75;
const FULL_SIDE = 40;
const SHARES = range(0.05, 1, 0.1);
/** A change of this factor, between segments this long, is a shift even if it is then undone. */
const STARK = { factor: 10, jobs: 30 };

export interface Shift {
  /** The jobs at the earlier level are [since, from), and those at the new level [from, to). */
  since: number;
  from: number;
  to: number;
  medianBefore: Seconds;
  medianAfter: Seconds;
  strength: number;
}

/** A stretch [from, to) of a class's jobs. */
export interface Segment {
  from: number;
  to: number;
  median: Seconds;
}

const segmentOf = (values: Float64Array, from: number, to: number): Segment => ({
  from,
  to,
  median: quantile(values.slice(from, to), 0.5),
});

const segmentsAt = (values: Float64Array, cuts: number[]) =>
  pairs([0, ...cuts, values.length], (from, to) => segmentOf(values, from, to));

/** Cuts positive values where their logarithms change level. A cut costs `penalty` × ln n. */
export function segmentsOf(values: Float64Array, shortest: number, penalty: number): Segment[] {
  const variance = stretchVariance(values.map(Math.log));
  const cuts = changepoints(values.length, {
    // Adding 1 keeps a batch of equal values from outweighing a change of level.
    cost: (from, to) => (to - from) * Math.log(Math.max(variance(from, to), 0) + 1),
    penalty: penalty * Math.log(values.length),
    shortest,
  });
  return segmentsAt(values, cuts);
}

/** One class's shifts, and the segments of its jobs between changes. It takes positive run times in submission order. */
export function findChanges(runtimes: Float64Array, wanted: "lasting" | "any", strictness = 1) {
  if (runtimes.length < LEAST_CLASS) return { shifts: [], segments: [] };
  if (wanted === "any") return anyChanges(runtimes, strictness);
  const shifts = lastingShifts(runtimes, strictness);
  const cuts = shifts.flatMap(({ from, to }) => (to < runtimes.length ? [from, to] : from));
  return { shifts, segments: segmentsAt(runtimes, [...new Set(cuts)]) };
}

/** Cuts wherever the level or the spread changes, however soon that is undone. */
function anyChanges(runtimes: Float64Array, strictness: number) {
  const variance = stretchVariance(runtimes.map(Math.log));
  const cuts = changepoints(runtimes.length, {
    // The floors keep a stretch of identical run times from looking infinitely good.
    cost: (from, to) => (to - from) * Math.log(Math.max(variance(from, to), 0.01) + 0.05),
    penalty: strictness * 6 * Math.log(runtimes.length),
    shortest: LEAST_CLASS / 2,
  });
  const segments = segmentsAt(runtimes, cuts);
  const shifts = pairs(segments, shiftBetween).filter(
    ({ medianBefore: a, medianAfter: b }) => Math.max(a / b, b / a) >= LEAST_FACTOR ** strictness,
  );
  return { shifts, segments };
}

function shiftBetween(before: Segment, { from, to, median }: Segment): Shift {
  const size = Math.log(Math.max(median / before.median, before.median / median));
  const strength = size * Math.sqrt(Math.min(from - before.from, to - from));
  return {
    since: before.from,
    from,
    to,
    medianBefore: before.median,
    medianAfter: median,
    strength,
  };
}

function lastingShifts(runtimes: Float64Array, strictness: number): Shift[] {
  const segments = segmentsOf(runtimes, SHORTEST_SEGMENT, strictness * PENALTY);
  const stepAt = (i: number) => Math.log(segments[i].median / segments[i - 1].median);
  const least = strictness * Math.log(LEAST_FACTOR);
  const kept = range(1, segments.length).filter((i) => {
    const [step, { from, to }] = [stepAt(i), segments[i]];
    if (Math.abs(step) < least) return false;
    const isStark =
      Math.abs(step) >= strictness * Math.log(STARK.factor) &&
      Math.min(from - segments[i - 1].from, to - from) >= STARK.jobs;
    return isStark || lastingMove(runtimes, from, Math.sign(step)) > strictness * LEAST_MOVE;
  });
  return kept.map((i, k) => {
    const middle = Math.sqrt(segments[i].median * segments[i - 1].median);
    const first = farEnd(segments.slice(kept[k - 1] ?? 0, i).reverse(), middle);
    const last = farEnd(segments.slice(i, kept[k + 1]), middle);
    const levels = [
      segmentOf(runtimes, first.from, segments[i].from),
      segmentOf(runtimes, segments[i].from, last.to),
    ];
    // The sentence that gives these medians must show the change.
    const isClear = Math.sign(stepAt(i)) * Math.log(levels[1].median / levels[0].median) >= least;
    const [before, after] = isClear ? levels : segments.slice(i - 1, i + 1);
    return shiftBetween(before, after);
  });
}

/** Where the first segment's level ends: jobs on its side of `middle` then most outnumber the others. */
function farEnd(segments: Segment[], middle: number): Segment {
  const side = Math.sign(segments[0].median - middle);
  const leads = cumsum(
    segments,
    ({ from, to, median }) => side * Math.sign(median - middle) * (to - from),
  );
  return segments[maxIndex(leads)];
}

/** How far nine of ten quantiles of ln(run time) move in a direction, at least. */
function lastingMove(runtimes: Float64Array, cut: number, direction: number): number {
  const before = runtimes.slice(Math.max(0, cut - REACH), cut).sort();
  const after = runtimes.slice(cut, cut + REACH).sort();
  const at = (sorted: Float64Array, share: number) => sorted[Math.floor(share * sorted.length)];
  const moves = SHARES.map((share) => direction * Math.log(at(after, share) / at(before, share)));
  const jobs = Math.min(before.length, after.length, FULL_SIDE);
  return moves.sort((a, b) => a - b)[1] * Math.sqrt(jobs / FULL_SIDE);
}

const DEVIATIONS = 5;
/** Where run times are nearly equal, their deviation would make an outlier of any other. */
const LEAST_OUTLIER_FACTOR = 10;
/** More extreme jobs than this in a segment are a pattern, such as failing at once, and not outliers. */
const MOST_IN_A_SEGMENT = 2;

/** Finds single jobs whose run time lies far from their segment's median. */
export function findOutliers(runtimes: Float64Array, segments: Segment[], strictness = 1) {
  return segments.flatMap(({ from, to, median }) => {
    const distances = runtimes
      .slice(from, to)
      .map((seconds) => Math.abs(Math.log(seconds / median)));
    const limit =
      strictness *
      Math.max(DEVIATIONS * quantile(distances.slice(), 0.5), Math.log(LEAST_OUTLIER_FACTOR));
    const far = [...distances.keys()].filter((i) => distances[i] > limit);
    const isPattern = far.length > MOST_IN_A_SEGMENT / strictness ** 2;
    return isPattern ? [] : far.map((i) => ({ at: from + i, median, strength: distances[i] }));
  });
}
