import { processorsIn } from "../../../engines/scheduling/pools";
import type { Schedule } from "../../../engines/scheduling/schedule";
import { linearAxis } from "../../../figures/charts/axes";
import { gridSize } from "../../../figures/charts/scatter";
import type { Figure, LayerOf } from "../../../figures/figure";
import type { Viewport } from "../../../figures/presentation";
import { cached } from "../../../math/cache";
import { Coverage } from "../../../math/coverage";
import type { Numbers } from "../../../math/numbers";
import { roundLength } from "../../../math/periods";
import { spansOf } from "../../../math/spans";
import type { Stretch } from "../../../math/stretches";
import { tallyOf } from "../../../query/aggregates";
import { gathered, type RowSet } from "../../../query/row-set";
import { formatDuration } from "../../../trace/format";
import type { ComparedSchedule } from "./compared";

/** What the figures of one zoomable stretch of time share. */
export type TimeFrame = Pick<Figure, "source" | "clock" | "x" | "zoomBounds">;

/** An interval and a weight for each job, such as its time in the queue. */
type JobIntervals = (compared: ComparedSchedule) => {
  from: Float64Array;
  to: Float64Array;
  /** Without weights, each job counts as one. The means are divided by `per`. */
  weights?: Numbers;
  per?: number;
};

const PIXELS_PER_STEP = 4;

const whichJobs = (all: ComparedSchedule[]) => (all[0].selected ? "the selected jobs" : "the jobs");

/** The processors of the pools that the selected jobs are in. */
function processorsOpenTo({
  schedule: { pools, poolOf, processors },
  selected,
}: ComparedSchedule): number {
  if (!selected || pools.length === 1) return processors;
  const counts = tallyOf(selected, poolOf, pools.length);
  return Math.min(processors, processorsIn(pools.filter((_, pool) => counts[pool] > 0)));
}

export function utilisationFigure(
  all: ComparedSchedule[],
  frame: TimeFrame,
  viewport: Viewport,
): Figure {
  const running: JobIntervals = (compared) => {
    const { start, end, width } = compared.schedule;
    const processors = processorsOpenTo(compared);
    return { from: start, to: end, weights: width, per: processors };
  };
  const isDivided = all.some(({ schedule }) => schedule.pools.length > 1 && !schedule.capacity);
  const { layers, values, step } = meansOverTime(
    all,
    frame,
    gridSize(viewport, "utilisation", PIXELS_PER_STEP).columns,
    running,
  );
  return {
    ...frame,
    id: "utilisation",
    title: "Utilisation over time",
    hint: `Share of the processors${isDivided ? " in their pools" : ""} that ${whichJobs(all)} use, averaged over ${step}`,
    tip: "Drag to zoom",
    y: linearAxis("Utilisation", "share", [1, ...values.map((share) => share - 1e-6)]),
    layers,
    legend: true,
  };
}

/** Empty unless a run's cluster has GPUs. */
export function gpuFigures(
  all: ComparedSchedule[],
  frame: TimeFrame,
  viewport: Viewport,
): Figure[] {
  const gpus = all.find(({ onNodes }) => onNodes?.gpus)?.onNodes?.gpus;
  if (!gpus) return [];
  const running: JobIntervals = ({ jobs, rows, onNodes, schedule: { start, end } }) => ({
    from: start,
    to: end,
    weights: gathered(jobs.values("gpus"), rows),
    per: onNodes?.gpus || gpus,
  });
  const columns = gridSize(viewport, "utilisation", PIXELS_PER_STEP).columns;
  const { layers, values, step } = meansOverTime(all, frame, columns, running);
  return [
    {
      ...frame,
      id: "gpus",
      title: "GPUs in use over time",
      hint: `Share of the cluster's GPUs that ${whichJobs(all)} hold, averaged over ${step}`,
      tip: "Drag to zoom",
      y: linearAxis("GPUs held", "share", [1, ...values.map((share) => share - 1e-6)]),
      layers,
      legend: true,
    },
  ];
}

