import { max, sort } from "d3-array";

export type Holding = [from: number, to: number, amount: number];

/** The total amount held, and for how long, between each start or end and the next. */
export function occupiedIntervals(holdings: Holding[]) {
  const changes = holdings.flatMap(([from, to, amount]) => [
    { time: from, by: amount },
    { time: to, by: -amount },
  ]);
  let level = 0;
  return sort(changes, ({ time }) => time)
    .map(({ time, by }, i, all) => {
      level += by;
      return { level, seconds: (all[i + 1]?.time ?? time) - time };
    })
    .filter((spell) => spell.seconds > 0 && spell.level > 1e-9);
}

export const peakOf = (holdings: Holding[]) =>
  Math.max(
    max(occupiedIntervals(holdings), ({ level }) => level) ?? 0,
    max(holdings, ([, , amount]) => amount) ?? 0,
  );
