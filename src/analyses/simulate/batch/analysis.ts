import type { RunView } from "../../../contracts/analysis";
import { bandAxis, linearAxis, logAxis } from "../../../figures/charts/axes";
import { scatterLayers } from "../../../figures/charts/scatter";
import { subsetsWithin } from "../../../figures/charts/subsets";
import type { Figure } from "../../../figures/figure";
import { findingsAndOthers } from "../../../figures/findings";
import type { Viewport } from "../../../figures/presentation";
import { HOUR } from "../../../math/calendar";
import { totals } from "../../../math/statistics";
import { amongRows } from "../../../query/row-set";
import { inSentence } from "../../../trace/format";
import { ganttFigure } from "../pages/gantt";
import type { BatchParameters } from "./declaration";
import type { BatchModel } from "./run";

export { run } from "./run";

export function present(
  [{ jobs, selection, result }]: RunView<BatchParameters, BatchModel>[],
  viewport: Viewport,
) {
  const { clock } = jobs;
  const { rows, schedules } = result.model;
  const selected = amongRows(selection.rows(), rows);
  const subsets = subsetsWithin(selected);

  const completion: Figure = {
    id: "completion",
    source: "completion",
    title: "Mean completion time by rule",
    hint: "The line is a lower bound for any schedule",
    clock,
    x: linearAxis(
      "Mean completion time",
      "duration",
      schedules.map(({ mean }) => mean),
    ),
    y: bandAxis(
      "Ordering rule",
      schedules.map(({ name }) => name),
      "down",
    ),
    layers: [
      ...schedules.map(({ name, colour, mean }, row) => ({
        kind: "bars" as const,
        along: "y" as const,
        name,
        colour,
        marks: [{ from: row, to: row + 1, value: mean, note: [name] }],
      })),
      {
        kind: "markers",
        name: "Lower bound",
        colour: "ink",
        marks: [{ x: result.values.lowerBound }],
      },
    ],
  };

  const { width, runtime, wait } = schedules[0].schedule;
  const xs = runtime.map((seconds, job) => (seconds * width[job]) / HOUR);
  const dots = {
    id: "wait-by-volume",
    x: logAxis("Core-hours", "number", xs).axis,
    y: logAxis("Wait", "duration", wait).axis,
    xs,
    ys: wait,
    rows,
  };
  const waitByVolume: Figure = {
    id: dots.id,
    source: "schedule",
    title: "Wait time against job volume",
    hint: "One dot per job, under smallest volume first",
    clock,
    x: dots.x,
    y: dots.y,
    layers: scatterLayers(jobs, dots, subsets, viewport),
    titledAxes: true,
  };

  const x = {
    ...linearAxis("Time", "duration", []),
    to: Math.max(...schedules.map(({ schedule }) => totals(schedule.end).max)),
  };
  const gantts = schedules.map(({ id, name, colour, schedule }) => ({
    ...ganttFigure(
      { name: `${inSentence(name)} first`, colour, jobs, rows, schedule, selected },
      { id: `batch-${id}`, source: "schedule", clock, x },
      subsets,
      viewport,
    ),
    tip: undefined,
  }));
  return {
    tables: findingsAndOthers(result.tables),
    figures: { all: [completion, waitByVolume, ...gantts] },
  };
}
