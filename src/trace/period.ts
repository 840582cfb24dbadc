import { type Calendar, type Clock, calendarOf, DAY, FIRST_MONDAY, WEEK } from "../math/calendar";
import type { Stretch } from "../math/stretches";
import { InputError, UsageError } from "./errors";
import { parseDuration } from "./expression/parse";
import { type Extent, edgeTolerance, endOf } from "./extent";
import { formatMoment, MONTHS } from "./format";

export interface Period extends Stretch {
  /** As in "2024-Q1" and "Mar 2024"; its dates, if it has no name. */
  name: string;
}

export const WHOLE_LOG = "the whole log";

const MONTHS_IN = { month: 1, quarter: 3, year: 12 };
const SECONDS_IN = { day: DAY, week: WEEK };
const MAX_YEARS = 200;

type Step = keyof typeof MONTHS_IN | keyof typeof SECONDS_IN;

const RELATIVE = /^(last|previous|this)(?: ([1-9]\d{0,3}))? (day|week|month|quarter|year)s?$/;
const QUARTER = /^(\d{4})[- ]?q([1-4])$/;
const FORMS =
  "Write 2024-Q1, 2024-03, 2024, 2024-01-15..2024-02-14, last quarter, this year, last 30 days or all.";

// Periods are worked out in wall time, in which every day has 24 hours.
const startOfMonth = (month: number) => Date.UTC(1970, month - 1970 * 12) / 1000;
const months = (first: number, count: number) => ({
  from: startOfMonth(first),
  to: startOfMonth(first + count),
});

