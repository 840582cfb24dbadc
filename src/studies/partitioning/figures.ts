import { linearAxis } from "../../figures/charts/axes";
import { metricFigure } from "../../figures/charts/metric-curves";
import type { Colour, Figure, Point } from "../../figures/figure";
import { counted } from "../../trace/format";
import { stackedFigure } from "../charts/bars";
import { withSharedAxis } from "../charts/timelines";
import type { Policy } from "../frame/scores";
import type { StudyOutcome } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";
import { finishOf, type Worker } from "./split";

export interface Detail {
  workers: Worker[];
  runs: Record<string, { held: number[]; scaling: Point[] }>;
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

export function explain(outcome: Results) {
  const { scores, detail, clock } = outcome;
  const curves = scores.policies.map(({ id, name, colour }) => ({
    name,
    colour,
    marks: detail.runs[id].scaling,
  }));
  const scaling = metricFigure(
    {
      id: "scaling",
      hint: "One line per policy; added workers repeat the listed speeds and bandwidths",
      clock,
      x: linearAxis(
        "Workers",
        "count",
        curves[0].marks.map(({ x }) => x),
      ),
    },
    scores.metrics.makespan,
    curves,
  );
  return {
    figures: [
      ...withSharedAxis(
        "x",
        scores.policies.map((policy) => workersFigure(outcome, policy)),
      ),
      { ...scaling, title: "Makespan against number of workers" },
    ],
  };
}

function workersFigure(
  { scores, detail: { workers, runs }, clock }: Results,
  { id, name }: Policy,
): Figure {
  const { held } = runs[id];
  const makespan = scores.mean("makespan", id);
  const parts: [string, Colour, (worker: Worker, blocks: number) => number][] = [
    ["Start-up", 3, ({ delay }, blocks) => (blocks > 0 ? delay : 0)],
    ["Transfer", 0, ({ transfer }, blocks) => transfer * blocks],
    ["Compute", "selected", ({ compute }, blocks) => compute * blocks],
    ["Idle", "all", (worker, blocks) => makespan - finishOf(worker, blocks)],
  ];
  const caption = {
    id: `workers-${id}`,
    title: `Time per worker (${name})`,
    hint: "Split by activity; the job ends when its last worker finishes",
  };
  const rows = workers.map((_, i) => `${i + 1}: ${counted(held[i], "block")}`);
  return stackedFigure(
    caption,
    clock,
    { x: { label: "Time", unit: "duration" }, y: { label: "Worker", rows } },
    parts.map(([part, colour, timeOf]) => ({
      name: part,
      colour,
      values: workers.map((worker, i) => timeOf(worker, held[i])),
    })),
  );
}
