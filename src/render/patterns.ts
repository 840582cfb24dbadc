import type { Colour } from "../result/figure";
import { polyline, round, type Span } from "./geometry";

const DASHES = [undefined, [4, 2], [1, 1.5], [5, 1.5, 1, 1.5], [8, 2], [2.5, 2.5]];
/** The corners of each marker, and the angle of the first in turns. No corners is a circle. */
const MARKERS = [
  [0, 0],
  [4, 1 / 8],
  [3, -1 / 4],
  [4, 0],
  [3, 1 / 4],
  [3, 0],
];
/** The slopes of the lines of each hatching. */
const HATCHES = [[], [1], [-1], [1, -1]];

/** It follows from the colour, so that a series looks the same in every panel. */
function patternOf(colour: Colour): number {
  if (typeof colour === "number") return colour + 1;
  return colour === "unbrushed" || colour === "alert" ? 1 : 0;
}

export function dashOf(colour: Colour, scale: number): number[] | undefined {
  return DASHES[patternOf(colour) % DASHES.length]?.map((length) => round(length * scale));
}

/** A circle, unless a colour is given to choose the shape by. */
export function marker(x: number, y: number, radius: number, colour?: Colour): string {
  const [corners, turn] = MARKERS[colour === undefined ? 0 : patternOf(colour) % MARKERS.length];
  const r = round(radius);
  if (corners === 0)
    return `M${round(x - r)} ${round(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  const angles = Array.from({ length: corners }, (_, i) => 2 * Math.PI * (turn + i / corners));
  return `${polyline(angles.map((angle) => [x + 1.3 * r * Math.cos(angle), y + 1.3 * r * Math.sin(angle)]))}Z`;
}

/** Once the markers have all been used, they come again, filled. */
export function isHollow(colour: Colour): boolean {
  return patternOf(colour) <= MARKERS.length;
}

export function isHatched(colour: Colour): boolean {
  return patternOf(colour) % HATCHES.length > 0;
}

/** Plain lines and no pattern fill, which every viewer and printer draws alike. */
export function hatching(
  [left, right]: Span,
  [top, bottom]: Span,
  colour: Colour,
  spacing: number,
): string {
  const lines: string[] = [];
  for (const slope of HATCHES[patternOf(colour) % HATCHES.length]) {
    // The lines x + slope·y = c, with c on one grid for the whole page.
    const [low, high] = slope > 0 ? [top, bottom] : [-bottom, -top];
    for (let c = Math.ceil((left + low) / spacing) * spacing; c < right + high; c += spacing) {
      const ends = [Math.max(left, c - high), Math.min(right, c - low)];
      lines.push(polyline(ends.map((x) => [x, slope * (c - x)])));
    }
  }
  return lines.join("");
}
