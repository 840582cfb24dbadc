import { countAtMost } from "./order";

/** From one moment up to, but not including, another. */
export interface Stretch {
  from: number;
  to: number;
}

export const lengthOf = ({ from, to }: Stretch) => Math.max(0, to - from);

export const overlap = (a: Stretch, b: Stretch): Stretch => ({
  from: Math.max(a.from, b.from),
  to: Math.min(a.to, b.to),
});

// A list of stretches is in order, and none of them touch.

export const totalLength = (stretches: Stretch[]) =>
  stretches.reduce((sum, stretch) => sum + lengthOf(stretch), 0);

/** The parts of some stretches that lie within another. */
export const clipped = (stretches: Stretch[], within: Stretch) =>
  stretches.map((stretch) => overlap(stretch, within)).filter((part) => lengthOf(part) > 0);

/** From the start of the first to the end of the last. */
export const hullOf = (stretches: Stretch[]): Stretch => ({
  from: stretches[0]?.from ?? 0,
  to: stretches.at(-1)?.to ?? 0,
});

/** A clock that runs only during the stretches: it gives how much of them lies before a moment. */
export function elapsedWithin(stretches: Stretch[]): (time: number) => number {
  if (stretches.length === 1) {
    const [{ from, to }] = stretches;
    return (time) => Math.max(Math.min(time, to) - from, 0);
  }
  const starts = Float64Array.from(stretches, ({ from }) => from);
  const before = new Float64Array(stretches.length);
  for (let i = 1; i < before.length; i++) before[i] = before[i - 1] + lengthOf(stretches[i - 1]);
  return (time) => {
    if (Number.isNaN(time)) return NaN;
    const at = countAtMost(starts, time) - 1;
    return at < 0 ? 0 : before[at] + Math.min(time, stretches[at].to) - starts[at];
  };
}
