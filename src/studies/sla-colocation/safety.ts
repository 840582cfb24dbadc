import { range } from "d3-array";
import { numbersIn } from "../inputs/lists";

export const LONGEST_PERIOD = 500;

/** At least `slots` in each `period`. */
export interface Sla {
  slots: number;
  period: number;
}

/** All but `misses` of any `window` consecutive periods are served. */
export interface TolerantSla extends Sla {
  misses: number;
  window: number;
}

export type Verdict =
  | { kind: "safe" | "not proved" }
  /** The original's period that starts at `from` can be left with `supply` slots. */
  | { kind: "starved"; from: number; supply: number }
  /** The same slots and period, but a window can hold this many misses. */
  | { kind: "missed"; misses: number };

export const shareOf = ({ slots, period }: Sla) => slots / period;

export const slaText = ({ slots, period, misses, window }: Sla & Partial<TolerantSla>) =>
  `(${(misses ? [slots, period, misses, window] : [slots, period]).join(", ")})`;

export function slaIn(name: string, text: string): TolerantSla {
  const [slots, period, misses = 0, window = 1] = numbersIn(
    name,
    text,
    `whole numbers C,T or C,T,D,W, with 1 ≤ C ≤ T ≤ ${LONGEST_PERIOD} and 0 ≤ D < W ≤ ${LONGEST_PERIOD}`,
    (all) => {
      const [c, t, d = 0, w = 1] = all;
      const isOrdered = c >= 1 && c <= t && d >= 0 && d < w && Math.max(t, w) <= LONGEST_PERIOD;
      return [2, 4].includes(all.length) && all.every(Number.isInteger) && isOrdered;
    },
  );
  return { slots, period, misses, window };
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
export const lcm = (a: number, b: number) => (a / gcd(a, b)) * b;

/**
 * The fewest slots that an SLA guarantees in [from, from + length): each period is served outside
 * it first.
 */
export function leastSupply({ slots, period }: Sla, from: number, length: number): number {
  let supply = 0;
  for (let start = from - (from % period); start < from + length; start += period) {
    const overlap = Math.min(start + period, from + length) - Math.max(start, from);
    supply += Math.max(0, slots - period + overlap);
  }
  return supply;
}

/** Where the original's periods can start. Unaligned, the worst is just after slots that came early. */
const startsOf = (original: Sla, replacement: Sla, isAligned: boolean) =>
  isAligned
    ? range(0, lcm(original.period, replacement.period), original.period)
    : [replacement.slots];

/** Whether every schedule that meets the replacement meets the original. */
export function verdictOn(
  original: TolerantSla,
  replacement: TolerantSla,
  isAligned = true,
): Verdict {
  const { slots, period, misses, window } = original;
  if (replacement.misses > 0) {
    if (!isAligned || replacement.slots !== slots || replacement.period !== period)
      return { kind: "not proved" };
    const most =
      Math.floor(window / replacement.window) * replacement.misses +
      Math.min(replacement.misses, window % replacement.window);
    return most <= misses ? { kind: "safe" } : { kind: "missed", misses: most };
  }
  const starts = startsOf(original, replacement, isAligned);
  const supplies = starts.map((from) => leastSupply(replacement, from, period));
  const supply = Math.min(...supplies);
  if (supply >= slots) return { kind: "safe" };
  if (misses === 0) return { kind: "starved", from: starts[supplies.indexOf(supply)], supply };
  const missesFrom = (first: number) =>
    range(first, first + window).filter((i) => supplies[i % supplies.length] < slots).length;
  const isTolerated = isAligned && supplies.every((_, first) => missesFrom(first) <= misses);
  return { kind: isTolerated ? "safe" : "not proved" };
}

export const hard = (sla: Sla): TolerantSla => ({ ...sla, misses: 0, window: 1 });

/** For each period up to twice its own, the safe SLA with the fewest slots: by rising share, then longer period. */
export function rewritesOf(original: Sla): Sla[] {
  const rewrites = range(2, 2 * original.period + 1).map((period) => {
    let slots = Math.ceil((original.slots * period) / original.period);
    const common = lcm(original.period, period);
    for (let from = 0; from < common; from += original.period)
      while (leastSupply({ slots, period }, from, original.period) < original.slots) slots++;
    return { slots, period };
  });
  return rewrites
    .filter(({ period }) => period !== original.period)
    .sort((a, b) => a.slots * b.period - b.slots * a.period || b.period - a.period);
}

/** Slots that meet an SLA in the periods around [from, from + length), with the fewest inside. */
export function starvingSlots({ slots, period }: Sla, from: number, length: number): number[] {
  const isInside = (slot: number) => slot >= from && slot < from + length;
  return range(from - (from % period), from + length, period).flatMap((start) =>
    range(start, start + period)
      .sort((a, b) => Number(isInside(a)) - Number(isInside(b)))
      .slice(0, slots),
  );
}
