import type { Blocks, LaidOutSchedule } from "../../../engines/scheduling/occupancy";
import { bandAxis, linearAxis } from "../../../figures/charts/axes";
import { exportRequestFor, gridSize, jobItems, jobMark } from "../../../figures/charts/scatter";
import type { Subset } from "../../../figures/charts/subsets";
import type { Box, Figure, Items, Layer } from "../../../figures/figure";
import type { SingleFigure, Viewport } from "../../../figures/presentation";
import { cached } from "../../../math/cache";
import { Coverage } from "../../../math/coverage";
import { gather } from "../../../math/order";
import { spansOf } from "../../../math/spans";
import type { Stretch } from "../../../math/stretches";
import { rowsAmong } from "../../../query/row-set";
import { counted, formatDuration, formatTime } from "../../../trace/format";
import type { DrawnSchedule } from "./compared";
import type { TimeFrame } from "./over-time";

const MAX_SEPARATE_BOXES = 2000;
/** With more layers than this, a dense chart has larger cells, so that it is as quick to draw. */
const MAX_FINE_LAYERS = 2;
const MAX_NAMED_POOLS = 8;
const MAX_NAMED_NODES = 100;

export function ganttFigure(
  drawn: DrawnSchedule,
  frame: TimeFrame & Pick<Figure, "id">,
  subsets: Subset[],
  viewport: Viewport,
): Figure {
  const { name, schedule } = drawn;
  const { blocks } = schedule;
  const asked = exportRequestFor(viewport, frame.id);
  const height = blocks.edges[blocks.edges.length - 1];
  const { nodes } = blocks;
  const y =
    nodes && nodes.length <= MAX_NAMED_NODES
      ? bandAxis("Node", nodes)
      : { ...linearAxis(nodes ? "Nodes" : "Processors", "count", []), to: height };
  const cellPixels = subsets.length > MAX_FINE_LAYERS ? 2 : 1;
  const dense = asked.dense ?? { ...gridSize(viewport, frame.id, cellPixels), x: frame.x, y };
  const visible = visibleIn(schedule, dense.x);
  const few =
    visible.length <= MAX_SEPARATE_BOXES && blocksOf(blocks, visible).length <= MAX_SEPARATE_BOXES;
  const layers = subsets.map(({ name, colour, rowSet }): Layer => {
    const shown = rowsAmong(rowSet, visible);
    const common = {
      name,
      colour,
      items: asked.items ? itemsOf(drawn, blocksOf(blocks, shown)) : undefined,
    };
    if (few)
      return {
        ...common,
        kind: "boxes",
        marks: blocksOf(blocks, shown).map((block) => boxOf(drawn, frame, block)),
      };
    const values = covered(shown, schedule, dense);
    return {
      ...common,
      kind: "grid",
      holds: "shares",
      columns: dense.columns,
      rows: dense.rows,
      values,
    };
  });
  return {
    ...frame,
    runs: drawn.label ? [drawn.label] : [],
    title: `Gantt chart (${name})`,
    hint: nodes
      ? "A row for each node, in the order of their names. A job is as high as its share of the node's CPUs"
      : `Processors in use over time${bandsIn(schedule)}${few ? "; a job may be drawn in several parts" : ""}`,
    tip: few ? "Click one to select it" : "Drag to zoom in on single jobs",
    y,
    layers: [...layers, ...linesBetweenPools(schedule, frame)],
    legend: subsets.length > MAX_FINE_LAYERS || subsets[0].rowSet !== undefined,
  };
}

const visibleIn = cached(({ start, end }: LaidOutSchedule, window: Stretch) =>
  spansOf(start, end).within(window).slice(),
);

function bandsIn({ pools }: LaidOutSchedule): string {
  if (pools.length === 1) return "";
  const names = pools.slice(0, MAX_NAMED_POOLS).map(({ name }) => name);
  return `, by pool from the bottom: ${names.join(", ")}${pools.length > names.length ? " and others" : ""}`;
}

function linesBetweenPools(
  { pools, blocks: { edges } }: LaidOutSchedule,
  { x }: TimeFrame,
): Layer[] {
  return edges.slice(1, -1).map((y, i) => {
    const marks = [x.from, x.to].map((end) => ({ x: end, y }));
    return { kind: "line", name: `Top of ${pools[i].name}`, colour: "ink", guide: true, marks };
  });
}

function blocksOf(blocks: Blocks, shown: Uint32Array): number[] {
  const all: number[] = [];
  for (const job of shown)
    for (let block = blocks.first[job]; blocks.job[block] === job; block++) all.push(block);
  return all;
}

function itemsOf(
  { jobs, rows, schedule: { blocks, start, end } }: DrawnSchedule,
  shown: number[],
): Items {
  const owners = gather(blocks.job, shown);
  return {
    ...jobItems(jobs, gather(rows, owners)),
    x: gather(start, owners),
    xTo: gather(end, owners),
    y: gather(blocks.bottom, shown),
    yTo: gather(blocks.top, shown),
  };
}

function boxOf({ jobs, rows, schedule }: DrawnSchedule, { x }: TimeFrame, block: number): Box {
  const { blocks, start, end, wait, runtime, width, pools, poolOf } = schedule;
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
      ...(x.unit === "time" ? [`Started ${formatTime(start[job], jobs.clock, true)}`] : []),
      `Waited ${formatDuration(wait[job])}`,
      `Ran ${formatDuration(runtime[job])} on ${counted(width[job], "processor")}${pools.length > 1 ? ` of ${pools[poolOf[job]].name}` : ""}`,
      ...(blocks.nodes
        ? [`This part is on ${blocks.nodes[Math.floor(blocks.bottom[block])]}`]
        : []),
    ],
  };
}

const covered = cached(
  (
    shown: Uint32Array,
    { blocks, start, end }: LaidOutSchedule,
    { columns, rows, x, y }: NonNullable<SingleFigure["dense"]>,
  ): Float64Array => {
    const coverage = new Coverage(columns, rows);
    const [perSecond, perProcessor] = [columns / (x.to - x.from), rows / (y.to - y.from)];
    for (const job of shown) {
      const left = (start[job] - x.from) * perSecond;
      const right = (end[job] - x.from) * perSecond;
      for (let block = blocks.first[job]; blocks.job[block] === job; block++) {
        const bottom = (blocks.bottom[block] - y.from) * perProcessor;
        coverage.add(left, right, bottom, (blocks.top[block] - y.from) * perProcessor, 1);
      }
    }
    return coverage.cells();
  },
);
