import { max } from "d3-array";
import { linearAxis, logAxis, tightAxis } from "../../figures/charts/axes";
import { guide, lineOf } from "../../figures/charts/lines";
import type { Figure, Point } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { columnsOf, type Table } from "../../figures/table";
import { formatDuration, formatNumber } from "../../trace/format";
import { pointChoice } from "../charts/fronts";
import { type LaneInterval, lanesFigure } from "../charts/lanes";
import { elapsedAxis, figureBase } from "../charts/timelines";
import type { StudyOutcome } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";
import type { samplingOf } from "./sampling";

const UNKNOWN = ["Unknown, sampled", "Unknown, monitored"];

export interface Plan extends Record<"makespan" | "cost" | "bound", number> {
  stays: LaneInterval[];
}

export interface Detail {
  typeNames: string[];
  tasks: number;
  front: Plan[];
  pick: number;
  /** The schedules that sampling and monitoring achieve with run times unknown. */
  unknown: Plan[];
  bound: Point[];
  sampling: ReturnType<typeof samplingOf>;
  trusted: [estimator: string, periods: number][];
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

const logAxisOf = (label: string, unit: "count" | "duration", values: number[]) =>
  logAxis(label, unit, Float64Array.from(values)).axis;

export function explain(outcome: Results, viewport: Viewport) {
  const { detail, clock } = outcome;
  const { front, unknown, typeNames } = detail;
  const plans = [...front, ...unknown];
  const points = plans.map(({ makespan, cost }, i) => ({
    x: makespan,
    y: cost,
    name: UNKNOWN[i - front.length] ?? `${formatDuration(makespan)} at ${formatNumber(cost)}`,
  }));
  const { menu, chosen, marks, ring } = pointChoice(viewport, "Schedule", points, detail.pick);
  const { stays, makespan } = plans[chosen];
  const frontFigure: Figure = {
    ...figureBase(
      {
        id: "front",
        title: "Cost against makespan",
        hint: "Points are schedules; the line is a lower bound for any schedule",
      },
      clock,
    ),
    tip: "Click a point to see its schedule",
    x: logAxisOf(
      "Makespan",
      "duration",
      points.map(({ x }) => x),
    ),
    y: linearAxis(
      "Cost",
      "number",
      points.map(({ y }) => 1.05 * y),
    ),
    layers: [
      lineOf({ label: "Lower bound", colour: "ink" }, detail.bound),
      {
        kind: "points",
        radius: 3,
        name: "Front",
        colour: "selected",
        marks: marks.slice(0, front.length),
      },
      { kind: "points", radius: 4.5, name: "Pick", colour: "alert", marks: [marks[detail.pick]] },
      ...UNKNOWN.map((name, i) => ({
        kind: "points" as const,
        radius: 4,
        name,
        colour: 2 + i,
        marks: [marks[front.length + i]],
      })),
      ring,
    ],
  };
  const schedule = lanesFigure(
    {
      id: "schedule",
      title: `Schedule (${points[chosen].name})`,
      hint: "Tasks on each machine in use, with the cheapest machines at the bottom",
    },
    clock,
    {
      x: elapsedAxis(makespan),
      y: { label: "Machine", lanes: 1 + (max(stays, ({ lane }) => lane) ?? 0) },
      kinds: typeNames.map((name, colour) => ({ name, colour })),
      intervals: stays,
    },
    viewport,
  );
  // The front comes last, so that the schedule of a clicked point is right under it.
  return { menus: [menu], figures: [...samplingFigures(outcome), frontFigure, schedule] };
}

function samplingFigures({ detail: { sampling, tasks }, clock }: Results): Figure[] {
  const { course, steps, exact, byError } = sampling;
  const draws = logAxisOf("Samples drawn", "count", [1, ...steps]);
  const errors = tightAxis({ label: "Relative error allowed", unit: "share" }, [
    0,
    ...byError.map(({ x }) => x),
  ]);
  const horizontal = (name: string, { from, to }: Figure["x"], y: number) =>
    guide(name, { x: from, y }, { x: to, y });
  return [
    {
      ...figureBase(
        {
          id: "estimate",
          title: "Estimated mean run time against sample size",
          hint: "Markers show where each of the AA estimator's three steps ends; the horizontal line is the true mean",
        },
        clock,
      ),
      x: draws,
      y: linearAxis("Mean run time", "duration", [exact, ...course.map(({ y }) => y)]),
      layers: [
        horizontal("True mean", draws, exact),
        lineOf({ label: "Mean so far", colour: "selected" }, course),
        {
          kind: "markers",
          name: "End of a step",
          colour: "ink",
          marks: steps.map((x, i) => ({ x, note: [`End of step ${i + 1}`] })),
        },
      ],
    },
    {
      ...figureBase(
        {
          id: "draws",
          title: "Samples needed against error bound",
          hint: "The horizontal line is the number of tasks in the bag; above it, running every task is cheaper",
        },
        clock,
      ),
      x: errors,
      y: logAxisOf("Samples drawn", "count", [tasks, ...byError.map(({ y }) => y)]),
      layers: [
        horizontal("The bag", errors, tasks),
        { kind: "line", name: "Draws", colour: "selected", marks: byError },
      ],
      missing:
        byError.length > 0
          ? undefined
          : "The run times are so far below their time limit that millions of samples would be needed.",
    },
  ];
}

export function tablesOf({ detail, clock }: Results): Table[] {
  return [
    {
      id: "front",
      title: "Pareto front",
      clock,
      columns: columnsOf({
        makespan: ["Makespan", "duration"],
        cost: ["Cost", "number"],
        bound: ["Lower bound", "number"],
      }),
      rows: detail.front.map(({ makespan, cost, bound }) => ({ makespan, cost, bound })),
    },
    {
      id: "estimates",
      title: "Estimates of the mean run time",
      hint: "In the first repeat. A task is run only when it is first drawn",
      clock,
      columns: columnsOf({
        estimator: ["Estimator", "text"],
        draws: ["Samples drawn", "count"],
        tasks: ["Tasks run", "count"],
        estimate: ["Estimate", "duration"],
        low: ["Lower limit", "duration"],
        high: ["Upper limit", "duration"],
        standing: ["Guarantee", "text"],
      }),
      rows: detail.sampling.rows,
    },
    {
      id: "monitored",
      title: "Estimators chosen by monitoring",
      clock,
      columns: columnsOf({ estimator: ["Estimator", "text"], periods: ["Periods", "count"] }),
      rows: detail.trusted.map(([estimator, periods]) => ({ estimator, periods })),
    },
  ];
}
