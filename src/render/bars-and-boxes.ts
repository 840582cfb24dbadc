import { sum } from "d3-array";
import type { Bar, Figure, LayerOf } from "../figures/figure";
import { edgeOn, ZERO_PLACE } from "../figures/scale";
import { inset, polyline, projection, type Rectangle, type Span } from "./geometry";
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
  const span = inset(edge[along](from), end, (axis.bands && to - from >= 1 ? 3 : 0.6) * scale);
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

const MARGIN = 0.18;

/** The layers of a box plot, or bars that stand beside each other, divide each band between them. */
export function shareOfBand(layer: LayerOf<"spreads" | "bars">, { layers }: Figure): Span {
  const all = layers.filter(({ kind }) => kind === layer.kind);
  const each = (1 - 2 * MARGIN) / all.length;
  return [MARGIN + all.indexOf(layer) * each, MARGIN + (all.indexOf(layer) + 1) * each];
}

/** The boxes between the quartiles, and one path of all the whiskers and medians. */
export function spreadParts(
  layer: LayerOf<"spreads">,
  figure: Figure,
  to: ReturnType<typeof projection>,
) {
  const share = shareOfBand(layer, figure);
  const boxes: Rectangle[] = [];
  let whiskers = "";
  for (const { row, quantiles } of layer.marks) {
    const [low, lower, median, upper, high] = quantiles.map(to.x);
    const [top, bottom] = inset(to.y(row + share[0]), to.y(row + share[1]), 0.5);
    const level = (...places: number[]) => polyline(places.map((x) => [x, (top + bottom) / 2]));
    boxes.push([
      [lower, upper],
      [top, bottom],
    ]);
    whiskers +=
      level(low, lower) + level(upper, high) + polyline([top, bottom].map((y) => [median, y]));
  }
  return { boxes, whiskers };
}
