import { sort } from "d3-array";
import { tightAxis } from "../../figures/charts/axes";
import type { Figure, Layer, Point } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import type { Clock } from "../../math/calendar";
import { capitalised } from "../../trace/format";
import type { Scores } from "../frame/scores";
import { menuOf } from "./menus";
import { figureBase } from "./timelines";

/** Values within this relative distance count as equal. */
const ROUNDING = 1e-9;

/** The Pareto front when both coordinates are minimised, by rising `x`. */
export function frontOf<T>(all: T[], x: (each: T) => number, y: (each: T) => number): T[] {
  const front: T[] = [];
  for (const each of sort(all, x, y)) {
    const last = front.at(-1);
    if (last && y(each) >= y(last) - ROUNDING * Math.abs(y(last))) continue;
    if (last && x(each) <= x(last) * (1 + ROUNDING)) front.pop();
    front.push(each);
  }
  return front;
}

/** A menu for the point whose schedule is shown. Clicking one of `marks` sets the same option. */
export function pointChoice(
  viewport: Viewport,
  label: string,
  points: (Point & { name: string })[],
  defaultIndex: number,
) {
  const menu = menuOf(
    viewport,
    "point",
    label,
    points.map(({ name }, place) => [`${place}`, name]),
    defaultIndex,
  );
  const chosen = Number(menu.value);
  const marks = points.map(
    ({ name, x, y }, point): Point => ({ x, y, note: [name], set: { point } }),
  );
  const ring: Layer = {
    kind: "points",
    radius: 7,
    ringed: true,
    name: "Chosen",
    colour: "ink",
    marks: [marks[chosen]],
  };
  return { menu, chosen, marks, ring };
}

/** A point for each policy, on two of its metrics. */
export function tradeOffFigure<M extends string>(
  scores: Scores<M>,
  [across, up]: NoInfer<[M, M]>,
  clock: Clock,
): Figure {
  const [x, y] = [scores.metrics[across], scores.metrics[up]];
  const points = scores.policies
    .map((policy) => ({ policy, x: scores.mean(across, policy.id), y: scores.mean(up, policy.id) }))
    .filter((point) => Number.isFinite(point.x + point.y));
  const caption = {
    id: "trade-off",
    title: `${capitalised(scores.name(up))} against ${scores.name(across)}`,
    hint: `One point per policy; the ${y.better === "higher" ? "top" : "bottom"} ${x.better === "higher" ? "right" : "left"} is best`,
  };
  return {
    ...figureBase(caption, clock),
    x: tightAxis(
      x,
      points.map((point) => point.x),
    ),
    y: tightAxis(
      y,
      points.map((point) => point.y),
    ),
    layers: points.map(({ policy: { name, colour, role }, ...place }) => ({
      kind: "points",
      // The method is drawn first and larger, so that it shows behind a policy with the same
      // result.
      radius: role === "method" ? 7 : 4,
      name,
      colour,
      marks: [{ ...place, note: [name] }],
    })),
    missing: points.length > 0 ? undefined : "No policy has both values.",
  };
}
