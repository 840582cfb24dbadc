import { range } from "d3-array";
import type { Colour } from "../figures/figure";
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
/**
 * One hatch for each category, in matplotlib's notation: a sign per direction, doubled for dense
 * lines. A Gantt chart's are slanted, since horizontal lines would look like thin jobs.
 */
const HATCHES = ["/", "\\", "/\\", "-", "\\\\", "|-", "//", "|", "||", "--"];
const HATCHES_OF_ROLES: Partial<Record<Colour, string>> = { unbrushed: "/-", alert: "//\\\\" };

/** The pattern depends on the colour, so that a series looks the same in every panel. */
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

/** When all the hollow markers have been used, they repeat, filled. */
export function isHollow(colour: Colour): boolean {
  return patternOf(colour) <= MARKERS.length;
}

/** Undefined for a colour that is a plain shade. */
export function hatchOf(colour: Colour): string | undefined {
  return typeof colour === "number" ? HATCHES[colour % HATCHES.length] : HATCHES_OF_ROLES[colour];
}

/** Plain lines and no pattern fill, which every viewer and printer draws alike. */
export function hatching(
  [left, right]: Span,
  [top, bottom]: Span,
  hatch: string,
  spacing: number,
): string {
  const lines = [...new Set(hatch)].flatMap((sign) => {
    const step = spacing / (hatch.split(sign).length - 1);
    // Aligned to one grid for the whole page.
    const within = (from: number, to: number) => range(Math.ceil(from / step) * step, to, step);
    if (sign === "|") return within(left, right).map((x) => [top, bottom].map((y) => [x, y]));
    if (sign === "-") return within(top, bottom).map((y) => [left, right].map((x) => [x, y]));
    // The lines x + slope·y = c.
    const [slope, low, high] = sign === "/" ? [1, top, bottom] : [-1, -bottom, -top];
    return within(left + low, right + high).map((c) =>
      [Math.max(left, c - high), Math.min(right, c - low)].map((x) => [x, slope * (c - x)]),
    );
  });
  return lines.map(polyline).join("");
}
