import { logAxis } from "../../figures/charts/axes";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { columnsOf, type Table } from "../../figures/table";
import { allocationFigure, type Timetable, timetableFigure } from "../allocation/timetable";
import { policyMenu } from "../charts/menus";
import { figureBase } from "../charts/timelines";
import type { StudyOutcome } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";

export interface Detail {
  bound: number;
  longestJob: number;
  tasks: number;
  timetables: Record<string, Timetable>;
  growth: Record<"tasks" | "gap", number>[];
  assignment?: Record<"task" | "machine", number>[];
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

export function explain(outcome: Results, viewport: Viewport) {
  const { scores, detail, clock } = outcome;
  const { menu, policy, pair } = policyMenu(
    viewport,
    scores,
    scores.best("makespan", "baseline")?.id ?? "rounded",
  );
  const end = Math.max(...pair.map(({ id }) => detail.timetables[id].makespan));
  const schedules = pair.map(({ id, name }): Figure => {
    const caption = {
      id: `machines-${id}`,
      title: `Machine schedule (${name})`,
      hint: "Tasks on each machine; the line is a lower bound on the makespan",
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
    tables: hasGrowth ? [growthTable(outcome)] : [],
    figures: [
      allocationFigure(`Task allocation (${policy.name})`, detail.timetables[policy.id], clock),
      ...(hasGrowth ? [growthFigure(outcome)] : []),
      ...schedules,
    ],
  };
}

function growthFigure({ detail: { growth }, clock }: Results): Figure {
  const caption = {
    id: "growth",
    title: "Gap to lower bound against bag size",
    hint: "For bags with the same mix of task types, after rounding and before polishing",
  };
  const valuesOf = (key: "tasks" | "gap") => Float64Array.from(growth, (each) => each[key]);
  return {
    ...figureBase(caption, clock),
    x: logAxis("Tasks", "count", valuesOf("tasks")).axis,
    y: logAxis("Gap to lower bound", "share", valuesOf("gap")).axis,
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

function growthTable({ detail, clock }: Results): Table {
  return {
    id: "solving-time",
    title: "Gap by number of tasks",
    hint: "After rounding, with no polishing, for bags of the same mix",
    clock,
    columns: columnsOf({
      tasks: ["Tasks", "count"],
      gap: ["Gap", "share"],
    }),
    rows: detail.growth,
  };
}
