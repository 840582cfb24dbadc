import { processorsIn } from "../../../engines/scheduling/pools";
import type { Schedule } from "../../../engines/scheduling/schedule";
import { linearAxis } from "../../../figures/charts/axes";
import { gridSize } from "../../../figures/charts/scatter";
import type { Figure, LayerOf } from "../../../figures/figure";
import type { Viewport } from "../../../figures/presentation";
import { cached } from "../../../math/cache";
import { Coverage } from "../../../math/coverage";
import { roundLength } from "../../../math/periods";
import { spansOf } from "../../../math/spans";
import { tallyOf } from "../../../query/aggregates";
import { formatDuration } from "../../../trace/format";
import type { ComparedSchedule } from "./compared";

/** What the figures of one zoomable stretch of time share. */
export type TimeFrame = Pick<Figure, "source" | "clock" | "x" | "zoomBounds">;

/** An interval and a weight for each job, such as its time in the queue. */
type JobIntervals = (compared: ComparedSchedule) => {
  from: Float64Array;
  to: Float64Array;
  weight: (job: number) => number;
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
  return processorsIn(pools.filter((_, pool) => counts[pool] > 0));
}

export function utilisationFigure(
  all: ComparedSchedule[],
  frame: TimeFrame,
  viewport: Viewport,
): Figure {
  const running: JobIntervals = (compared) => {
    const { start, end, width } = compared.schedule;
    const processors = processorsOpenTo(compared);
    return { from: start, to: end, weight: (job) => width[job] / processors };
  };
  const isDivided = all.some(({ schedule }) => schedule.pools.length > 1);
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

export function queueFigure(all: ComparedSchedule[], frame: TimeFrame, viewport: Viewport): Figure {
  const waiting: JobIntervals = ({ schedule: { submit, start } }) => ({
    from: submit,
    to: start,
    weight: () => 1,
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

function meansOverTime(
  all: ComparedSchedule[],
  { x }: TimeFrame,
  mostSteps: number,
  intervalsOf: JobIntervals,
) {
  // A step that does not divide the day would alias with the daily cycle.
  const step = roundLength((x.to - x.from) / mostSteps);
  const steps = Math.max(1, Math.floor((x.to - x.from) / step));
  const layers = all.map((compared): LayerOf<"line"> => {
    const { name, colour, selected } = compared;
    const { from, to, weight } = intervalsOf(compared);
    const coverage = new Coverage(steps, 1);
    for (const job of spansOf(from, to).within(x)) {
      if (selected?.has(job) === false) continue;
      coverage.add((from[job] - x.from) / step, (to[job] - x.from) / step, 0, 1, weight(job));
    }
    const marks = Array.from(coverage.cells(), (y, i) => ({ x: x.from + (i + 0.5) * step, y }));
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
    weight: (job) => records?.kept?.[job] ?? 0,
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
      hint: `Processors that the hybrid policy's plan had to leave free at the latest submission, averaged over ${step}`,
      tip: "Drag to zoom",
      y: linearAxis("Processors", "number", values),
      layers,
      legend: true,
    },
  ];
}
