import type { Camera } from "../../figures/figure";

export type Span = [number, number];

const MIN_SPAN_SECONDS = 10;

/** Scales a span around `anchor`, then moves it by `shift`. Both are fractions of its length. */
export function zoomed(
  [from, to]: Span,
  [min, max]: Span,
  factor: number,
  anchor = 0.5,
  shift = 0,
): Span {
  const length = Math.min(Math.max((to - from) * factor, MIN_SPAN_SECONDS), max - min);
  const start = from + (to - from - length) * anchor + length * shift;
  const inside = Math.min(Math.max(start, min), max - length);
  return [inside, inside + length];
}

/** A function of the current camera, because the figure on screen may lag behind it. */
export type Turn = (camera: Camera) => Camera;

const DEGREES_PER_PIXEL = 0.5;

/** Rotates as for a drag of this many pixels. The camera never goes below the floor. */
export function turnBy(right: number, down: number): Turn {
  return ([yaw, pitch]) => [
    (yaw + right * DEGREES_PER_PIXEL) % 360,
    Math.min(Math.max(pitch + down * DEGREES_PER_PIXEL, 0), 90),
  ];
}
