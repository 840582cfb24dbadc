import { linearAxis } from "../../figures/charts/axes";
import { lineOf } from "../../figures/charts/lines";
import { metricFigure } from "../../figures/charts/metric-curves";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { tradeOffFigure } from "../charts/fronts";
import { policyMenu } from "../charts/menus";
import { elapsedAxis, figureBase } from "../charts/timelines";
import type { Policy } from "../frame/scores";
import type { StudyOutcome } from "../frame/study";
import type { Session } from "./admission";
import type { Assumptions, MetricId } from "./declaration";

const MOST_SPELLS = 120;

/** A session's frame rates while it interacts. */
export interface Frames {
  session: Session;
  spells: Record<"from" | "to" | "frames", number>[];
}

export interface Detail {
  /** The most sessions at once, were none rejected. */
  peak: number;
  /** Set if the sessions are the log's own GPU jobs. */
  recorded?: { jobs: number; isMetered: boolean };
  sizes: number[];
  runs: Record<string, { rejected: number[]; worst?: Frames }>;
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

export function explain(outcome: Results, viewport: Viewport) {
  const { scores, detail, clock } = outcome;
  const { menu, pair } = policyMenu(viewport, scores, "best-effort");
  const rejection = metricFigure(
    {
      id: "rejection",
      hint: `One line per policy${scores.repeats > 1 ? ", in the first repeat" : ""}`,
      clock,
      x: linearAxis("GPUs", "count", detail.sizes),
    },
    scores.metrics.rejected,
    scores.policies.map(({ id, name, colour }) => ({
      name,
      colour,
      marks: detail.sizes.map((x, i) => ({ x, y: detail.runs[id].rejected[i] })),
    })),
  );
  const rejections = { ...rejection, title: "Rejections against number of GPUs" };
  if (detail.recorded) return { figures: [rejections] };
  return {
    menus: [menu],
    figures: [
      tradeOffFigure(scores, ["gpuShare", "quality"], clock),
      rejections,
      ...pair.map((each) => framesFigure(outcome, each)),
    ],
  };
}

function framesFigure({ detail, clock }: Results, { id, name }: Policy): Figure {
  const { session, spells: all = [] } = detail.runs[id].worst ?? {};
  const spells = all.slice(0, MOST_SPELLS);
  const { start = 0, kind } = session ?? {};
  const caption = {
    id: `frames-${id}`,
    title: `Frame rate (${name})`,
    hint: `For the session that loses the most quality${kind ? ` (a ${kind.name} one)` : ""}; gaps are idle periods`,
  };
  const marks = spells.flatMap(({ from, to, frames }, i) => [
    { x: from - start, y: frames },
    { x: to - start, y: frames },
    ...(spells[i + 1]?.from > to ? [{ x: to - start, y: NaN }] : []),
  ]);
  return {
    ...figureBase(caption, clock),
    x: { ...elapsedAxis(marks.at(-1)?.x || 1), label: "Time in the session" },
    y: linearAxis("Frames per second", "number", [1.1 * (kind?.rate ?? 1)]),
    layers: [lineOf({ label: "Frames a second", colour: "selected" }, marks)],
    missing: spells.length > 0 ? undefined : "No session interacts under this policy.",
  };
}
