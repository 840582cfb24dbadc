import { tickStep } from "d3-array";
import { type Calendar, DAY, FIRST_MONDAY, HOUR, MINUTE, WEEK } from "./calendar";

const MONTH = 30.4375 * DAY;
const SECONDS = { second: 1, minute: MINUTE, hour: HOUR, day: DAY, week: WEEK, month: MONTH };

export interface Period {
  unit: keyof typeof SECONDS;
  count: number;
}

const periods = (unit: Period["unit"], counts: number[]) =>
  counts.map((count) => ({ unit, count }));
const SHORT_PERIODS = [
  ...periods("second", [1, 2, 5, 15, 30]),
  ...periods("minute", [1, 2, 5, 15, 30]),
  ...periods("hour", [1, 2, 3, 6, 12]),
  ...periods("day", [1, 2]),
];
const DATED_PERIODS = [
  ...SHORT_PERIODS,
  ...periods("week", [1, 2]),
  ...periods("month", [1, 2, 3, 6]),
];

/** Cuts [from, to] into about `most` or fewer round periods of local time. The edges cover both ends. */
export function cutIntoPeriods(calendar: Calendar, from: number, to: number, most: number) {
  const period = roundPeriod((to - from) / most, calendar.dated);
  const wallEdge = wallEdges(calendar, from, period);
  const edges: number[] = [];
  for (let i = -1; edges.length < 2 || edges[edges.length - 1] <= to; i++) {
    const edge = calendar.fromWall(wallEdge(i));
    if (edge <= from) edges[0] = edge;
    else if (edges.length === 0) edges.push(from, edge);
    // The hour that is skipped in spring would repeat edges.
    else if (edge > edges[edges.length - 1]) edges.push(edge);
  }
  return { period, edges };
}

/** The shortest round length of time that is at least this long. */
export function roundLength(leastSeconds: number): number {
  const { unit, count } = roundPeriod(leastSeconds, false);
  return SECONDS[unit] * count;
}

function roundPeriod(leastSeconds: number, dated: boolean): Period {
  const listed = (dated ? DATED_PERIODS : SHORT_PERIODS).find(
    ({ unit, count }) => SECONDS[unit] * count >= leastSeconds,
  );
  if (listed) return listed;
  const roundUp = (least: number) => Math.max(1, tickStep(0, least * 1.6, 1));
  return dated
    ? { unit: "month", count: 12 * roundUp(leastSeconds / MONTH / 12) }
    : { unit: "day", count: roundUp(leastSeconds / DAY) };
}

/** The wall time at which the i-th period starts, counting from the one that holds `from`. */
function wallEdges(calendar: Calendar, from: number, { unit, count }: Period) {
  if (unit === "month") {
    const date = calendar.wallDate(from);
    const first = Math.floor((date.getUTCFullYear() * 12 + date.getUTCMonth()) / count);
    return (i: number) => Date.UTC(1970, (first + i) * count - 1970 * 12) / 1000;
  }
  const length = SECONDS[unit] * count;
  const first = Math.floor((calendar.toWall(from) - FIRST_MONDAY) / length);
  return (i: number) => FIRST_MONDAY + (first + i) * length;
}
