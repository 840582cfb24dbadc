import type { Camera } from "../../figures/figure";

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

/** From where the camera is by now, which a figure that is still being drawn does not tell. */
export type Turn = (camera: Camera) => Camera;

const DEGREES_A_PIXEL = 0.5;

/** As if the near side were dragged this far to the right and down. It never goes below the floor. */
export function turnBy(right: number, down: number): Turn {
  return ([yaw, pitch]) => [
    (yaw + right * DEGREES_A_PIXEL) % 360,
    Math.min(Math.max(pitch + down * DEGREES_A_PIXEL, 0), 90),
  ];
}
