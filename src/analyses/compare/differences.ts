import { cross, greatest, range } from "d3-array";
import { predicateOf } from "../../figures/charts/cumulative";
import type { Clock } from "../../math/calendar";
import { ksCriticalValue, quantileOf, shareAtMost, twoSampleKs } from "../../math/distribution";
import { writeLiteral } from "../../trace/expression/literals";
import { formatValue } from "../../trace/format";
import { type CategoricalField, distributionsOf, type NumericField } from "./fields";
import type { Side } from "./sides";

/**
 * The condition on one field whose share of the jobs differs most between two sides: a threshold,
 * which makes the gap the Kolmogorov–Smirnov distance, or a category. So all fields rank on one scale.
 */
export interface Difference {
  key: string;
  label: string;
  distance: number;
  /** The two sides have too few jobs for this distance to mean much. */
  mayBeChance: boolean;
  words: string;
  /** Selects the jobs that meet the condition. */
  select: string;
}

/** Every pair of sides that both have values. */
function pairsOf(samples: { count: number }[]): [number, number][] {
  const known = range(samples.length).filter((side) => samples[side].count > 0);
  return cross(known, known).filter(([a, b]) => a < b);
}

/** The two sides' indices, the one with the greater share first. */
function byShare(pair: [number, number], shareOf: (side: number) => number) {
  return pair.toSorted((a, b) => shareOf(b) - shareOf(a));
}

function contrast(
  sides: Side[],
  [more, fewer]: number[],
  shareOf: (side: number) => number,
  predicate: string,
) {
  const [high, low] = [more, fewer].map((side) =>
    formatValue(shareOf(side), "share", sides[side].jobs.clock),
  );
  return `${high} of jobs in ${sides[more].phrase} ${predicate}, against ${low} in ${sides[fewer].phrase}`;
}

export function numericDifference(
  field: NumericField,
  sides: Side[],
  clock: Clock,
): Difference | undefined {
  const { key, label, unit } = field;
  const distributions = distributionsOf(sides, key);
  const gaps = pairsOf(distributions).map((pair) => ({
    pair,
    ...twoSampleKs(distributions[pair[0]], distributions[pair[1]]),
  }));
  const widest = greatest(gaps, ({ distance }) => distance);
  if (!widest) return undefined;
  const { pair, distance, at } = widest;
  const shareOf = (side: number) => 1 - shareAtMost(distributions[side], at);
  const order = byShare(pair, shareOf);
  const write = (value: number) => formatValue(value, unit, clock);
  const predicate = predicateOf(key, label)(`more than ${write(at)}`);
  const medians = order.map((side) => write(quantileOf(distributions[side], 0.5)));
  const aside = medians[0] === medians[1] ? "" : ` (medians ${medians.join(" and ")})`;
  return {
    key,
    label,
    distance,
    mayBeChance:
      distance < ksCriticalValue(distributions[pair[0]].count, distributions[pair[1]].count),
    words: contrast(sides, order, shareOf, predicate) + aside,
    select: `${key} > ${writeLiteral(at, unit, clock)}`,
  };
}

export function categoricalDifference(
  field: CategoricalField,
  sides: Side[],
): Difference | undefined {
  const { key, label, names, counts } = field;
  const share = (side: number, name: number) => counts[side].each[name] / counts[side].count;
  const gaps = pairsOf(counts).map((pair) => {
    const [a, b] = pair.map((side) => counts[side]);
    // Integer arithmetic, so that rounding cannot break ties.
    const gapAt = (name: number) => Math.abs(a.each[name] * b.count - b.each[name] * a.count);
    const name = greatest(names.keys(), gapAt) ?? 0;
    return { pair, name, distance: gapAt(name) / (a.count * b.count) };
  });
  const widest = greatest(gaps, ({ distance }) => distance);
  if (!widest) return undefined;
  const { pair, name, distance } = widest;
  const shareOf = (side: number) => share(side, name);
  return {
    key,
    label,
    distance,
    mayBeChance: distance < ksCriticalValue(counts[pair[0]].count, counts[pair[1]].count),
    words: contrast(sides, byShare(pair, shareOf), shareOf, field.predicate(names[name])),
    select: field.pick(names[name]),
  };
}
