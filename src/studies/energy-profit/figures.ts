import { max, range } from "d3-array";
import { tightAxis } from "../../figures/charts/axes";
import { lineOf } from "../../figures/charts/lines";
import { metricFigure } from "../../figures/charts/metric-curves";
import type { Colour, Figure, Layer } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { columnsOf, type Table } from "../../figures/table";
import { HOUR } from "../../math/calendar";
import { formatDuration, formatNumber } from "../../trace/format";
import { allocationFigure, type Timetable, timetableFigure } from "../allocation/timetable";
import { pointChoice } from "../charts/fronts";
import { figureBase } from "../charts/timelines";
import type { StudyOutcome } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";

const REVENUES_CHARTED = 25;

type FrontPoint = Record<"makespan" | "energy", number>;

export interface Detail {
  longestJob: number;
  leastEnergy: number;
  bound: FrontPoint[];
  front: (Timetable & FrontPoint)[];
  /** Indices into `front`. `profitable` is −1 if idling or `offFront` earns most. */
  profitable: number;
  withinBudget: number;
  minMin?: Timetable & FrontPoint;
  /** The most profitable schedule, if it is not on the front. */
  offFront?: Timetable & FrontPoint;
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

const pointOf = ({ makespan, energy }: FrontPoint) => ({ x: makespan, y: energy });
const nameOf = ({ makespan, energy }: FrontPoint) =>
  `${formatDuration(makespan)}, ${formatNumber(energy)} kWh`;

/** The schedules that can be shown, and the index of the most profitable, or −1. */
function schedulesOf({ front, minMin, offFront, profitable }: Detail) {
  const schedules = [...front, minMin, offFront].filter((each) => each !== undefined);
  return { schedules, profitable: offFront ? schedules.length - 1 : profitable };
}

export function explain(outcome: Results, viewport: Viewport) {
  const { detail, clock } = outcome;
  const { schedules, profitable } = schedulesOf(detail);
  const points = schedules.map((point) => ({
    ...pointOf(point),
    name: `${point === detail.minMin ? "Min-min: " : ""}${nameOf(point)}`,
  }));
  const choice = pointChoice(
    viewport,
    "Schedule",
    points,
    profitable < 0 ? detail.withinBudget : profitable,
  );
  const [shown, { name }] = [schedules[choice.chosen], points[choice.chosen]];
  const caption = {
    id: "schedule",
    title: `Schedule (${name})`,
    hint: "Tasks on each machine; a machine that finishes early idles until the last one finishes",
  };
  return {
    menus: [choice.menu],
    figures: [
      frontFigure(outcome, choice),
      allocationFigure(`Task allocation (${name})`, shown, clock),
      profitFigure(outcome),
      timetableFigure(caption, shown, { end: shown.makespan, clock, viewport }),
    ],
  };
}

/** Interpolates the lower bound, which is constant beyond its least-energy vertex. */
function boundAt(bound: FrontPoint[], makespan: number): number {
  const next = bound.findIndex((corner) => corner.makespan >= makespan);
  if (next <= 0) return bound.at(next)?.energy ?? NaN;
  const [a, b] = [bound[next - 1], bound[next]];
  return a.energy + ((b.energy - a.energy) * (makespan - a.makespan)) / (b.makespan - a.makespan);
}

function frontFigure(
  { detail, clock }: Results,
  { marks, ring }: ReturnType<typeof pointChoice>,
): Figure {
  const { bound, front, minMin } = detail;
  const { schedules, profitable } = schedulesOf(detail);
  const all = [...bound, ...schedules];
  const marked = (name: string, colour: Colour, mark?: (typeof marks)[0]): Layer[] =>
    mark ? [{ kind: "points", radius: 4.5, name, colour, marks: [mark] }] : [];
  const caption = {
    id: "front",
    title: "Energy against makespan",
    hint: "Points are schedules; the line is a lower bound for any schedule",
  };
  return {
    ...figureBase(caption, clock),
    tip: "Click a point to see its schedule",
    x: tightAxis(
      { label: "Makespan", unit: "duration" },
      all.map(({ makespan }) => makespan),
    ),
    y: tightAxis(
      { label: "Energy (kWh)", unit: "number" },
      all.map(({ energy }) => energy),
    ),
    layers: [
      {
        kind: "band",
        name: "Gap",
        colour: "selected",
        marks: front.map(({ makespan, energy }) => ({
          x: makespan,
          low: boundAt(bound, makespan),
          high: energy,
        })),
      },
      lineOf({ label: "Lower bound", colour: "ink" }, bound.map(pointOf)),
      {
        kind: "points",
        radius: 2.5,
        name: "Schedules",
        colour: "selected",
        marks: marks.slice(0, front.length),
      },
      ...marked("Most profitable", "alert", marks[profitable]),
      ...marked("Min-min", 2, minMin && marks[front.length]),
      ring,
    ],
  };
}

function profitFigure({ detail, parameters, scores, clock }: Results): Figure {
  const { front, offFront, bound, leastEnergy } = detail;
  const most = Math.max(3, 1.5 * parameters.markUp);
  const markUps = range(REVENUES_CHARTED).map((i) => 1 + ((most - 1) * i) / (REVENUES_CHARTED - 1));
  const curve = (name: string, colour: Colour, points: FrontPoint[]) => ({
    name,
    colour,
    plain: true,
    marks: markUps.map((x) => ({
      x,
      y:
        max(
          points,
          ({ makespan, energy }) =>
            (HOUR * parameters.electricity * (x * leastEnergy - energy)) / makespan,
        ) ?? NaN,
    })),
  });
  const figure = metricFigure(
    {
      id: "profit-by-revenue",
      hint: "For the fastest, least-energy and most profitable schedules, with the upper bound",
      clock,
      x: tightAxis({ label: "Revenue / least electricity cost", unit: "ratio" }, markUps),
    },
    scores.metrics.profit,
    [
      curve("Fastest", scores.policy("fastest").colour, front.slice(0, 1)),
      curve("Least energy", scores.policy("thriftiest").colour, front.slice(-1)),
      curve("Bound", "ink", bound),
      curve("Most profitable", scores.method.colour, offFront ? [...front, offFront] : front),
    ],
  );
  return { ...figure, title: "Profit against revenue" };
}

export function frontTable({ detail, clock }: Results): Table {
  return {
    id: "front",
    title: "Pareto front",
    hint: "In the first repeat, with the least energy that any schedule of that makespan can take",
    clock,
    columns: columnsOf({
      makespan: ["Makespan", "duration"],
      energy: ["Energy (kWh)", "number"],
      bound: ["Lower bound (kWh)", "number"],
    }),
    rows: detail.front.map(({ makespan, energy }) => ({
      makespan,
      energy,
      bound: boundAt(detail.bound, makespan),
    })),
  };
}
