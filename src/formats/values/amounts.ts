import { DAY, HOUR, MINUTE } from "../../math/calendar";
import { MEBIBYTES_IN, SECONDS_IN } from "../../trace/source-fields";
import { unitOfWord } from "../table/names";
import { asIs, type CellReader } from "../table/raw-column";
import { SPREADSHEET_ZERO, scaled } from "./times";

const CLOCK = /^(?:(\d+)(?:[-+]| ?d(?:ays?)?,? ))?(\d+):(\d\d?)(?::(\d\d?))?(?:[.,](\d+))?$/i;
const AMOUNT = /([\d.,]+) ?([a-z]+)\s*/giy;
/** A spreadsheet holds a duration as a date in its first year. */
const LONGEST_SPREADSHEET_DURATION = 366 * DAY;

/** Whether it is like `01:30`, which may be hours and minutes, or minutes and seconds. */
export const isShortClock = (text: string) => /^\d+:\d\d$/.test(text);

/** `[D-]H:MM:SS`, or `MM:SS` unless the `unit` is hours. Undefined for anything else. */
function readClock(text: string, unit = "s"): number | undefined {
  const [, days, first, second, third, fraction] = CLOCK.exec(text) ?? [];
  if (first === undefined) return undefined;
  const inHours = third !== undefined || days !== undefined || (unit === "h" && !fraction);
  const whole = inHours
    ? Number(days ?? 0) * DAY + Number(first) * HOUR + Number(second) * MINUTE + Number(third ?? 0)
    : Number(first) * MINUTE + Number(second);
  return fraction ? Number(`${whole}.${fraction}`) : whole;
}

/** The sum of amounts that each name their unit, as in `1h 30min` and `4G`. */
function readAmounts(
  text: string,
  numbers: CellReader,
  sizeOf: (word: string) => number | undefined,
) {
  const amounts = [...text.matchAll(AMOUNT)];
  if (amounts.length === 0 || amounts.map(([all]) => all).join("") !== text) return undefined;
  const sum = amounts.reduce(
    (total, [, amount, word]) => total + scaled(numbers.text(amount) ?? NaN, sizeOf(word) ?? NaN),
    0,
  );
  return Number.isNaN(sum) ? undefined : sum;
}

const inUnit = (numbers: CellReader, size: number) => ({
  number: (value: number, decimals: number) => scaled(numbers.number(value, decimals) ?? NaN, size),
  bare(text: string) {
    const value = numbers.text(text);
    return value === undefined ? undefined : scaled(value, size);
  },
});

/** Seconds, from clock times, amounts with units, and bare numbers in `unit`. */
export function durationReader(numbers: CellReader, unit: string): CellReader {
  const { number, bare } = inUnit(numbers, SECONDS_IN[unit]);
  const secondsIn = (word: string) =>
    SECONDS_IN[/^m$/i.test(word) ? "min" : (unitOfWord(word) ?? "")];
  return {
    number,
    clock: asIs,
    date: (wall) =>
      wall - SPREADSHEET_ZERO < LONGEST_SPREADSHEET_DURATION ? wall - SPREADSHEET_ZERO : undefined,
    text: (text) =>
      readClock(text, unit) ??
      bare(text) ??
      readAmounts(text.replace(/^PT(?=\d)/, ""), numbers, secondsIn),
  };
}

/** MiB, from amounts with units and bare numbers in `unit`. As schedulers do, it takes a KB for 1024 bytes. */
export function sizeReader(numbers: CellReader, unit: string): CellReader {
  const { number, bare } = inUnit(numbers, MEBIBYTES_IN[unit]);
  const mebibytesIn = (word: string) =>
    MEBIBYTES_IN[/^t$/i.test(word) ? "TiB" : (unitOfWord(word) ?? "")];
  return {
    number,
    date: () => undefined,
    text: (text) => bare(text) ?? readAmounts(text, numbers, mebibytesIn),
  };
}

const PLAIN: CellReader = {
  number: (value) => value,
  date: () => undefined,
  text: (text) => (/^\d+\.?\d*$/.test(text) ? Number(text) : undefined),
};
const [PLAIN_SIZES, PLAIN_DURATIONS] = [sizeReader(PLAIN, "B"), durationReader(PLAIN, "s")];

/** A scheduler's own spelling: MiB from `1500mb`, `4G` or bytes. NaN for anything else. */
export const readSize = (text = "") => PLAIN_SIZES.text(text) ?? NaN;

/** Seconds from `30:00:00` or a bare number. NaN for anything else. */
export const readDuration = (text = "") => PLAIN_DURATIONS.text(text) ?? NaN;
