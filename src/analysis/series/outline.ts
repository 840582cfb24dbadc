import { extent, nice } from "d3-array";
import type { Axis, Layer, Measure, Point } from "../../result/figure";

export const PIXELS_A_STEP = 2;

/** The least and the greatest sample of each step, so that no spike is lost, with NaN in each gap. */
export function outline(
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

/** Covers zero, and every line and band. */
export function coveringAxis({ label, unit }: Measure, layers: Layer[]): Axis {
  const [least = 0, most = 0] = extent(
    layers.flatMap((layer) => {
      if (layer.kind === "band") return layer.marks.flatMap(({ low, high }) => [low, high]);
      return layer.kind === "line" ? layer.marks.map(({ y }) => y) : [];
    }),
  );
  const [from, to] = nice(Math.min(0, least), most > 0 || least < 0 ? Math.max(0, most) : 1, 4);
  return { label, unit, scale: "linear", from, to };
}
