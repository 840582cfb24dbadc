import { type EvenSeries, evenSeries, MOST_STEPS } from "../../../engines/series/grid";
import { ceilingOf, measureCalled, sourceOf } from "../../../engines/series/source";
import { traceSeries } from "../../../engines/series/trace-series";
import { MINUTE } from "../../../math/calendar";
import { roundLength } from "../../../math/periods";
import { InputError } from "../../../trace/errors";
import { formatDuration } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { isJobTrace } from "../../../trace/series";
import { checkBareStep, refuseBareDuration } from "../bare-durations";

/** In steps. */
export const MAX_HORIZON = 400;

interface SeriesChoice {
  measure?: string;
  series?: string;
  step?: number;
  horizon?: number;
}

/** The series to forecast, with its upper limit. */
export function seriesOf(
  dataset: Jobs,
  { measure, series, step }: SeriesChoice,
  title?: string,
): EvenSeries {
  if (isJobTrace(dataset)) {
    if (series !== undefined) {
      throw new InputError(
        "A job trace has no named series. Choose a measure, and narrow its jobs with a rule.",
      );
    }
    const even = traceSeries(dataset, measure, step);
    const size = (measure?.toLowerCase() === "load" && dataset.machineSize) || Infinity;
    // The tolerance allows for rounding in the mean load of a full machine.
    return { ...even, ceiling: even.values.some((value) => value > size + 1e-6) ? Infinity : size };
  }
  const source = sourceOf(dataset, measureCalled(dataset, measure), series);
  const least = (source.to - source.from) / (MOST_STEPS - 1);
  const fitting = least > source.interval ? roundLength(least) : source.interval;
  return { ...evenSeries(source, step ?? fitting), ceiling: ceilingOf(source, series ?? title) };
}

export function checkBare(dataset: Jobs, parameters: SeriesChoice, bare: string[]) {
  const { measure, series, step, horizon } = parameters;
  if (step && bare.includes("step")) {
    if (!isJobTrace(dataset))
      checkBareStep(step, sourceOf(dataset, measureCalled(dataset, measure), series).interval);
    else if (step < MINUTE && seriesOf(dataset, parameters).length === MOST_STEPS)
      refuseBareDuration("step", step, "which is too short to cover this log");
  }
  if (!horizon || !bare.includes("horizon")) return;
  const { step: length } = seriesOf(dataset, parameters);
  const steps = horizon / length;
  const fits = Math.abs(steps / Math.round(steps) - 1) < 0.02;
  // Accept values that plainly mean seconds, even if they are not a whole number of steps.
  if (fits || (steps > 1 && (horizon > MAX_HORIZON || steps > 10 || horizon % MINUTE === 0)))
    return;
  const relation = steps < 1 ? "less than one step" : "not a whole number of steps";
  refuseBareDuration(
    "horizon",
    horizon,
    `which is ${relation} of ${formatDuration(length)}`,
    length,
  );
}
