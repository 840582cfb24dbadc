import { max } from "d3-array";
import { tightAxis } from "../../figures/charts/axes";
import { guide } from "../../figures/charts/lines";
import { metricFigure } from "../../figures/charts/metric-curves";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { type LaneInterval, lanesFigure } from "../charts/lanes";
import { policyMenu } from "../charts/menus";
import { elapsedAxis, figureBase } from "../charts/timelines";
import type { StudyOutcome } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";
import { type Demand, dominates } from "./policies";

/** With more distinct demands, the lines between them would only make a grid. */
const MOST_JOINED = 100;

export interface Detail {
  demands: (Demand & { rank: number })[];
  runs: Record<string, { stays: LaneInterval[]; waits: [width: number, seconds: number][] }>;
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

const widthAxis = (widest: number) =>
  tightAxis({ label: "Devices", unit: "count" }, [0.6, widest + 0.4]);

export function explain(outcome: Results, viewport: Viewport) {
  const { scores, detail, parameters, clock } = outcome;
  const { menu, pair } = policyMenu(viewport, scores, "fifo");
  const waits = metricFigure(
    {
      id: "waits",
      hint: "One line per policy, in the first repeat",
      clock,
      x: widthAxis(parameters.widest),
    },
    scores.metrics.meanWait,
    scores.policies.map(({ id, name, colour }) => ({
      name,
      colour,
      marks: detail.runs[id].waits.map(([x, y]) => ({ x, y })),
    })),
  );
  const end = max(pair, ({ id }) => max(detail.runs[id].stays, ({ to }) => to)) ?? 1;
  const occupancy = pair.map(({ id, name }) =>
    lanesFigure(
      {
        id: `devices-${id}`,
        title: `Device occupancy (${name})`,
        hint: `Tasks on each device, in rings of ${parameters.devices}; gaps are free devices`,
      },
      clock,
      {
        x: elapsedAxis(end),
        y: { label: "Device", lanes: parameters.rings * parameters.devices },
        kinds: [
          { name: "Narrow", colour: 0 },
          { name: "Middling", colour: 2 },
          { name: "Wide", colour: "selected" },
        ],
        intervals: detail.runs[id].stays,
      },
      viewport,
    ),
  );
  return {
    menus: [menu],
    figures: [
      dominanceFigure(outcome),
      { ...waits, title: "Mean wait against task width" },
      ...occupancy,
    ],
  };
}

function dominanceFigure({ detail: { demands }, parameters, clock }: Results): Figure {
  const at = ({ width, bandwidth }: Demand) => ({ x: width, y: bandwidth });
  const covers = (a: Demand, b: Demand) =>
    dominates(a, b) && !demands.some((between) => dominates(a, between) && dominates(between, b));
  const edges = (demands.length > MOST_JOINED ? [] : demands).flatMap((a) =>
    demands.filter((b) => covers(a, b)).flatMap((b) => [at(a), at(b), { x: b.width, y: NaN }]),
  );
  const caption = {
    id: "dominance",
    title: "Dominance order of task demands",
    hint: "Labels give each demand's rank if all were waiting at once; the highest rank is placed first",
  };
  return {
    ...figureBase(caption, clock),
    x: widthAxis(parameters.widest),
    y: tightAxis({ label: "Bandwidth", unit: "count" }, [0.7, parameters.bandwidth + 0.3]),
    layers: [
      ...(edges.length > 0 ? [guide("Dominates", ...edges)] : []),
      {
        kind: "points",
        radius: 3.5,
        name: "Demand",
        colour: "selected",
        marks: demands.map((demand) => ({
          ...at(demand),
          text: `${demand.rank}`,
          note: [`Rank ${demand.rank}`],
        })),
      },
    ],
  };
}
