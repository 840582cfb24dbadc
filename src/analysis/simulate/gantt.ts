import { Coverage } from "../../math/coverage";
import { chosenIn } from "../../math/mask";
import { gather, indicesWhere } from "../../math/order";
import { totals } from "../../math/statistics";
import type { Viewport } from "../../result/analysis";
import type { Axis, Box, Figure, Layer } from "../../result/figure";
import { counted, formatDuration, formatTime } from "../../result/format";
import { linearAxis } from "../charts/axes";
import { gridSize, jobMark } from "../charts/scatter";
import { shadesWithin } from "../charts/shades";
import type { Compared } from "./compared";
import type { TimeFrame } from "./over-time";

const MOST_SEPARATE_BOXES = 2000;

export function ganttFigure(compared: Compared, frame: TimeFrame, viewport: Viewport): Figure {
  const { name, jobs, schedule, selected, waitField, run } = compared;
  const { blocks, start, end } = schedule;
  const id = `gantt-${name}`;
  const height = jobs.memo(blocks, "height", () =>
    Math.max(schedule.processors, totals(blocks.top).max || 0),
  );
  const y = { ...linearAxis("Processors", "count", []), to: height };
  const size = gridSize(viewport, id, 1);
  const { visible, whole } = jobs.memo(
    blocks,
    "visible",
    () => {
      const inFrame = (job: number) => end[job] > frame.x.from && start[job] < frame.x.to;
      const visible = indicesWhere(blocks.job.length, (block) => inFrame(blocks.job[block]));
      return { visible, whole: covered(compared, visible, frame.x, y, size) };
    },
    JSON.stringify([frame.x, size]),
  );
  const few = visible.length <= MOST_SEPARATE_BOXES;
  const layers = shadesWithin(selected).map(({ name, colour, mask }): Layer => {
    const shown = mask
      ? gather(visible, chosenIn(gather(mask, gather(blocks.job, visible))))
      : visible;
    if (few)
      return {
        kind: "boxes",
        name,
        colour,
        marks: Array.from(shown, (block) => boxOf(compared, block)),
      };
    const values = mask ? covered(compared, shown, frame.x, y, size) : whole;
    return { kind: "grid", holds: "shares", name, colour, ...size, values };
  });
  return {
    ...frame,
    id,
    title: `Gantt chart (${name})`,
    hint: few
      ? "Processors over time; a job may be drawn in several parts. Click one to select it"
      : "Processors in use over time. Drag to zoom in on single jobs",
    y,
    layers,
    jobRows: {
      fields: [
        "id",
        "submit",
        waitField,
        "runtime",
        "requestedTime",
        "processors",
        "requestedProcessors",
      ],
      where: `known(${run.label}.simulatedWait)`,
    },
  };
}

function boxOf({ jobs, rows, schedule }: Compared, block: number): Box {
  const { blocks, start, end, wait, runtime, width } = schedule;
  const job = blocks.job[block];
  const { note = [], select } = jobMark(jobs, rows[job]);
  return {
    left: start[job],
    right: end[job],
    bottom: blocks.bottom[block],
    top: blocks.top[block],
    select,
    note: [
      ...note,
      `Started ${formatTime(start[job], jobs.clock, true)}`,
      `Waited ${formatDuration(wait[job])}`,
      `Ran ${formatDuration(runtime[job])} on ${counted(width[job], "processor")}`,
    ],
  };
}

function covered(
  { schedule: { blocks, start, end } }: Compared,
  shown: Uint32Array,
  x: Axis,
  y: Axis,
  { columns, rows }: { columns: number; rows: number },
): Float64Array {
  const coverage = new Coverage(columns, rows);
  const [perSecond, perProcessor] = [columns / (x.to - x.from), rows / y.to];
  for (const block of shown) {
    const job = blocks.job[block];
    coverage.add(
      (start[job] - x.from) * perSecond,
      (end[job] - x.from) * perSecond,
      blocks.bottom[block] * perProcessor,
      blocks.top[block] * perProcessor,
      1,
    );
  }
  return coverage.cells();
}
