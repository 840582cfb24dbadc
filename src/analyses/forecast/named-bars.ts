import { bandAxis, linearAxis } from "../../figures/charts/axes";
import type { Figure } from "../../figures/figure";
import type { Measure } from "../../trace/columns";

/** One bar a name, from the top down. */
export function namedBars(
  of: string,
  { label, unit }: Measure,
  bars: (readonly [name: string, value: number])[],
): Pick<Figure, "x" | "y" | "layers"> {
  const marks = bars.map(([name, value], i) => ({ from: i, to: i + 1, value, note: [name] }));
  return {
    x: linearAxis(
      label,
      unit,
      marks.map(({ value }) => value),
    ),
    y: bandAxis(
      of,
      bars.map(([name]) => name),
      "down",
    ),
    layers: [{ kind: "bars", along: "y", name: label, colour: "selected", marks }],
  };
}
