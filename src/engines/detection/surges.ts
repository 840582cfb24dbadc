import { DAY, HOUR } from "../../math/calendar";
import { countAtMost, gather } from "../../math/order";
import { quantile } from "../../math/statistics";

/** The places [from, to) in a list of ascending times. */
interface Places {
  from: number;
  to: number;
}

/** A surge needs one period that is `hot`, and lasts while they are `warm`, in times the median period. */
const FLURRY_SCALES = [
  { period: DAY, hot: 5, warm: 5, least: 100, leastWarm: 100 },
  { period: HOUR, hot: 20, warm: 2, least: 100, leastWarm: 20 },
];
const FAILURE_SCALE = { period: HOUR, hot: 10, warm: 3, least: 20, leastWarm: 5 };
const TIMES_THE_FAILURE_RATE = 3;

/** Each non-empty period of the trace's clock, with the places of the times in it. */
export function periodsOf(times: Float64Array, length: number) {
  const periods: (Places & { period: number })[] = [];
  for (let i = 0; i < times.length; i++) {
    const period = Math.floor(times[i] / length);
    if (Number.isNaN(period)) continue;
    if (periods.at(-1)?.period !== period) periods.push({ period, from: i, to: i });
    periods[periods.length - 1].to++;
  }
  return periods;
}

const medianCount = (times: Float64Array, period: number) =>
  quantile(
    Float64Array.from(periodsOf(times, period), ({ from, to }) => to - from),
    0.5,
  );

function surgesOf(
  times: Float64Array,
  { period: length, hot, warm, least, leastWarm }: typeof FAILURE_SCALE,
  usual: number,
  strictness: number,
): Places[] {
  const runs: (Places & { period: number; most: number })[] = [];
  for (const { period, from, to } of periodsOf(times, length)) {
    if (to - from < strictness * Math.max(leastWarm, warm * usual)) continue;
    const last = runs.at(-1);
    if (last?.period === period - 1)
      Object.assign(last, { period, to, most: Math.max(last.most, to - from) });
    else runs.push({ period, from, to, most: to - from });
  }
  return runs.filter(({ most }) => most >= strictness * Math.max(least, hot * usual));
}

export interface Flurry {
  user: number;
  rows: Uint32Array;
}

/** Days or hours in which one user alone submits far more than everyone usually does. */
export function findFlurries(
  submit: Float64Array,
  rowsByUser: Uint32Array[],
  strictness = 1,
): Flurry[] {
  const usual = FLURRY_SCALES.map(({ period }) => medianCount(submit, period));
  return rowsByUser.flatMap((rows, user) => {
    const times = gather(submit, rows);
    const surges = FLURRY_SCALES.flatMap((scale, i) =>
      surgesOf(times, scale, usual[i], strictness),
    );
    const merged: Places[] = [];
    for (const { from, to } of surges.sort((a, b) => a.from - b.from)) {
      const last = merged.at(-1);
      if (last && (from < last.to || (from === last.to && times[from] - times[from - 1] < HOUR)))
        last.to = Math.max(last.to, to);
      else merged.push({ from, to });
    }
    return merged.map(({ from, to }) => ({ user, rows: rows.slice(from, to) }));
  });
}

/**
 * Hours in which unusually many jobs fail, and an unusual share of those that end. It takes the
 * ascending ends of the failed jobs and of all jobs, and gives places among the first.
 */
export function findFailureBursts(failures: Float64Array, ends: Float64Array, strictness = 1) {
  if (failures.length === 0) return [];
  const { period } = FAILURE_SCALE;
  // In a log with few failures, the burst itself would be the median hour of them.
  const usual = Math.min(
    medianCount(failures, period),
    failures.length / periodsOf(ends, period).length,
  );
  return surgesOf(failures, FAILURE_SCALE, usual, strictness).flatMap(({ from, to }) => {
    const before = countAtMost(ends, Math.floor(failures[from]) - 1);
    const ended = countAtMost(ends, failures[to - 1]) - before;
    const share = (to - from) / ended;
    const otherwise = (failures.length - (to - from)) / (ends.length - ended);
    const least = Math.min(strictness * TIMES_THE_FAILURE_RATE * otherwise, (1 + otherwise) / 2);
    return share > least ? { from, to, share, otherwise } : [];
  });
}

/** The most of some ascending times that lie within any stretch of this length. */
export function mostWithin(times: Float64Array, length: number): number {
  let most = 0;
  for (let [first, last] = [0, 0]; last < times.length; last++) {
    while (times[last] - times[first] > length) first++;
    most = Math.max(most, last + 1 - first);
  }
  return most;
}
