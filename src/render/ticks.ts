import { least, range, ticks } from "d3-array";
import type { Axis } from "../figures/figure";
import { placeOn } from "../figures/scale";
import { type Clock, calendarOf, DAY, HOUR, MINUTE } from "../math/calendar";
import { cutIntoPeriods, type Period, roundLength } from "../math/periods";
import { formatCompact, formatMoment, formatValue, MONTHS, shortened } from "../trace/format";

export interface Tick {
  /** From 0 to 1 along the axis. */
  place: number;
  label: string;
}

/** The length of an axis, and how much of it a label takes up, in pixels. */
export interface AxisSpace {
  length: number;
  labelLength: (label: string) => number;
}

/** In order of preference, where not all fit. */
const DURATION_TICKS = [
  ...[1, MINUTE, HOUR, DAY],
  ...[10, 10 * MINUTE, 10 * HOUR, 10 * DAY, 100 * DAY, 1000 * DAY, 0.1, 0.01, 0.001],
];
const MAX_TIME_TICKS = 16;
/** A long label closer to the axis's start than this fraction might not fit. */
const EDGE_MARGIN = 0.04;
const LONGEST_LABEL = 18;

/** Round values in the axis's unit, as many as fit without their labels touching. */
export function ticksOf(axis: Axis, clock: Clock, room: AxisSpace): Tick[] {
  const place = placeOn(axis);
  const tick = (value: number): Tick => ({
    place: place(value),
    label:
      axis.unit === "count" || axis.unit === "number"
        ? formatCompact(value, axis.scale === "linear" ? Math.max(Math.abs(value), axis.to) : value)
        : formatValue(value, axis.unit, clock),
  });
  if (axis.bands) {
    const all = axis.bands.map((band, i) => ({
      place: place(i + 0.5),
      label: shortened(band, LONGEST_LABEL),
    }));
    return firstThatFits(
      [1, 2, 3, 6, 12, ...[20, 10, 5].map((count) => Math.max(12, Math.ceil(all.length / count)))],
      (step) => all.filter((_, i) => i % step === 0),
      room,
    );
  }
  if (axis.unit === "time") {
    const most = Math.min(Math.ceil(room.length / room.labelLength("00:00")), MAX_TIME_TICKS);
    const even = firstThatFits(
      range(most, 0, -1),
      (count) => timeTicks(axis, clock, roundTimes(axis, clock, count)),
      room,
    );
    const isEnough =
      even.length > 1 && areApart(even, room) && even.some((each) => isInside(each, room));
    return isEnough ? even : fewTimeTicks(axis, clock, room);
  }
  if (axis.scale === "linear")
    return firstThatFits([5, 4, 3, 2, 1], (count) => linearValues(axis, count).map(tick), room);
  const kept: Tick[] = axis.zero ? [{ place: place(0), label: "0" }] : [];
  for (const candidate of logValues(axis).map(tick)) {
    if (kept.every((other) => apart(candidate, other, room))) kept.push(candidate);
  }
  return kept.sort((a, b) => a.place - b.place);
}

function apart(a: Tick, b: Tick, { length, labelLength }: AxisSpace): boolean {
  return Math.abs(a.place - b.place) * length >= (labelLength(a.label) + labelLength(b.label)) / 2;
}

const areApart = (ticks: Tick[], room: AxisSpace) =>
  ticks.slice(1).every((tick, i) => apart(tick, ticks[i], room));

const isInside = ({ place, label }: Tick, { length, labelLength }: AxisSpace) =>
  Math.min(place, 1 - place) * length >= labelLength(label) / 2;

function firstThatFits(
  options: number[],
  ticksFor: (option: number) => Tick[],
  room: AxisSpace,
): Tick[] {
  let candidates: Tick[] = [];
  for (const option of options) {
    const ticks = ticksFor(option);
    // If this coarser step has no tick at all, keep one tick of the previous step.
    if (ticks.length === 0 && candidates.length > 0) return [candidates[candidates.length >> 1]];
    candidates = ticks;
    if (areApart(ticks, room)) break;
  }
  return candidates;
}

