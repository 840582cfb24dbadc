import { range } from "d3-array";
import type { Viewport } from "../../figures/presentation";
import { formatNumber } from "../../trace/format";
import { type LaneInterval, lanesFigure } from "../charts/lanes";
import { policyMenu } from "../charts/menus";
import type { StudyOutcome } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";

export interface Detail {
  span: [number, number];
  /** The middle of the range of speed-ups. */
  middle: number;
  stays: Record<string, LaneInterval[]>;
}

export function explain(
  { scores, detail, parameters, clock }: StudyOutcome<Assumptions, MetricId, Detail>,
  viewport: Viewport,
) {
  const { menu, pair } = policyMenu(viewport, scores, "least-run");
  const named = (kind: string, count: number) => range(count).map((i) => `${kind} ${i + 1}`);
  const [from, to] = detail.span;
  const figures = pair.map(({ id, name }) =>
    lanesFigure(
      {
        id: `cores-${id}`,
        title: `Core schedule (${name})`,
        hint: "Threads on each core, coloured by speed-up, from the arrival of the middle job onwards",
      },
      clock,
      {
        x: { label: "Quantum", unit: "count", scale: "linear", from, to },
        y: {
          label: "Core",
          lanes: [...named("Big", parameters.big), ...named("Little", parameters.little)],
        },
        kinds: [
          { name: `Speed-up to ${formatNumber(detail.middle)}`, colour: 0 },
          { name: "Higher", colour: "selected" },
        ],
        intervals: detail.stays[id],
      },
      viewport,
    ),
  );
  return { menus: [menu], figures };
}