export function queueFigure(all: ComparedSchedule[], frame: TimeFrame, viewport: Viewport): Figure {
  const waiting: JobIntervals = ({ schedule: { submit, start } }) => ({
    from: submit,
    to: start,
  });
  const { layers, values, step } = meansOverTime(
    all,
    frame,
    gridSize(viewport, "queue", PIXELS_PER_STEP).columns,
    waiting,
  );
  return {
    ...frame,
    id: "queue",
    title: "Queue length over time",
    hint: `Number of ${all[0].selected ? "selected " : ""}jobs waiting, averaged over ${step}`,
    tip: "Drag to zoom",
    y: linearAxis("Jobs waiting", "number", values),
    layers,
    legend: true,
  };
}

const meansOf = cached(
  (
    selected: RowSet | undefined,
    from: Numbers,
    to: Numbers,
    weights: Numbers | undefined,
    per: number,
    x: Stretch,
    step: number,
  ) => {
    const coverage = new Coverage(Math.max(1, Math.floor((x.to - x.from) / step)), 1);
    const visible = spansOf(from, to).within(x);
    for (let i = 0; i < visible.length; i++) {
      const job = visible[i];
      if (selected && !selected.has(job)) continue;
      coverage.add(
        (from[job] - x.from) / step,
        (to[job] - x.from) / step,
        0,
        1,
        (weights ? weights[job] || 0 : 1) / per,
      );
    }
    return coverage.cells();
  },
);

function meansOverTime(
  all: ComparedSchedule[],
  { x }: TimeFrame,
  mostSteps: number,
  intervalsOf: JobIntervals,
) {
  // A step that does not divide the day would alias with the daily cycle.
  const step = roundLength((x.to - x.from) / mostSteps);
  const layers = all.map((compared): LayerOf<"line"> => {
    const { name, colour, selected } = compared;
    const { from, to, weights, per = 1 } = intervalsOf(compared);
    const means = meansOf(selected, from, to, weights, per, x, step);
    const marks = Array.from(means, (y, i) => ({ x: x.from + (i + 0.5) * step, y }));
    return { kind: "line", name, colour, marks };
  });
  const values = layers.flatMap(({ marks }) => marks.map(({ y }) => y));
  return { layers, values, step: formatDuration(step) };
}

/** For each job, the next submission to its pool, or its own if it is the last. */
const nextInPool = cached(({ submit, poolOf }: Schedule): Float64Array => {
  const next = submit.slice();
  const latest: number[] = [];
  for (let job = 0; job < submit.length; job++) {
    next[latest[poolOf[job]] ?? job] = submit[job];
    latest[poolOf[job]] = job;
  }
  return next;
});

/** The processors that hybrid runs kept for backfilling. Empty if no run uses that policy. */
export function keptProcessorsFigures(
  all: ComparedSchedule[],
  frame: TimeFrame,
  viewport: Viewport,
): Figure[] {
  const hybrids = all.filter(({ run, records }) => records && run.parameters.policy === "hybrid");
  if (hybrids.length === 0) return [];
  const untilNext: JobIntervals = ({ schedule, records }) => ({
    from: schedule.submit,
    to: nextInPool(schedule),
    weights: records?.kept ?? new Float64Array(schedule.submit.length),
  });
  const { layers, values, step } = meansOverTime(
    hybrids.map((each) => ({ ...each, selected: undefined })),
    frame,
    gridSize(viewport, "kept", PIXELS_PER_STEP).columns,
    untilNext,
  );
  return [
    {
      ...frame,
      id: "kept",
      title: "Processors kept for backfilling",
      hint: `Processors on which the hybrid policy's unreliable jobs went before its plan, as set at the latest submission, averaged over ${step}`,
      tip: "Drag to zoom",
      y: linearAxis("Processors", "number", values),
      layers,
      legend: true,
    },
  ];
}
