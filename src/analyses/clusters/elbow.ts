import { linearAxis, logAxis } from "../../figures/charts/axes";
import type { Figure } from "../../figures/figure";
import { counted } from "../../trace/format";
import { type ShownClusters, sourceOf } from "./shades";

/** Below this share of the first error, what is left is rounding, which would stretch a log axis. */
const NEGLIGIBLE = 1e-14;

export function elbowFigure(shown: ShownClusters): Figure {
  const { jobs, result } = shown;
  const { solutions, items } = result.model;
  const errors = Float64Array.from(solutions, ({ wss }) =>
    wss > NEGLIGIBLE * solutions[0].wss ? wss : 0,
  );
  const marks = solutions.map(({ k }, i) => ({
    x: k,
    y: errors[i],
    note: [counted(k, "cluster")],
    set: { k },
  }));
  const chosen = marks
    .filter(({ x }) => x === result.values.k)
    .map((mark) => ({ ...mark, text: `k = ${mark.x}` }));
  return {
    id: `${items.prefix}elbow`,
    source: sourceOf(shown),
    title: "Elbow curve",
    hint: "The error left with k clusters",
    tip: "Click a point to use that k",
    clock: jobs.clock,
    x: linearAxis("Clusters, k", "count", [solutions.length]),
    y: logAxis("Sum of squares", "number", errors).axis,
    titledAxes: true,
    layers: [
      { kind: "line", name: "Sweep", colour: "selected", marks, guide: true },
      { kind: "points", name: "Sweep", colour: "selected", radius: 2, marks },
      { kind: "points", name: "Chosen", colour: "alert", radius: 4.5, marks: chosen },
    ],
  };
}
