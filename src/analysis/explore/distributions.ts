import { spreadOf } from "../../math/bins";
import type { Viewport } from "../../result/analysis";
import type { Figure } from "../../result/figure";
import { formatNumber } from "../../result/format";
import type { Jobs } from "../../trace/jobs";
import type { Selection } from "../../trace/selection";
import { bandAxis, fieldAxis, submitAxis } from "../charts/axes";
import { countedBars, missingNote, unknownNote } from "../charts/histogram";
import { scatterLayers } from "../charts/scatter";
import { shadesOf } from "../charts/shades";

const MOST_PERIODS = 240;

export function submissionsFigure(jobs: Jobs, selection: Selection): Figure {
  const { axis, edges, brush, period } = submitAxis(jobs, MOST_PERIODS);
  const { layers, y } = countedBars(jobs, selection, "submit", edges);
  return {
    id: "submissions",
    source: "submit",
    title: "Submissions",
    hint: `Jobs per ${period}`,
    tip: "Drag to select; the whole workload stays in grey",
    clock: jobs.clock,
    x: axis,
    y: { ...y, label: `Jobs per ${period}` },
    layers,
    brush: { x: brush },
  };
}

/** Sizes gather at powers of two, so each bar ends on one: 1, 2, 3–4, 5–8, … */
export function processorsFigure(jobs: Jobs, selection: Selection): Figure {
  const edges = jobs.memo(jobs, "size edges", () => {
    const { leastPositive, max } = spreadOf(jobs.numbers("processors"));
    const edges = [Math.min(1, leastPositive)];
    for (let size = 1; edges[edges.length - 1] <= max; size *= 2) edges.push(size + 1);
    return edges;
  });
  const bands = edges.slice(1).map((edge) => formatNumber(edge - 1));
  return {
    id: "processors",
    source: "processors",
    title: "Processors",
    hint: `Jobs by size, up to and including${unknownNote(jobs, "processors")}`,
    clock: jobs.clock,
    x: bandAxis("Processors, up to", bands),
    ...countedBars(jobs, selection, "processors", edges, (bin, i) => ({
      ...bin,
      from: i,
      to: i + 1,
    })),
    brush: { x: { field: "processors", unit: "count", stops: [...edges.keys()], values: edges } },
    missing: missingNote(jobs, "processors"),
  };
}

export function runtimeBySubmission(jobs: Jobs, selection: Selection, viewport: Viewport): Figure {
  const id = "runtime-by-submission";
  const [x, y] = [submitAxis(jobs, MOST_PERIODS), fieldAxis(jobs, "runtime")];
  const dots = {
    id,
    x: x.axis,
    y: y.axis,
    xs: jobs.numbers("submit"),
    ys: jobs.numbers("runtime"),
    rows: "all" as const,
  };
  return {
    id,
    source: id,
    title: "Run time by submission",
    hint: "One dot a job, drawn as density when there are many",
    tip: "Drag a box to select",
    clock: jobs.clock,
    x: x.axis,
    y: y.axis,
    layers: scatterLayers(jobs, dots, shadesOf(selection, id), viewport),
    brush: { x: x.brush, y: y.brush },
    missing: missingNote(jobs, "runtime"),
  };
}
