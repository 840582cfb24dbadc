import { max, mean, range, sum } from "d3-array";
import { bandAxis, linearAxis, tightAxis } from "../../figures/charts/axes";
import { metricFigure } from "../../figures/charts/metric-curves";
import type { Figure, Point } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { columnsOf, type Table } from "../../figures/table";
import { HOUR } from "../../math/calendar";
import type { Measure } from "../../trace/columns";
import { formatNumber } from "../../trace/format";
import { spreadsFigure } from "../charts/bars";
import { policyMenu } from "../charts/menus";
import { type Caption, elapsedAxis, figureBase, timelineFigure } from "../charts/timelines";
import type { StudyOutcome } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";

const MOST_POINTS = 400;
const INTENSITY: Measure = { label: "Intensity (g/kWh)", unit: "number" };

export interface Detail {
  /** The trace's hour of day at time 0. */
  firstHour: number;
  regions: { name: string; processors: number; hourly: Float64Array }[];
  runs: Record<string, { delays: number[]; load: number[][] }>;
  bySlack: Record<"both" | "later", Point[]>;
  /** The number of new sites asked for, limited to the regions available. */
  wanted: number;
  sites: { count: number; names: string[]; saving: number; isExact: boolean }[];
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

export function explain(outcome: Results, viewport: Viewport) {
  const { scores, detail, clock } = outcome;
  const { regions, runs, firstHour, sites } = detail;
  const { menu, policy } = policyMenu(viewport, scores);
  const meansByHour = regions.map(({ hourly }) =>
    range(24).map((hour) => mean(hourly.filter((_, i) => (firstHour + i) % 24 === hour)) ?? 0),
  );
  const hours = regions[0].hourly.length;
  const stride = Math.ceil(hours / MOST_POINTS);
  const bySlack = metricFigure(
    {
      id: "saving-by-slack",
      hint: "Relative to running every job at once in the home region, in the first repeat",
      clock,
      x: tightAxis(
        { label: "Slack", unit: "duration" },
        detail.bySlack.both.map(({ x }) => x),
      ),
    },
    scores.metrics.saving,
    (["both", "later"] as const).map((id) => ({ ...scores.policy(id), marks: detail.bySlack[id] })),
  );
  const bySites = metricFigure(
    {
      id: "saving-by-sites",
      hint: "With the best choice of sites, unlimited capacity and the same slack",
      clock,
      x: linearAxis(
        "New sites",
        "count",
        sites.map(({ count }) => count),
      ),
    },
    scores.metrics.saving,
    [
      {
        name: "Saving",
        colour: "selected",
        marks: sites.map(({ count, saving, names }) => ({
          x: count,
          y: saving,
          note: [names.join(", ") || "Home alone"],
        })),
      },
    ],
  );
  return {
    menus: [menu],
    figures: [
      hoursFigure(
        outcome,
        {
          id: "intensity-by-hour",
          title: "Carbon intensity by region and hour",
          hint: "Mean over the simulated days; stronger colour means higher intensity",
        },
        INTENSITY,
        meansByHour,
      ),
      hoursFigure(
        outcome,
        {
          id: "load-by-hour",
          title: `Work by region and hour (${policy.name})`,
          hint: "Core-hours run; stronger colour means more work",
        },
        { label: "Core-hours", unit: "number" },
        runs[policy.id].load,
      ),
      { ...bySlack, title: "Emissions saved against slack" },
      {
        ...bySites,
        title: "Emissions saved against new sites",
        missing: sites.length > 1 ? undefined : "There is only one region.",
      },
      timelineFigure(
        {
          id: "intensity",
          title: "Carbon intensity over time",
          hint: "One line per region, from the hour of the first submission",
        },
        clock,
        { x: elapsedAxis(Math.ceil(hours / stride) * stride * HOUR), y: INTENSITY },
        regions.map(({ name, hourly }, colour) => ({
          label: name,
          colour,
          values: range(0, hours, stride).map(
            (hour) => mean(hourly.subarray(hour, hour + stride)) ?? NaN,
          ),
        })),
      ),
      spreadsFigure(
        {
          id: "delays",
          title: "Job delay by policy",
          hint: "How much later each job ends than if it started on submission",
        },
        clock,
        {
          x: { label: "Delay", unit: "duration" },
          y: { label: "Policy", rows: scores.policies.map(({ name }) => name) },
        },
        scores.policies.map(({ id }) => runs[id].delays),
      ),
    ],
  };
}

function hoursFigure(
  { detail: { regions }, clock }: Results,
  caption: Caption,
  measure: Measure,
  values: number[][],
): Figure {
  const marks = values.flatMap((byHour, row) =>
    byHour.map((value, column) => ({
      column,
      row,
      value,
      faded: false,
      note: [`${regions[row].name}, from ${column}:00`],
    })),
  );
  return {
    ...figureBase(caption, clock),
    legend: false,
    x: bandAxis("Hour of day (trace time)", range(24).map(String)),
    y: bandAxis(
      "Region",
      regions.map(({ name }) => name),
      "down",
    ),
    layers: [
      {
        kind: "heat",
        name: `${measure.label}, 0 to ${formatNumber(max(marks, ({ value }) => value) ?? 0)}`,
        colour: "selected",
        measure,
        marks,
      },
    ],
  };
}

export function tablesOf({ detail: { regions, runs, sites }, scores, clock }: Results): Table[] {
  return [
    {
      id: "placed",
      title: "Work in each region",
      hint: "Under the method, in the first repeat. The first row is the home region",
      clock,
      columns: columnsOf({
        region: ["Region", "text"],
        intensity: ["Mean intensity (g/kWh)", "number"],
        processors: ["Processors", "number"],
        coreHours: ["Core-hours", "number"],
      }),
      rows: regions.map(({ name, hourly, processors }, i) => ({
        region: name,
        intensity: mean(hourly) ?? NaN,
        processors,
        coreHours: sum(runs[scores.method.id].load[i]),
      })),
    },
    {
      id: "sites",
      title: "Best regions for new sites",
      hint: "With unlimited capacity at every site, in the first repeat",
      clock,
      columns: columnsOf({
        count: ["New sites", "count"],
        sites: ["Regions", "text"],
        found: ["Search method", "text"],
        saving: ["Emissions saved", "share"],
      }),
      rows: sites.map(({ count, names, saving, isExact }) => ({
        count,
        sites: names.join(", ") || null,
        found: isExact ? "trying all" : "adding the best in turn",
        saving,
      })),
    },
  ];
}
