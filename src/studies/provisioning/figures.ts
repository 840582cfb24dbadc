import { sort } from "d3-array";
import { linearAxis, tightAxis } from "../../figures/charts/axes";
import { guide, lineOf } from "../../figures/charts/lines";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { columnsOf, type Table } from "../../figures/table";
import { spreadsFigure, stackedFigure } from "../charts/bars";
import { pointChoice } from "../charts/fronts";
import { menuOf } from "../charts/menus";
import { figureBase } from "../charts/timelines";
import type { StudyOutcome } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";
import type { Capped, Day } from "./program";

export interface Detail {
  names: string[];
  runs: Record<string, { days: Day[]; fleet: number[] }>;
  tradeOffs: Record<Capped, (Record<MetricId, number> & { fleet: number[] })[]>;
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

export function explain(outcome: Results, viewport: Viewport) {
  const { scores, detail, clock } = outcome;
  const caps = menuOf(viewport, "cap", "Trade against", [
    ["rent", "Rent"],
    ["power", "Power"],
    ["failures", "Failures"],
  ]);
  const capped = caps.value as Capped;
  const curve = detail.tradeOffs[capped];
  const points = curve.map((point) => ({
    x: point[capped],
    y: point.profit,
    name: `${scores.metrics[capped].label}: ${scores.format(capped, point[capped])}`,
  }));
  const { menu, chosen, marks, ring } = pointChoice(viewport, "Point", points, points.length - 1);
  const tradeOff: Figure = {
    ...figureBase(
      {
        id: "trade-off",
        title: `Profit under a cap on ${capped}`,
        hint: "Best fleet at each cap, on the planning days, allowing fractional machines",
      },
      clock,
    ),
    tip: "Click a point to see its fleet",
    x: linearAxis(
      scores.metrics[capped].label,
      "number",
      points.map(({ x }) => x),
    ),
    y: linearAxis(
      scores.metrics.profit.label,
      "number",
      points.map(({ y }) => 1.05 * y),
    ),
    layers: [
      { ...lineOf({ label: "Trade-off", colour: "selected" }, marks), guide: true },
      { kind: "points", radius: 3.5, name: "Best fleet", colour: "selected", marks },
      ring,
    ],
    legend: false,
  };
  const rows = scores.policies.map(({ name }) => name);
  const fleets = [...scores.policies.map(({ id }) => detail.runs[id].fleet), curve[chosen].fleet];
  return {
    menus: [caps, menu],
    figures: [
      tradeOff,
      stackedFigure(
        {
          id: "fleets",
          title: "Fleet composition by plan",
          hint: "Machines of each type in the first repeat; for the plan that knows each day, the mean over the days",
        },
        clock,
        {
          x: { label: "Machines", unit: "number" },
          y: { label: "Plan", rows: [...rows, "The chosen point"] },
        },
        detail.names.map((name, j) => ({
          name,
          colour: j,
          values: fleets.map((fleet) => fleet[j]),
        })),
      ),
      spreadsFigure(
        { id: "profits", title: "Profit by plan", hint: "Distribution over the held-out days" },
        clock,
        { x: scores.metrics.profit, y: { label: "Plan", rows } },
        scores.policies.map(({ id }) => detail.runs[id].days.map(({ profit }) => profit)),
        // Saved edits refer to the series by this name.
        "Profit an hour",
      ),
      servedFigure(outcome),
    ],
  };
}

function servedFigure({ scores, detail, clock }: Results): Figure {
  const demands = [0, ...detail.runs[scores.method.id].days.map(({ demand }) => demand)];
  const axis = (label: string) => tightAxis({ label, unit: "number" }, demands);
  const most = Math.max(...demands);
  const caption = {
    id: "served",
    title: "Work served against demand",
    hint: "One point per held-out day, in machines of speed 1; the distance below the diagonal is unserved work",
  };
  return {
    ...figureBase(caption, clock),
    x: axis("Demand"),
    y: axis("Served"),
    layers: [
      guide("All of it", { x: 0, y: 0 }, { x: most, y: most }),
      ...scores.policies
        .filter(({ role }) => role !== "ideal")
        .map(({ id, name, colour }) => ({
          kind: "points" as const,
          radius: 2.5,
          name,
          colour,
          marks: sort(detail.runs[id].days, ({ demand }) => demand).map(({ demand, served }) => ({
            x: demand,
            y: served,
            note: [name],
          })),
        })),
    ],
  };
}

export function fleetsTable({ scores, detail, clock }: Results): Table {
  return {
    id: "fleet",
    title: "Machines of each type",
    hint: "In the first repeat",
    clock,
    columns: [
      ...columnsOf({ type: ["Type", "text"] }),
      ...scores.policies.map(({ id, name }) => ({ key: id, label: name, unit: "number" as const })),
    ],
    rows: detail.names.map((type, j) => ({
      type,
      ...Object.fromEntries(scores.policies.map(({ id }) => [id, detail.runs[id].fleet[j]])),
    })),
  };
}
