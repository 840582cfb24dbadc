import type { Viewport } from "../../../result/analysis";
import type { Figure } from "../../../result/figure";
import { columnsOf, type Table } from "../../../result/table";
import { logAxis } from "../../charts/axes";
import { policyMenu } from "../charts/menus";
import { framed } from "../charts/timelines";
import type { Scene } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";
import { allocationFigure, type Timetable, timetableFigure } from "./timetable";

export interface Detail {
  bound: number;
  longestJob: number;
  tasks: number;
  timetables: Record<string, Timetable>;
  growth: Record<"tasks" | "gap" | "milliseconds", number>[];
  assignment?: Record<"task" | "machine", number>[];
}

type Shown = Scene<Assumptions, MetricId, Detail>;

export function explain(scene: Shown, viewport: Viewport) {
  const { scores, detail, clock } = scene;
  const { menu, policy, pair } = policyMenu(
    viewport,
    scores,
    scores.best("makespan", "baseline")?.id ?? "rounded",
  );
  const end = Math.max(...pair.map(({ id }) => detail.timetables[id].makespan));
  const schedules = pair.map(({ id, name }): Figure => {
    const caption = {
      id: `machines-${id}`,
      title: `When each machine finishes (${name})`,
      hint: "No schedule ends before the line",
    };
    const figure = timetableFigure(caption, detail.timetables[id], { end, clock, viewport });
    const isInView = detail.bound >= figure.x.from && detail.bound <= figure.x.to;
    const bound = {
      kind: "markers",
      name: "Lower bound",
      colour: "ink",
      marks: [{ x: detail.bound }],
    } as const;
    return {
      ...figure,
      layers: [...figure.layers, ...(isInView ? [{ ...bound, marks: [...bound.marks] }] : [])],
    };
  });
  const hasGrowth = detail.growth.length > 0;
  return {
    menus: [menu],
    tables: hasGrowth ? [timingTable(scene)] : [],
    figures: [
      allocationFigure(`Allocation (${policy.name})`, detail.timetables[policy.id], clock),
      ...(hasGrowth ? [growthFigure(scene)] : []),
      ...schedules,
    ],
  };
}

function growthFigure({ detail: { growth }, clock }: Shown): Figure {
  const caption = {
    id: "growth",
    title: "Gap by size of the bag",
    hint: "Of the same mix, before polishing; rounding matters less as the bag grows",
  };
  const valuesOf = (key: "tasks" | "gap") => Float64Array.from(growth, (each) => each[key]);
  return {
    ...framed(caption, clock),
    x: logAxis("Tasks", "count", valuesOf("tasks")).axis,
    y: logAxis("Gap", "share", valuesOf("gap")).axis,
    layers: [
      {
        kind: "line",
        name: "Gap",
        colour: "selected",
        marks: growth.map(({ tasks, gap }) => ({ x: tasks, y: gap })),
      },
    ],
  };
}

/** It is no part of the result, which is the same on every run. */
function timingTable({ detail, clock }: Shown): Table {
  return {
    id: "solving-time",
    title: "Solving time by size of the bag",
    hint: "To solve, round and assign, by this computer's clock",
    clock,
    columns: columnsOf({
      tasks: ["Tasks", "count"],
      gap: ["Gap", "share"],
      milliseconds: ["Milliseconds", "number"],
    }),
    rows: detail.growth,
  };
}
