import type { Figure, LayerOf } from "../figures/figure";
import { inset, polyline, type projection, type Rectangle, type Span } from "./geometry";

const MARGIN = 0.18;

/** The layers of a box plot divide each band between them. */
export function shareOfBand(layer: LayerOf<"spreads">, { layers }: Figure): Span {
  const all = layers.filter(({ kind }) => kind === "spreads");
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
