import { mean, range } from "d3-array";
import { signedAxis, timeAxis } from "../../../figures/charts/axes";
import type { Axis, Figure, Point } from "../../../figures/figure";
import { type Clock, DAY, HOUR, WEEK } from "../../../math/calendar";
import { formatDuration } from "../../../trace/format";
import type { CycleStats } from "./run";

const MAX_POINTS = 400;

/** Hourly arrivals as a trend, a seasonal component and a remainder. */
export function decompositionFigures(
  { parts, season, counts, timeOf }: CycleStats,
  clock: Clock,
): Figure[] {
  const figure = (id: string, title: string, hint: string, x: Axis, marks: Point[]): Figure => ({
    id,
    source: id,
    title,
    hint,
    clock,
    x,
    y: signedAxis(
      "Jobs per hour",
      "number",
      marks.map(({ y }) => y),
    ),
    layers: [{ kind: "line", name: "Jobs per hour", colour: "selected", plain: true, marks }],
    missing: parts ? undefined : "A decomposition needs at least three days of submissions.",
  });
  const { trend, cycle, remainder } = parts ?? { trend: [], cycle: [], remainder: [] };
  const hoursPerDay = DAY / HOUR;
  const stride =
    trend.length <= MAX_POINTS
      ? 1
      : hoursPerDay * Math.ceil(trend.length / MAX_POINTS / hoursPerDay);
  const averaged = (values: ArrayLike<number>) =>
    range(0, values.length, stride).flatMap((from) => {
      const hours = range(from, Math.min(from + stride, values.length));
      const y = mean(hours, (hour) => values[hour]);
      return y === undefined ? [] : { x: timeOf(from + hours.length / 2), y };
    });
  const time = parts
    ? timeAxis("Submitted", timeOf(0), timeOf(counts.length))
    : timeAxis("Submitted", 0, 1);
  const name = season === WEEK ? "week" : "day";
  const start =
    clock.origin === null ? `the ${name}'s start` : season === WEEK ? "Monday 0:00" : "midnight";
  const within: Axis = {
    label: `Time since ${start}`,
    unit: "duration",
    scale: "linear",
    from: 0,
    to: season ?? DAY,
  };
  return [
    figure(
      "trend",
      "Trend of arrivals",
      `Jobs per hour, as a one-${name} moving average`,
      time,
      averaged(trend),
    ),
    figure(
      "seasonal",
      "Seasonal component of arrivals",
      `Jobs per hour relative to the trend, from ${start}`,
      within,
      Array.from(cycle, (y, hour) => ({ x: hour * HOUR, y })),
    ),
    figure(
      "remainder",
      "Remainder of arrivals",
      `Jobs per hour minus trend and cycle, averaged over ${formatDuration(stride * HOUR)}`,
      time,
      averaged(remainder),
    ),
  ];
}
