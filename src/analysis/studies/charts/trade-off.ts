import type { Clock, Figure } from "../../../result/figure";
import { capitalised } from "../../../result/format";
import { snugAxis } from "../../charts/axes";
import type { Scores } from "../frame/scores";
import { framed } from "./timelines";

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
    hint: `A point for each policy; the ${y.better === "higher" ? "top" : "bottom"} ${x.better === "higher" ? "right" : "left"} is best`,
  };
  return {
    ...framed(caption, clock),
    x: snugAxis(
      x,
      points.map((point) => point.x),
    ),
    y: snugAxis(
      y,
      points.map((point) => point.y),
    ),
    layers: points.map(({ policy: { name, colour, role }, ...place }) => ({
      kind: "points",
      // The method comes first, and must show behind any policy that does as it does.
      radius: role === "method" ? 7 : 4,
      name,
      colour,
      marks: [{ ...place, note: [name] }],
    })),
    missing: points.length > 0 ? undefined : "No policy has both values.",
  };
}