function linearValues({ unit, from, to }: Axis, count: number): number[] {
  if (unit !== "duration" || to - from < count) {
    return ticks(from, to, count).filter((value) => unit !== "count" || Number.isInteger(value));
  }
  const step = roundLength((to - from) / (count + 1));
  return range(Math.ceil(from / step), Math.floor(to / step) + 1).map((i) => i * step);
}

function logValues({ unit, from, to }: Axis): number[] {
  const inside = (value: number) => value >= from && value <= to;
  if (unit === "mebibytes") {
    // 1 MiB, 1 GiB and so on first, and then the powers of two that divide the steps between them.
    const powers = range(Math.floor(Math.log2(from)), Math.log2(to) + 1);
    const rank = (power: number) => [10, 5, 1].findIndex((step) => power % step === 0);
    return powers
      .sort((a, b) => rank(a) - rank(b))
      .map((power) => 2 ** power)
      .filter(inside);
  }
  const exponents = range(Math.floor(Math.log10(from)), Math.log10(to) + 1);
  // Every other power of ten first, counted from 1, so that those that fit are evenly spaced.
  exponents.sort((a, b) => Math.abs(a % 2) - Math.abs(b % 2) || Math.abs(a) - Math.abs(b));
  const major =
    unit === "duration" ? DURATION_TICKS : exponents.map((exponent) => Number(`1e${exponent}`));
  const minor =
    major.filter(inside).length < 3
      ? [2, 5].flatMap((step) => major.map((value) => value * step))
      : [];
  return [...major, ...minor].filter(inside);
}

function roundTimes({ from, to }: Axis, clock: Clock, most: number) {
  const { period, edges } = cutIntoPeriods(calendarOf(clock), from, to, most);
  return { period, inside: edges.filter((edge) => edge >= from && edge <= to) };
}

/** For an axis too short for even steps: the roundest two times whose labels fit, or else one. */
function fewTimeTicks(axis: Axis, clock: Clock, room: AxisSpace): Tick[] {
  const place = placeOn(axis);
  const steps = [2, 4, 8, MAX_TIME_TICKS].map((most) => roundTimes(axis, clock, most));
  const dated = steps.flatMap(({ period, inside }) =>
    inside.map((time) => timeTicks(axis, clock, { period, inside: [time] })),
  );
  const plain = steps.map(({ period, inside }) =>
    inside.map((time) => ({ place: place(time), label: timeLabel(time, period, clock) })),
  );
  const pairs = plain.flatMap((ticks) =>
    ticks.flatMap((tick, i) => ticks.slice(i + 1).map((later) => [tick, later])),
  );
  const middle = least(plain.flat(), (tick) => Math.abs(tick.place - 0.5));
  const fits = (ticks: Tick[]) =>
    areApart(ticks, room) && ticks.every((each) => isInside(each, room));
  return [...pairs, ...dated].find(fits) ?? (middle ? [middle] : []);
}

function timeTicks(
  axis: Axis,
  clock: Clock,
  { period, inside }: ReturnType<typeof roundTimes>,
): Tick[] {
  const place = placeOn(axis);
  const labels = inside.map((time) => timeLabel(time, period, clock));
  // Without this, a zoomed axis would not say which year or day it shows.
  if (inside.length > 0 && !labels.some((label) => /\d{4}|day/.test(label))) {
    const clear = [...inside.keys()].filter((i) => place(inside[i]) > EDGE_MARGIN);
    const named = clear.find((i) => !labels[i].includes(":")) ?? clear[0] ?? 0;
    labels[named] = formatMoment(inside[named], clock).replace(
      period.unit === "month" ? /^1 / : "",
      "",
    );
  }
  return inside.map((time, i) => ({ place: place(time), label: labels[i] }));
}

function timeLabel(time: number, { unit }: Period, clock: Clock): string {
  const date = calendarOf(clock).wallDate(time);
  const timeOfDay = date.toISOString().slice(11, unit === "second" ? 19 : 16);
  if (unit !== "month" && /[1-9]/.test(timeOfDay)) return timeOfDay;
  if (clock.origin === null) return formatMoment(time, clock);
  const month = MONTHS[date.getUTCMonth()];
  if (unit !== "month") return `${date.getUTCDate()} ${month}`;
  return date.getUTCMonth() === 0 ? String(date.getUTCFullYear()) : month;
}
