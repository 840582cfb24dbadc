import { sum } from "d3-array";
import { calendarOf, HOUR } from "../../math/calendar";
import { Coverage } from "../../math/coverage";
import { mapped, widened } from "../../math/numbers";
import { roundLength } from "../../math/periods";
import { elapsedWithin, hullOf } from "../../math/stretches";
import { InputError } from "../../trace/errors";
import { counted, formatDuration, listed } from "../../trace/format";
import { jobIntervals, queueExits } from "../../trace/job-intervals";
import { coveredArrivals, coveredTime, type Jobs } from "../../trace/jobs";
import { TRACE_MEASURES } from "../../trace/series";
import { type EvenSeries, type Grid, gridOf, MOST_STEPS, timeAt } from "./grid";

/** A trace that is too short for this many hours gets shorter steps. */
const WANTED_STEPS = 500;

/** A trace's arrivals, load or queue, in the whole steps of the time that it covers. */
export function traceSeries(jobs: Jobs, measure = "arrivals", chosenStep?: number): EvenSeries {
  jobs.requireAny();
  const covered = coveredTime(jobs);
  const { from: first, to } = hullOf(covered);
  const last = to - 1;
  const span = last - first;
  const step =
    chosenStep ??
    roundLength(
      Math.max(Math.min(HOUR, span / WANTED_STEPS), span / Math.min(MOST_STEPS, jobs.count)),
    );
  const wall = calendarOf(jobs.clock).toWall(first);
  const start = first + Math.ceil(wall / step) * step - wall;
  const length = Math.max(0, Math.floor((last - start) / step));
  const grid = gridOf(start, step, length);
  const { label, values, meaning, unknown } = measured(jobs, measure.toLowerCase(), grid);
  const elapsed = elapsedWithin(covered);
  const isCovered = new Uint8Array(grid.length).map(
    (_, i) => +(elapsed(timeAt(grid, i + 1)) - elapsed(timeAt(grid, i)) > 0.99 * step),
  );
  for (let i = 1; i < values.length; i++) if (!isCovered[i]) values[i] = values[i - 1];
  const removed = grid.length - sum(isCovered);
  const notes = [
    ...grid.notes,
    `Each step of ${formatDuration(step)} holds ${meaning}, and is drawn at its start.`,
    ...(unknown ? [`It leaves out ${counted(unknown, "job")} for which that is unknown.`] : []),
    ...(removed
      ? [
          `In time that the rules remove, ${counted(removed, "step")} kept the previous value, and went unscored.`,
        ]
      : []),
  ];
  return {
    ...grid,
    label,
    unit: "number",
    values,
    measured: isCovered,
    notes,
  };
}

function measured(jobs: Jobs, measure: string, { start, step, length }: Grid) {
  const inSteps = (time: number) => (time - start) / step;
  const meanBetween = (from: Float64Array, to: Float64Array, weights?: Float64Array) => {
    const coverage = new Coverage(length, 1);
    let unknown = 0;
    for (let job = 0; job < jobs.count; job++) {
      const weight = weights?.[job] ?? 1;
      if (Number.isNaN(to[job] + weight)) unknown++;
      else coverage.add(inSteps(from[job]), inSteps(to[job]), 0, 1, weight);
    }
    return { values: coverage.cells(), unknown };
  };
  if (measure === "arrivals") {
    const values = new Float64Array(length);
    for (const time of coveredArrivals(jobs)) values[Math.floor(inSteps(time))]++;
    return {
      label: `Jobs per ${formatDuration(step)}`,
      values,
      unknown: 0,
      meaning: "the jobs submitted in it",
    };
  }
  if (measure === "load") {
    for (const field of ["runtime", "processors"]) jobs.require(field, "a forecast of the load");
    const stays = jobIntervals(jobs);
    return {
      label: "Busy processors",
      ...meanBetween(widened(stays.start), widened(stays.end), jobs.numbers("processors")),
      meaning: "the mean number of busy processors (a job with no wait starts on submission)",
    };
  }
  if (measure === "queue") {
    jobs.require("wait", "a forecast of the queue");
    const [submit, wait] = [jobs.numbers("submit"), jobs.numbers("wait")];
    const left = mapped(queueExits(jobs), (time, job) =>
      Number.isNaN(wait[job]) && time < Infinity ? NaN : time,
    );
    return {
      label: "Waiting jobs",
      ...meanBetween(submit, left),
      meaning: "the mean number of waiting jobs",
    };
  }
  throw new InputError(
    `A job trace has no measure called ${measure}. It has ${listed.format(Object.keys(TRACE_MEASURES))}.`,
  );
}
