import { DAY } from "../../math/calendar";

// The kinds of cell that the kernel tells apart. All but text are stored as numbers, from which the
// text can be written again. For a number of up to 15 digits, the kind is how many decimals it has.

/** A number whose decimals are not known. The kernel leaves its value to the caller. */
export const TYPED_NUMBER = 16;
export const EMPTY = 17;
export const TEXT = 18;
export const DATE = 19;
/** A duration as Slurm writes it: `[D-]HH:MM:SS`, in seconds. */
export const CLOCK = 20;
/** `MM:SS.mmm`, in milliseconds. */
export const FINE_CLOCK = 21;
/** A moment in UTC, which only typed files have. */
export const INSTANT = 22;

export const secondsOf = (kind: number, value: number) =>
  kind === FINE_CLOCK ? value / 1000 : value;

/** As it was written. */
export function writeCell(kind: number, value: number): string {
  if (kind === EMPTY) return "";
  if (kind === 0 || kind === TYPED_NUMBER) return String(value);
  if (kind < TYPED_NUMBER) return value.toFixed(kind);
  const date = new Date(kind === FINE_CLOCK ? value : Math.round(value * 1000)).toJSON() ?? "";
  if (kind === INSTANT) return date;
  if (kind === DATE) return date.replace(/(\.000)?Z$/, "");
  if (kind === FINE_CLOCK) return date.slice(14, 23);
  return (value >= DAY ? `${Math.floor(value / DAY)}-` : "") + date.slice(11, 19);
}
