import { max, mean, median, min, sum } from "d3-array";
import { HOUR } from "../../math/calendar";
import type { Source } from "./source";

/** A step is incomplete if the missing share of the sum exceeds its median by this much. */
const TOLERANCE = 0.05;

/** One series of a sum. Times are in steps. */
interface Member {
  /** For each step that has samples, their mean, and whether a gap follows. */
  samples: { at: number; value: number; isBeforeGap: boolean }[];
  /** It adds to the sum from `since` up to, but not including, `until`. */
  since: number;
  until: number;
}

/**
 * A series counts as present throughout if it starts only a little late or ends a little early, or
 * if it reports for most of the time and no other series replaces it. Any other counts only while
 * it reports.
 */
function* membersOf(
  source: Source,
  stepOf: (row: number) => number,
  length: number,
): Generator<Member> {
  const { time, values, stretches, from, to, longestStep } = source;
  const latestStart = max(stretches, ({ first }) => time[first]) ?? from;
  const earliestEnd = min(stretches, ({ end }) => time[end - 1]) ?? to;
  for (const { first, end } of stretches) {
    const samples: Member["samples"] = [];
    for (let row = first, next = row; row < end; row = next) {
      const at = stepOf(row);
      while (next < end && stepOf(next) === at) next++;
      const isBeforeGap = (next < end ? time[next] : to) - time[next - 1] > longestStep;
      samples.push({ at, value: mean(values.subarray(row, next)) ?? 0, isBeforeGap });
    }
    const [firstTime, lastTime] = [time[first], time[end - 1]];
    const life = lastTime - firstTime;
    const countsAsPresent = (absence: number, isReplaced: boolean) =>
      stretches.length === 1 ||
      absence <= Math.max(longestStep, Math.min(HOUR, life / 10)) ||
      (!isReplaced && (absence <= life / 10 || 2 * life >= to - from));
    const since = countsAsPresent(firstTime - from, earliestEnd < firstTime + longestStep)
      ? 0
      : stepOf(first);
    const until = countsAsPresent(to - lastTime, latestStart > lastTime - longestStep)
      ? length
      : stepOf(end - 1) + 1;
    if (since < stepOf(first))
      samples.unshift({ ...samples[0], at: -1, isBeforeGap: firstTime - from > longestStep });
    yield { samples, since, until };
  }
}

/**
 * The sum at each step, where a series with no sample keeps its nearest earlier value, or else its first.
 * A step is measured if it has a sample and nearly all of the sum is reporting.
 */
export function sumOf(source: Source, stepOf: (row: number) => number, length: number) {
  /** The steps at which a series came or went. */
  const changes: number[] = [];
  const [values, expected, missing] = [0, 1, 2].map(() => new Float64Array(length));
  const sampled = new Uint8Array(length);
  for (const { samples, since, until } of membersOf(source, stepOf, length)) {
    changes.push(...[since, until].filter((step) => step > 0 && step < length));
    const size = sum(samples, ({ value }) => Math.abs(value)) / samples.length;
    for (const [i, { at, value, isBeforeGap }] of samples.entries()) {
      const next = Math.min(samples[i + 1]?.at ?? until, length);
      for (let step = Math.max(at, since, 0); step < next; step++) {
        values[step] += value;
        expected[step] += size;
        if (isBeforeGap && step > at) missing[step] += size;
      }
      sampled[at] = 1;
    }
  }
  const shares = missing.map((size, step) => size / expected[step] || 0);
  const most = TOLERANCE + (median(shares.filter((_, step) => sampled[step])) ?? 0);
  return {
    values,
    measured: sampled.map((has, step) => Number(has && shares[step] <= most)),
    changes,
  };
}
