import type { Figure, Layer } from "../figures/figure";
import { isTextOnly } from "../figures/figure-data";
import { valueAt } from "../figures/scale";
import { projection } from "./geometry";
import type { Plot, TextMetrics } from "./layout";

/** Moves free-standing texts in from the plot's sides, and drops any that would touch an earlier one. */
export function legibleLayers(figure: Figure, plot: Plot, type: TextMetrics): Layer[] {
  const to = projection(figure, plot);
  const taken: { x: number; y: number; half: number }[] = [];
  return figure.layers.map((layer) => {
    if (layer.kind !== "points" || !isTextOnly(layer)) return layer;
    const marks = layer.marks.flatMap((mark) => {
      const half = type.width(mark.text ?? "") / 2;
      const wanted = to.x(mark.x) - plot.left + (layer.after ? half + type.size / 2 : 0);
      const x = Math.max(half, Math.min(wanted, plot.width - half));
      const y = to.y(mark.y);
      const touches = (other: (typeof taken)[number]) =>
        Math.abs(other.x - x) < other.half + half + type.size / 5 &&
        Math.abs(other.y - y) < type.size;
      if (taken.some(touches)) return [];
      taken.push({ x, y, half });
      return { ...mark, x: valueAt(figure.x, x / plot.width) };
    });
    return { ...layer, marks };
  });
}
