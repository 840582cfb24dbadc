import { DAY, HOUR, MINUTE } from "../../math/calendar";
import { COLON, MINUS, NINE, POINT, ZERO } from "../ascii";
import { plainDate, twoDigits } from "../values/dates";

// The cells that can be stored as numbers, because their text can be written again from those.

// A cell's kind. For a number, the kind is how many decimals it was written with.
export const EXACT_DIGITS = 15;
/** A number whose decimals are not known. */
export const TYPED_NUMBER = 16;
export const EMPTY = 17;
export const TEXT = 18;
export const DATE = 19;
/** A duration as Slurm writes it: `[D-]HH:MM:SS`, in seconds. */
export const CLOCK = 20;
/** `MM:SS.mmm`, in milliseconds. */
export const FINE_CLOCK = 21;

/** Up to `EXACT_DIGITS` digits, dividing by a power of ten rounds as parsing the text would. */
export const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) =>
  Number(`1e${power}`),
);
const MAX_DAY_DIGITS = 6;
const decoder = new TextDecoder();

/** Returns a trimmed cell's kind and, unless it is empty or text, writes its value to `values[slot]`. */
export function readCell(
  bytes: Uint8Array,
  from: number,
  to: number,
  values: Float64Array,
  slot: number,
): number {
  if (from === to) return EMPTY;
  if (bytes[from] < MINUS || bytes[from] > NINE) return TEXT;
  if (to - from === 19 && bytes[from + 4] === MINUS) {
    values[slot] = plainDate(bytes, from, to);
    if (!Number.isNaN(values[slot])) return DATE;
  }
  if (to - from >= 8 && (bytes[to - 3] === COLON || bytes[from + 2] === COLON))
    return readClock(bytes, from, to, values, slot);
  return readNumber(bytes, from, to, values, slot);
}

/** Only what can be written back: 007 and an id too long for a double stay text. */
function readNumber(
  bytes: Uint8Array,
  from: number,
  to: number,
  values: Float64Array,
  slot: number,
): number {
  const first = bytes[from] === MINUS ? from + 1 : from;
  let digits = 0;
  let point = -1;
  for (let at = first; at < to; at++) {
    const byte = bytes[at];
    if (byte >= ZERO && byte <= NINE) digits = digits * 10 + (byte - ZERO);
    else if (byte === POINT && point < 0) point = at;
    else return TEXT;
  }
  const wholeDigits = (point < 0 ? to : point) - first;
  const hasLeadingZero = wholeDigits > 1 && bytes[first] === ZERO;
  if (wholeDigits === 0 || hasLeadingZero) return TEXT;
  values[slot] = first > from ? 0 - digits : digits;
  if (point < 0) return digits > Number.MAX_SAFE_INTEGER ? TEXT : 0;
  if (digits === Infinity) return TEXT;
  const decimals = to - point - 1;
  if (wholeDigits + decimals <= EXACT_DIGITS) {
    values[slot] /= POWERS_OF_TEN[decimals];
    return decimals;
  }
  values[slot] = Number(decoder.decode(bytes.subarray(from, to)));
  return TYPED_NUMBER;
}

function readClock(
  bytes: Uint8Array,
  from: number,
  to: number,
  values: Float64Array,
  slot: number,
): number {
  if (to - from === 9 && bytes[from + 2] === COLON && bytes[from + 5] === POINT) {
    const minutes = twoDigits(bytes, from);
    const seconds = twoDigits(bytes, from + 3);
    const hundredths = twoDigits(bytes, from + 6);
    const last = bytes[from + 8] - ZERO;
    values[slot] = 1000 * (minutes * MINUTE + seconds) + 10 * hundredths + last;
    return minutes < 60 && seconds < 60 && hundredths < 100 && last >>> 0 < 10 ? FINE_CLOCK : TEXT;
  }
  const at = to - 8;
  let days = 0;
  if (at > from) {
    const dayDigits = at - 1 - from;
    const isDays = bytes[at - 1] === MINUS && bytes[from] > ZERO && dayDigits <= MAX_DAY_DIGITS;
    if (!isDays || readNumber(bytes, from, at - 1, values, slot) !== 0 || bytes[at - 2] === POINT)
      return TEXT;
    days = values[slot];
  }
  const hours = twoDigits(bytes, at);
  const minutes = twoDigits(bytes, at + 3);
  const seconds = twoDigits(bytes, at + 6);
  values[slot] = days * DAY + hours * HOUR + minutes * MINUTE + seconds;
  const isShaped = bytes[at + 2] === COLON && bytes[at + 5] === COLON;
  return isShaped && hours < 24 && minutes < 60 && seconds < 60 ? CLOCK : TEXT;
}

export const secondsOf = (kind: number, value: number) =>
  kind === FINE_CLOCK ? value / 1000 : value;

/** As it was written. */
export function writeCell(kind: number, value: number): string {
  if (kind === EMPTY) return "";
  if (kind === 0 || kind === TYPED_NUMBER) return String(value);
  if (kind < TYPED_NUMBER) return value.toFixed(kind);
  const date = new Date(kind === FINE_CLOCK ? value : value * 1000).toJSON() ?? "";
  if (kind === DATE) return date.replace(/(\.000)?Z$/, "");
  if (kind === FINE_CLOCK) return date.slice(14, 23);
  return (value >= DAY ? `${Math.floor(value / DAY)}-` : "") + date.slice(11, 19);
}
