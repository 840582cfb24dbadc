import type { Figure } from "../figures/figure";
import { placeOn } from "../figures/scale";
import type { Plot } from "./layout";

export type Span = [number, number];
export type Rectangle = [across: Span, down: Span];

export const round = (length: number) => Math.round(length * 100) / 100;

/** From the figure's values to places on the page. */
export function projection({ x, y }: Figure, plot: Plot, scaleOf = placeOn) {
  const [alongX, alongY] = [scaleOf(x), scaleOf(y)];
  // With an edited range, zero may lie infinitely far down a log axis.
  const clamp = (place: number) => Math.min(Math.max(place, -1000), 1000);
  return {
    x: (value: number) => round(plot.left + clamp(alongX(value)) * plot.width),
    y: (value: number) => round(plot.top + (1 - clamp(alongY(value))) * plot.height),
  };
}

/** Leaves a gap to the neighbours, but never shrinks a mark out of sight. */
export function inset(a: number, b: number, maxGap: number): Span {
  const [low, high] = a < b ? [a, b] : [b, a];
  const gap = Math.min(maxGap, (high - low) / 10);
  return [low + gap, Math.max(high - gap, low + gap + Math.min(maxGap, 0.5))];
}

export function rectangle([left, right]: Span, [top, bottom]: Span): string {
  return `M${round(left)} ${round(top)}H${round(right)}V${round(bottom)}H${round(left)}Z`;
}

export function polyline(points: number[][]): string {
  return points.map(([x, y], i) => `${i === 0 ? "M" : "L"}${round(x)} ${round(y)}`).join("");
}
