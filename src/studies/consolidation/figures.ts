import { bandAxis, tightAxis } from "../../figures/charts/axes";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { formatDuration } from "../../trace/format";
import { tradeOffFigure } from "../charts/fronts";
import { policyMenu } from "../charts/menus";
import { elapsedAxis, figureBase, timelineFigure } from "../charts/timelines";
import type { StudyOutcome } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";

export interface Detail {
  steps: number;
  hosts: number;
  /** The seconds of a cell of the heat map. */
  cell: number;
  followed: string;
  fitted: number[];
  runs: Record<
    string,
    {
      utilisation: Float64Array[];
      hostsOn: Float64Array;
      migrations: Float64Array;
      factors: Record<"step" | "factor" | "estimate", number>[];
    }
  >;
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

export function explain(outcome: Results, viewport: Viewport) {
  const { scores, detail, parameters, clock } = outcome;
  const { menu, policy } = policyMenu(viewport, scores);
  const x = elapsedAxis(detail.steps * parameters.step);
  const overTime = (part: "hostsOn" | "migrations", label: string, hint: string) =>
    timelineFigure(
      { id: part === "hostsOn" ? "hosts-on" : part, title: `${label} over time`, hint },
      clock,
      { x, y: { label, unit: "count" } },
      scores.policies.map(({ id, name, colour }) => ({
        label: name,
        colour,
        values: detail.runs[id][part],
      })),
    );
  return {
    menus: [menu],
    figures: [
      tradeOffFigure(scores, ["violations", "energy"], clock),
      overTime("hostsOn", "Active hosts", "Hosts that are switched on, under each policy"),
      heatFigure(outcome, policy),
      factorFigure(outcome),
      overTime(
        "migrations",
        "Migrations",
        "Cumulative count under each policy; a migration pauses the virtual machine that moves",
      ),
    ],
  };
}

function heatFigure(
  { detail, clock }: Results,
  { id, name }: Record<"id" | "name", string>,
): Figure {
  const hosts = detail.runs[id].utilisation.filter((line, i) => i === 0 || line.some(Boolean));
  const times = Array.from(hosts[0], (_, column) => formatDuration(column * detail.cell));
  // Rounded times may repeat, and a band's name must be its own.
  const columns = times.map((time, i) => (times.indexOf(time) < i ? `${time} (${i + 1})` : time));
  const caption = {
    id: "utilisation",
    title: `Host utilisation (${name})`,
    hint: "Stronger colour means higher utilisation; a host with no colour is switched off",
  };
  return {
    ...figureBase(caption, clock),
    legend: false,
    x: bandAxis("Time", columns),
    y: bandAxis(
      "Host",
      hosts.map((_, row) => `${row + 1}`),
      "down",
    ),
    layers: [
      {
        kind: "heat",
        name: "Utilisation",
        colour: "selected",
        measure: { label: "Utilisation", unit: "share" },
        marks: hosts.flatMap((line, row) =>
          Array.from(line, (value, column) => ({
            column,
            row,
            value,
            faded: false,
            note: [`Host ${row + 1}, from ${times[column]}`],
          })),
        ),
      },
    ],
  };
}

function factorFigure({ scores, detail, parameters, clock }: Results): Figure {
  const { factors } = detail.runs[scores.method.id];
  const [first, last] = [factors[0].step, factors[factors.length - 1].step + 1];
  const y = { label: "CPU needed, relative to running alone", unit: "ratio" } as const;
  const lines = [
    { label: "Estimated", colour: "selected", values: factors.map(({ estimate }) => estimate) },
    { label: "True", colour: "ink", values: factors.map(({ factor }) => factor) },
  ] as const;
  const figure = timelineFigure(
    {
      id: "slowdown",
      title: "Interference on one virtual machine",
      hint: `True slowdown of ${detail.followed}, and the Kalman filter's estimate from noisy measurements`,
    },
    clock,
    { x: elapsedAxis(last * parameters.step, first * parameters.step), y },
    [...lines],
  );
  return { ...figure, y: tightAxis(y, [1, ...lines.flatMap(({ values }) => values)]) };
}
