import { extent } from "d3-array";
import { calendarOf, HOUR } from "../../math/calendar";
import { Coverage } from "../../math/coverage";
import { roundLength } from "../../math/periods";
import { formatDuration, listed } from "../../result/format";
import { TRACE_MEASURES } from "../../result/trace-measures";
import { InputError } from "../../trace/errors";
import { arrivalTimes, type Jobs } from "../../trace/jobs";
import { type EvenSeries, type Grid, latestOf, MOST_STEPS } from "../series/grid";
import { staysOf } from "../stays";

/** A trace that is too short for this many hours gets shorter steps. */
const WANTED_STEPS = 500;

/** A trace's arrivals, load or queue, in the whole steps between its first submission and its last. */
export function traceSeries(jobs: Jobs, measure = "arrivals", chosenStep?: number): EvenSeries {
  jobs.requireAny();
  const [first = 0, last = 0] = extent(arrivalTimes(jobs));
  const span = last - first;
  const step =
    chosenStep ??
    roundLength(
      Math.max(Math.min(HOUR, span / WANTED_STEPS), span / Math.min(MOST_STEPS, jobs.count)),
    );
  const wall = calendarOf(jobs.clock).toWall(first);
  const start = first + Math.ceil(wall / step) * step - wall;
  const length = Math.max(0, Math.floor((last - start) / step));
  const { notes, ...grid } = latestOf({ start, step, length });
  const { label, values, meaning } = measured(jobs, measure.toLowerCase(), grid);
  notes.push(`Each step of ${formatDuration(step)} holds ${meaning}, and is drawn at its start.`);
  return {
    ...grid,
    label,
    unit: "number",
    values,
    measured: new Uint8Array(grid.length).fill(1),
    notes,
  };
}

function measured(jobs: Jobs, measure: string, { start, step, length }: Grid) {
  const inSteps = (time: number) => (time - start) / step;
  const meanBetween = (from: Float64Array, to: Float64Array, weights?: Float64Array) => {
    const coverage = new Coverage(length, 1);
    for (let job = 0; job < jobs.count; job++) {
      if (to[job] > from[job])
        coverage.add(inSteps(from[job]), inSteps(to[job]), 0, 1, weights ? weights[job] || 0 : 1);
    }
    return coverage.cells();
  };
  if (measure === "arrivals") {
    const values = new Float64Array(length);
    for (const time of arrivalTimes(jobs)) values[Math.floor(inSteps(time))]++;
    return {
      label: `Jobs per ${formatDuration(step)}`,
      values,
      meaning: "the jobs submitted in it",
    };
  }
  if (measure === "load") {
    for (const field of ["runtime", "processors"]) jobs.require(field, "a forecast of the load");
    const stays = staysOf(jobs);
    return {
      label: "Busy processors",
      values: meanBetween(stays.start, stays.end, jobs.numbers("processors")),
      meaning: "the mean number of busy processors (a job with no wait starts on submission)",
    };
  }
  if (measure === "queue") {
    jobs.require("wait", "a forecast of the queue");
    const values = meanBetween(jobs.numbers("submit"), staysOf(jobs).leftQueue);
    return { label: "Waiting jobs", values, meaning: "the mean number of waiting jobs" };
  }
  throw new InputError(
    `A job trace has no measure called ${measure}. It has ${listed.format(Object.keys(TRACE_MEASURES))}.`,
  );
}
