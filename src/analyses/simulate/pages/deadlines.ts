import { linearAxis, logAxis, shareAxis } from "../../../figures/charts/axes";
import { jobMark } from "../../../figures/charts/scatter";
import type { Figure, Layer, Point } from "../../../figures/figure";
import type { Viewport } from "../../../figures/presentation";
import { binsOf } from "../../../math/bins";
import { totals } from "../../../math/statistics";
import { tallyOf } from "../../../query/aggregates";
import { complementOf, within } from "../../../query/row-set";
import { counted, formatTime } from "../../../trace/format";
import { punctualJobs } from "../metrics";
import { type ComparedSchedule, countedIn } from "./compared";
import { ganttFigure } from "./gantt";
import type { TimeFrame } from "./over-time";
import type { SimulatePage } from "./schedules";

const PROBABILITY_EDGES = [0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.99, Infinity];

export const deadlinesPage: SimulatePage = (all, frame, viewport) => ({
  figures: {
    others: [tardinessFigure(all), calibrationFigure(all)],
    overTime: all
      .filter(({ records }) => records)
      .map((each) => deadlineGantt(each, frame, viewport)),
  },
});

function tardinessFigure(all: ComparedSchedule[]): Figure {
  const { axis, edges } = logAxis(
    "Tardiness",
    "duration",
    ...all.map(({ schedule }) => schedule.tardiness),
  );
  const layers = all.map((each) => {
    const counts = tallyOf(countedIn(each), binsOf(each.schedule.tardiness, edges), edges.length);
    const { sum } = totals(counts);
    const marks = edges.map((x, i) => ({ x, y: totals(counts.subarray(i)).sum / sum }));
    return {
      kind: "line" as const,
      name: each.name,
      colour: each.colour,
      plain: true,
      marks: marks.filter(({ x, y }) => x > 0 && y >= 0),
    };
  });
  const { jobs, run } = all[0];
  return {
    id: "deadlines-tardiness",
    source: "deadlines-tardiness",
    title: "Tardiness (CCDF)",
    hint: `Share of jobs that miss their deadline by at least each value. Deadlines are random, at 2 to ${run.parameters.slack} times the requested time after submission`,
    clock: jobs.clock,
    x: { ...axis, zero: false },
    y: linearAxis(
      "Jobs",
      "share",
      layers.flatMap(({ marks }) => marks.map(({ y }) => y)),
    ),
    layers,
    legend: true,
  };
}

function calibrationFigure(all: ComparedSchedule[]): Figure {
  const layers = all.flatMap((each): Layer[] => {
    const { name, colour, schedule, records } = each;
    if (!records?.promised) return [];
    const binOf = binsOf(records.promised, PROBABILITY_EDGES);
    const [rows, bins] = [countedIn(each), PROBABILITY_EDGES.length];
    const counts = tallyOf(rows, binOf, bins);
    const promised = tallyOf(rows, binOf, bins, records.promised);
    const met = tallyOf(within(rows, punctualJobs(schedule.tardiness)), binOf, bins);
    const marks = Array.from(counts, (count, bin) => ({
      x: promised[bin] / count,
      y: met[bin] / count,
      note: [name, counted(count, "job")],
    }));
    return [{ kind: "line", name, colour, marks: marks.filter(({ x }) => x >= 0) }];
  });
  const diagonal = [0, 1].map((x) => ({ x, y: x }));
  return {
    id: "deadlines-promises",
    source: "deadlines-promises",
    title: "Calibration of deadline forecasts",
    hint: "Share of jobs that met their deadline, against the probability forecast at their start; calibrated forecasts lie on the diagonal",
    clock: all[0].jobs.clock,
    x: shareAxis("Forecast probability"),
    y: shareAxis("Deadlines met"),
    layers: [
      { kind: "line", name: "Honest", colour: "ink", guide: true, marks: diagonal },
      ...layers,
    ],
    legend: true,
    titledAxes: true,
    missing:
      layers.length > 0
        ? undefined
        : "Only the policy deadline forecasts whether a job will end in time. Run it to see this chart.",
  };
}

/** When zoomed in to single jobs, each job's deadline is marked level with its box. */
function deadlineGantt(compared: ComparedSchedule, frame: TimeFrame, viewport: Viewport): Figure {
  const { name, jobs, rows, schedule, selected } = compared;
  const { tardiness, submit, allowed, blocks, start, end } = schedule;
  const punctual = punctualJobs(tardiness);
  const subsets = [
    ...(selected ? [{ name: "Not selected", colour: "all" as const }] : []),
    { name: "In time", colour: 4, rowSet: within(selected, punctual) },
    { name: "Late", colour: 5, rowSet: within(selected, complementOf(punctual)) },
  ];
  const figure = {
    ...ganttFigure(compared, { ...frame, id: `deadlines-gantt-${name}` }, subsets, viewport),
    title: `Deadlines (${name})`,
  };
  if (figure.layers[0].kind !== "boxes") return figure;
  const { from, to } = frame.x;
  const marks: Point[] = [];
  blocks.job.forEach((job, block) => {
    const x = submit[job] + allowed[job];
    const isShown =
      end[job] > from && start[job] < to && from <= x && x <= to && selected?.has(job) !== false;
    if (!isShown || blocks.job[block - 1] === job) return;
    const { note = [], select } = jobMark(jobs, rows[job]);
    const y = (blocks.bottom[block] + blocks.top[block]) / 2;
    marks.push({
      x,
      y,
      select,
      values: [],
      note: [...note, `Due ${formatTime(x, jobs.clock, true)}`],
    });
  });
  return {
    ...figure,
    layers: [
      ...figure.layers,
      { kind: "points", name: "Deadline", colour: "ink", radius: 2, marks },
    ],
  };
}
