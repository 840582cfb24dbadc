import type { Axis } from "./figure";

/** The share of a log axis that is set aside for zero, and where in it zero stands. */
export const ZERO_ROOM = 0.12;
export const ZERO_PLACE = 0.03;

/** Maps a value to its place on the axis, from 0 to 1. */
export function placeOn({ scale, from, to, zero }: Axis): (value: number) => number {
  if (scale === "linear") return (value) => (value - from) / (to - from);
  const start = zero ? ZERO_ROOM : 0;
  const perLog = (1 - start) / Math.log(to / from);
  return (value) => (value === 0 && zero ? ZERO_PLACE : start + Math.log(value / from) * perLog);
}

export function valueAt({ scale, from, to, zero }: Axis, place: number): number {
  if (scale === "linear") return from + place * (to - from);
  const start = zero ? ZERO_ROOM : 0;
  return zero && place < start ? 0 : from * (to / from) ** ((place - start) / (1 - start));
}

/** As `placeOn`, for the edge of a bin: the bin of zeros begins where the axis does. */
export function edgeOn(axis: Axis): (value: number) => number {
  const place = placeOn(axis);
  return (value) => (axis.zero && value === 0 ? 0 : place(value));
}