function monthAt(wall: number): number {
  const date = new Date(wall * 1000);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

/** The number of months in it, if it consists of whole ones. */
function wholeMonths({ from, to }: Stretch): number | undefined {
  const isWhole = [from, to].every((wall) => startOfMonth(monthAt(wall)) === wall);
  return isWhole ? monthAt(to) - monthAt(from) : undefined;
}

/** The start of the step that is `ahead` of the one that holds this moment. */
function stepEdge(wall: number, step: Step, ahead: number): number {
  if (step === "day" || step === "week") {
    const length = SECONDS_IN[step];
    return FIRST_MONDAY + (Math.floor((wall - FIRST_MONDAY) / length) + ahead) * length;
  }
  return startOfMonth((Math.floor(monthAt(wall) / MONTHS_IN[step]) + ahead) * MONTHS_IN[step]);
}

/** Reads a period as the user writes it, in the log's time zone. */
export function readPeriod(given: string, clock: Clock, extent: Extent, asOf?: string): Period {
  const calendar = calendarOf(clock);
  const text = tidy(given);
  if (text === "all") {
    const to = Math.max(extent.closes, extent.lastSubmission + 1);
    return { from: extent.firstSubmission, to, name: WHOLE_LOG };
  }
  const wall = RELATIVE.test(text)
    ? readRelative(text, calendar, extent, asOf)
    : readFixed(text, calendar);
  if (!wall) throw new UsageError(`"${given}" is not a period. ${FORMS}`);
  if (wall.to <= wall.from) throw new UsageError(`The period "${given}" ends before it begins.`);
  if (wall.to - wall.from > MAX_YEARS * 366 * DAY)
    throw new UsageError(`The period "${given}" is over the limit of ${MAX_YEARS} years.`);
  return periodAt(wall, clock);
}

const tidy = (text: string) => text.trim().toLowerCase().replace(/\s+/g, " ");

export const isRelative = (text: string) => RELATIVE.test(tidy(text));

function readRelative(text: string, calendar: Calendar, extent: Extent, asOf?: string): Stretch {
  const [, which, count = "1", unit] = RELATIVE.exec(text) ?? [];
  const step = unit as Step;
  if (step in MONTHS_IN) requireDates(calendar, text);
  const given = asOf === undefined ? undefined : readPoint(tidy(asOf), calendar)?.from;
  if (asOf !== undefined && given === undefined)
    throw new UsageError(`asOf cannot be "${asOf}". Write a date such as 2024-04-15.`);
  const end = calendar.toWall(endOf(extent));
  // A log that stops just short of the end of a quarter has finished that quarter.
  const slack = edgeTolerance(stepEdge(end, step, 1) - stepEdge(end, step, 0));
  const [now, ahead] =
    which === "this"
      ? [given ?? calendar.toWall(extent.lastSubmission), 1]
      : [given ?? end + slack, 0];
  return { from: stepEdge(now, step, ahead - Number(count)), to: stepEdge(now, step, ahead) };
}

/** A range includes all of its last day, month or quarter. */
function readFixed(text: string, calendar: Calendar): Stretch | undefined {
  const ends = text.split(/ ?\.\. ?| to | ?– ?/).map((end) => readPoint(end, calendar));
  const [first, last] = [ends[0], ends.at(-1)];
  if (ends.length > 2 || !first || !last || (ends.length === 1 && first.from === first.to))
    return undefined;
  return { from: first.from, to: last.to };
}

/** A year, quarter, month or day; or a moment, which has no length. */
function readPoint(text: string, calendar: Calendar): Stretch | undefined {
  const sinceZero = text === "0" ? 0 : parseDuration(text);
  if (sinceZero >= 0) return { from: calendar.toWall(sinceZero), to: calendar.toWall(sinceZero) };
  const iso = text
    .replace(/^(q[1-4])[- ]?(\d{4})$/, "$2-$1")
    .replace(/^([a-z]{3})[a-z]* (\d{4})$/, (_, name, year) => {
      return `${year}-${MONTHS.findIndex((month) => month.toLowerCase() === name) + 1}`;
    })
    .replace(/\b\d\b(?=-|$)/g, "0$&");
  if (!/^[1-9]\d{3}/.test(iso)) return undefined;
  requireDates(calendar, text);
  const [, year, quarter] = QUARTER.exec(iso) ?? [];
  if (quarter) return months(12 * Number(year) + 3 * (Number(quarter) - 1), 3);
  if (iso.length === 4) return months(12 * Number(iso), 12);
  const time = calendar.read(iso.toUpperCase());
  if (Number.isNaN(time)) return undefined;
  const from = calendar.toWall(time);
  if (iso.includes(":")) return { from, to: from };
  // Where clocks change at midnight, a day may begin at 01:00.
  const day = stepEdge(from, "day", 0);
  return iso.length === "2024-03".length ? months(monthAt(day), 1) : { from: day, to: day + DAY };
}

function requireDates(calendar: Calendar, text: string): void {
  if (calendar.dated) return;
  throw new InputError(
    `This log has no dates, so "${text}" has no place on its clock. Write all, last 7 days, or times since its zero such as 30d..60d.`,
  );
}

function periodAt(wall: Stretch, clock: Clock): Period {
  const calendar = calendarOf(clock);
  const stretch = { from: calendar.fromWall(wall.from), to: calendar.fromWall(wall.to) };
  const first = monthAt(wall.from);
  const [year, month] = [Math.floor(first / 12), first % 12];
  const names: Record<number, string> = {
    1: `${MONTHS[month]} ${year}`,
    3: `${year}-Q${month / 3 + 1}`,
    12: `${year}`,
  };
  const count = calendar.dated && wholeMonths(wall);
  return {
    ...stretch,
    name: (count && month % count === 0 && names[count]) || datesOf(stretch, clock),
  };
}

function inWallTime({ from, to }: Stretch, clock: Clock): Stretch {
  const calendar = calendarOf(clock);
  return { from: calendar.toWall(from), to: calendar.toWall(to) };
}

export const namedPeriod = (stretch: Stretch, clock: Clock) =>
  periodAt(inWallTime(stretch, clock), clock);

/** The preceding period of the same length, in calendar months if the period is whole months. */
export function periodBefore(period: Stretch, clock: Clock): Period {
  const { from, to } = inWallTime(period, clock);
  const count = clock.origin !== null && wholeMonths({ from, to });
  const wall = count ? months(monthAt(from) - count, count) : { from: 2 * from - to, to: from };
  return { ...periodAt(wall, clock), to: period.from };
}

/** As people write it: a stretch that ends at midnight is named by its last day. */
export function datesOf({ from, to }: Stretch, clock: Clock): string {
  const calendar = calendarOf(clock);
  const wall = calendar.toWall(to);
  const lastDay = calendar.fromWall(wall - DAY);
  const ends = [from, wall % DAY === 0 && lastDay >= from ? lastDay : to];
  return [...new Set(ends.map((time) => toTheMinute(time, clock)))].join(" – ");
}

export const toTheMinute = (time: number, clock: Clock) =>
  formatMoment(time, clock).replace(/(\d\d:\d\d):\d\d$/, "$1");

/** The names of the quarters that a dated log has submissions in, the latest first. */
export function quartersOf({ opens, lastSubmission }: Extent, clock: Clock): string[] {
  const [first, last] = [opens, lastSubmission].map((time) =>
    Math.floor(monthAt(calendarOf(clock).toWall(time)) / 3),
  );
  return Array.from(
    { length: last - first + 1 },
    (_, i) => periodAt(months(3 * (last - i), 3), clock).name,
  );
}
