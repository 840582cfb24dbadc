export type Span = [number, number];

const SHORTEST_SECONDS = 10;

/** Scales a span about a share of its length, and then shifts it by a share of its new length. */
export function zoomed(
  [from, to]: Span,
  [least, most]: Span,
  factor: number,
  about = 0.5,
  shift = 0,
): Span {
  const length = Math.min(Math.max((to - from) * factor, SHORTEST_SECONDS), most - least);
  const start = from + (to - from - length) * about + length * shift;
  const inside = Math.min(Math.max(start, least), most - length);
  return [inside, inside + length];
}
