import { max } from "d3-array";
import type { Colour, Figure, Point } from "../../../result/figure";
import { counted } from "../../../result/format";
import { bandAxis, linearAxis } from "../../charts/axes";
import { metricFigure } from "../../experiments/curves";
import { framed } from "../charts/timelines";
import type { Policy, Scene } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";
import { finishOf, type Worker } from "./split";

export interface Detail {
  workers: Worker[];
  runs: Record<string, { held: number[]; scaling: Point[] }>;
}

type Shown = Scene<Assumptions, MetricId, Detail>;

export function explain(scene: Shown) {
  const { scores, detail, clock } = scene;
  const curves = scores.policies.map(({ id, name, colour }) => ({
    name,
    colour,
    marks: detail.runs[id].scaling,
  }));
  const scaling = metricFigure(
    {
      id: "scaling",
      hint: "As more workers are taken from the same lists",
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
      ...scores.policies.map((policy) => workersFigure(scene, policy)),
      { ...scaling, title: "Makespan by number of workers" },
    ],
  };
}

function workersFigure(
  { scores, detail: { workers, runs }, clock }: Shown,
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
    title: `Workers (${name})`,
    hint: "The job ends when its last worker does",
  };
  return {
    ...framed(caption, clock),
    x: linearAxis("Time", "duration", [
      max(scores.policies, (each) => scores.mean("makespan", each.id)) ?? 0,
    ]),
    y: bandAxis(
      "Worker",
      workers.map(({ speed }, i) => `${i + 1}, speed ${speed}`),
      "down",
    ),
    layers: parts
      .map(([part, colour, timeOf]) => ({
        kind: "bars" as const,
        along: "y" as const,
        stacked: true,
        name: part,
        colour,
        marks: workers.map((worker, i) => ({
          from: i,
          to: i + 1,
          value: timeOf(worker, held[i]),
          note: [`Worker ${i + 1}: ${counted(held[i], "block")}`],
        })),
      }))
      .filter(({ marks }) => marks.some(({ value }) => value > 0)),
  };
}
