import { cross, greatest, range } from "d3-array";
import { predicateOf } from "../../figures/charts/cumulative";
import type { Clock } from "../../math/calendar";
import { ksCriticalValue, quantileOf, shareAtMost, twoSampleKs } from "../../math/distribution";
import { writeLiteral } from "../../trace/expression/literals";
import { formatNumber, formatValue } from "../../trace/format";
import { type CategoricalField, distributionsOf, type NumericField } from "./fields";
import { type Side, sizeOf } from "./sides";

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

/** If a side has values for under this share of its jobs, a sentence says which jobs it is about. */
const NEARLY_ALL = 0.95;

function contrast(
  sides: Side[],
  order: number[],
  shareOf: (side: number) => number,
  predicate: string,
  known: { count: number }[],
) {
  const isPartial = order.some((side) => known[side].count < NEARLY_ALL * sizeOf(sides[side]));
  const [high, low] = order.map((side) =>
    formatValue(shareOf(side), "share", sides[side].jobs.clock),
  );
  const [more, fewer] = order.map((side) => sides[side].phrase);
  const [some, others] = order.map((side) => formatNumber(known[side].count));
  return isPartial
    ? `Of the jobs for which it is known, ${high} of ${some} in ${more} ${predicate}, against ${low} of ${others} in ${fewer}`
    : `${high} of jobs in ${more} ${predicate}, against ${low} in ${fewer}`;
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
    words: contrast(sides, order, shareOf, predicate, distributions) + aside,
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
    words: contrast(sides, byShare(pair, shareOf), shareOf, field.predicate(names[name]), counts),
    select: field.pick(names[name]),
  };
}
