import { range } from "d3-array";
import type { Issued } from "../../engines/prediction/issue";
import type { Axis, Layer } from "../../figures/figure";
import { gather } from "../../math/order";
import { quantile } from "../../math/statistics";

const MOST_STEPS = 400;

/** How many of this many jobs make one step of a line. */
const jobsAStep = (jobs: number) => Math.ceil(jobs / MOST_STEPS);

/** A value for each job, the first of which is at `first`, as a line's points. A step has its jobs' median. */
export function stepped(values: Float64Array, first = 0) {
  const size = jobsAStep(values.length);
  return range(0, values.length, size).map((start) => {
    const step = values.slice(start, start + size);
    return { x: first + start + step.length / 2, y: quantile(step, 0.5) };
  });
}

/** Some jobs' 90% intervals, cut to an axis, and their forecasts. */
export function forecastLayers(
  issued: Issued,
  rows: Uint32Array,
  { from, to }: Axis,
  first = 0,
): Layer[] {
  const [forecast, low, high] = [issued.forecast, issued.low, issued.high].map((values) =>
    stepped(
      gather(values, rows).map((value) => Math.min(Math.max(value, from), to)),
      first,
    ),
  );
  const intervals = low.map(({ x, y }, i) => ({ x, low: y, high: high[i].y }));
  return [
    { kind: "band", name: "90% interval", colour: 0, marks: intervals },
    { kind: "line", name: "Forecast", colour: 0, plain: true, marks: forecast },
  ];
}

export function stepNote(jobs: number): string {
  return jobsAStep(jobs) > 1 ? `; lines and bands are medians of ${jobsAStep(jobs)} jobs` : "";
}
