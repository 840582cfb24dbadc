import { extent, nice } from "d3-array";
import type { Axis, Layer, Point } from "../../figures/figure";
import type { Measure } from "../../trace/columns";

export const PIXELS_PER_STEP = 2;

/**
 * Keeps the minimum and maximum of each step, so that no spike is lost, and puts NaN in each gap.
 */
export function downsampled(
  x: Float64Array,
  y: Float64Array,
  step: number,
  longestStep: number,
): Point[] {
  const marks: Point[] = [];
  for (let first = 0, end = 1; first < x.length; first = end++) {
    let [least, most] = [first, first];
    for (; end < x.length && x[end] - x[first] < step; end++) {
      if (y[end] < y[least] || Number.isNaN(y[least])) least = end;
      if (y[end] > y[most] || Number.isNaN(y[most])) most = end;
    }
    for (const i of new Set([Math.min(least, most), Math.max(least, most)]))
      marks.push({ x: x[i], y: y[i] });
    if (x[end] - x[end - 1] > Math.max(longestStep, step)) marks.push({ x: x[end - 1], y: NaN });
  }
  return marks;
}

/** Covers every line and band, and `base` if there is one. */
export function coveringAxis({ label, unit }: Measure, layers: Layer[], base = NaN): Axis {
  const values = layers.flatMap((layer) => {
    if (layer.kind === "band") return layer.marks.flatMap(({ low, high }) => [low, high]);
    return layer.kind === "line" ? layer.marks.map(({ y }) => y) : [];
  });
  const [least = 0, most = 0] = extent([...values, base]);
  // Tick labels have three digits, so on a narrower axis they would all read the same.
  const lack = Math.max(0, Math.abs(most) / 20 - (most - least));
  const [from, to] = nice(least, most + lack === least ? 1 : most + lack, 4);
  return { label, unit, scale: "linear", from, to };
}
