import { sum } from "d3-array";
import type { Bar, Figure, LayerOf } from "../figures/figure";
import { edgeOn, ZERO_PLACE } from "../figures/scale";
import { inset, projection, type Rectangle } from "./geometry";
import type { Plot } from "./layout";

/** Where each bar of a stacked layer starts. */
export function basesOf(layer: LayerOf<"bars">, { layers }: Figure): number[] | undefined {
  if (!layer.stacked) return undefined;
  const below = layers.slice(0, layers.indexOf(layer)).filter((each) => each.kind === "bars");
  return layer.marks.map((_, i) => sum(below, ({ marks }) => marks[i].value));
}

export function barOf(
  { from, to, value }: Bar,
  base: number | undefined,
  along: "x" | "y",
  figure: Figure,
  plot: Plot,
  scale: number,
): Rectangle {
  const edge = projection(figure, plot, edgeOn);
  const axis = figure[along];
  const zeroBar = (along === "x" ? plot.width : -plot.height) * 2 * ZERO_PLACE;
  // The bin of zeros has no width of its own, and without its place on a log axis is not drawn.
  const isZeroBin = axis.scale === "log" && from === 0;
  const end = isZeroBin ? edge[along](0) + zeroBar : edge[along](to);
  const span = inset(edge[along](from), end, (axis.bands ? 3 : 0.6) * scale);
  if (base !== undefined) {
    return along === "x"
      ? [span, [edge.y(base + value), edge.y(base)]]
      : [[edge.x(base), edge.x(base + value)], span];
  }
  // Never too short to be seen, even for a single job.
  return along === "x"
    ? [span, [Math.min(edge.y(value), edge.y(0) - scale), edge.y(0)]]
    : [[edge.x(0), Math.max(edge.x(value), edge.x(0) + scale)], span];
}
