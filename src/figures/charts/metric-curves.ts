import type { Measure } from "../../trace/columns";
import type { Axis, Figure, LayerOf } from "../figure";
import { linearAxis, logAxis, signedAxis } from "./axes";

/** Values that span more than this factor get a logarithmic axis. */
const MAX_LINEAR_SPAN = 30;

type Curve = Pick<LayerOf<"line">, "name" | "colour" | "marks" | "guide" | "plain">;

/** A metric against something, with a line for each policy. */
export function metricFigure(
  frame: Pick<Figure, "id" | "hint" | "clock" | "x" | "log"> & { title?: string },
  { label, unit }: Measure,
  curves: Curve[],
): Figure {
  const drawn = curves.map(({ name, colour, guide, plain, marks }) => ({
    name,
    colour,
    guide,
    plain,
    marks: marks.filter(({ y }) => Number.isFinite(y)),
  }));
  const values = drawn.flatMap(({ marks }) => marks.map(({ y }) => y));
  const isSigned = values.some((value) => value < 0);
  const isWide =
    !isSigned &&
    unit !== "share" &&
    Math.max(...values) > MAX_LINEAR_SPAN * Math.min(...values.filter((value) => value > 0));
  const y: Axis = isWide
    ? logAxis(label, unit, Float64Array.from(values)).axis
    : (isSigned ? signedAxis : linearAxis)(label, unit, values);
  return {
    ...frame,
    source: frame.id,
    title: frame.title ?? label,
    y,
    layers: drawn.map((curve) => ({ kind: "line", ...curve })),
    legend: true,
    titledAxes: true,
    missing: values.length > 0 ? undefined : "No run has a value for this metric.",
  };
}
