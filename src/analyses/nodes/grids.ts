import { jobItems } from "../../figures/charts/scatter";
import type { Items } from "../../figures/figure";
import { Coverage } from "../../math/coverage";
import type { Stretch } from "../../math/stretches";
import { aggregate } from "../../query/aggregates";
import { eachBlock, type RowSet } from "../../query/row-set";
import { jobIntervals } from "../../trace/job-intervals";
import type { Jobs } from "../../trace/jobs";
import type { Resource } from "../../trace/resources";
import { indexOf } from "./run";

/** The nodes from `first` up to `end` of the index, over some time, on a grid. */
interface Window extends Stretch {
  first: number;
  end: number;
  columns: number;
  rows: number;
}

/** Calls `visit` with each run of a job's nodes inside the window, counted from its first. */
function runVisitor(jobs: Jobs, { first, end }: Window) {
  const [{ starts, firsts, ends }, { codes }] = [indexOf(jobs), jobs.texts("hosts")];
  return (job: number, visit: (job: number, from: number, to: number) => void) => {
    const list = codes[job];
    for (let run = starts[list]; run < starts[list + 1]; run++) {
      const [from, to] = [Math.max(first, firsts[run]), Math.min(end, ends[run])];
      if (from < to) visit(job, from - first, to - first);
    }
  };
}

/** How much of a resource a job holds on each of its nodes. */
function amountOnANode(jobs: Jobs, resource: Resource) {
  const [{ sizes }, { codes }, held] = [
    indexOf(jobs),
    jobs.texts("hosts"),
    jobs.values(resource.size),
  ];
  const isCounted = !jobs.has(resource.size);
  return (job: number) => (isCounted ? 1 : held[job] / resource.unitSize / sizes[codes[job]] || 0);
}

export const heldSteps = aggregate((jobs: Jobs, resource: Resource, window: Window) => {
  const { from, to, columns, rows, first, end } = window;
  const [times, eachRun, amountOf] = [
    jobIntervals(jobs),
    runVisitor(jobs, window),
    amountOnANode(jobs, resource),
  ];
  const [perSecond, perNode] = [columns / (to - from), rows / (end - first)];
  return {
    length: jobs.count,
    size: (columns + 2) * rows,
    add(some, totals) {
      const coverage = new Coverage(columns, rows, totals as Float64Array);
      const cover = (job: number, top: number, bottom: number) =>
        coverage.add(
          (times.start[job] - from) * perSecond,
          (times.end[job] - from) * perSecond,
          rows - bottom * perNode,
          rows - top * perNode,
          amountOf(job),
        );
      for (const job of some) eachRun(job, cover);
    },
  };
});

export const endsInCells = aggregate((jobs: Jobs, window: Window) => {
  const { from, to, columns, rows, first, end } = window;
  const [times, eachRun, perNode] = [
    jobIntervals(jobs),
    runVisitor(jobs, window),
    rows / (end - first),
  ];
  // In a node's band of several rows, only the middle two are marked.
  const isMarked = (row: number) => Math.abs((row % perNode) + 0.5 - perNode / 2) <= 1;
  return {
    length: jobs.count,
    size: columns * rows,
    add(some, totals) {
      function mark(job: number, top: number, bottom: number) {
        const column = Math.min(
          columns - 1,
          Math.floor(((times.end[job] - from) * columns) / (to - from)),
        );
        const highest = Math.floor(top * perNode);
        for (let row = highest; row < Math.max(highest + 1, Math.floor(bottom * perNode)); row++)
          if (isMarked(row)) totals[(rows - 1 - row) * columns + column]++;
      }
      for (const job of some)
        if (times.end[job] >= from && times.end[job] <= to) eachRun(job, mark);
    },
  };
});

/** A row for each node of each job in the window: its stay there, or with no `resource` its end. */
export function itemsOf(
  jobs: Jobs,
  rows: RowSet | undefined,
  window: Window,
  resource?: Resource,
): Items {
  const [{ start, end }, eachRun] = [jobIntervals(jobs), runVisitor(jobs, window)];
  const [found, nodes]: number[][] = [[], []];
  function add(job: number, from: number, to: number) {
    for (let node = from; node < to; node++) {
      found.push(job);
      nodes.push(node);
    }
  }
  eachBlock(rows, jobs.count, (block) => {
    for (const job of block)
      if (end[job] >= window.from && (resource ? start : end)[job] <= window.to) eachRun(job, add);
  });
  const each = (value: (job: number) => number) => Float64Array.from(found, value);
  const [ids, y] = [jobItems(jobs, Uint32Array.from(found)), Float64Array.from(nodes)];
  if (!resource) return { ...ids, x: each((job) => end[job]), y };
  const values = each(amountOnANode(jobs, resource));
  return {
    ...ids,
    x: each((job) => start[job]),
    xTo: each((job) => end[job]),
    y,
    yTo: y.map((node) => node + 1),
    more: [{ label: `${unitsOf(jobs, resource)} on the node`, unit: "number", values }],
  };
}

export const unitsOf = (jobs: Jobs, { size, id, many }: Resource) =>
  jobs.has(size) && id !== "nodes" ? many : "jobs";
