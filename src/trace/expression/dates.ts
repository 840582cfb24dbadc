import { UsageError } from "../errors";

// Dates as people type them, with or without quotes.

const YEAR = String.raw`(?:19|2[01])\d\d`;
const TIME_OF_DAY = String.raw`(?:T|\s+)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?`;
const DAYS = ["-", "/", "\\."].flatMap((mark) => [
  String.raw`\d{4}${mark}\d+${mark}\d+`,
  String.raw`\d\d?${mark}\d\d?${mark}(?:\d{4}|\d\d)`,
]);
const DAY = `(?:${DAYS.join("|")})`;
const MONTH = String.raw`${YEAR}[-/]\d\d?|\d\d?[-/]${YEAR}`;
/** A year, or a day with no separators. Either might be a number of seconds. */
const DIGITS = String.raw`${YEAR}(?:(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01]))?`;

const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const UNQUOTED = new RegExp(
  String.raw`${QUOTED}|(?<![\w.]|\de[-+])(${DAY}(?:${TIME_OF_DAY})?|${MONTH}|${DIGITS})(?![\w.]|\s*(?:min|[wdhs])\b)`,
  "g",
);

const whole = (pattern: string) => new RegExp(`^(?:${pattern})$`);
const [IS_DAY, IS_DIGITS] = [DAY, DIGITS].map(whole);
const IS_DATE = whole(`${DAY}(?:${TIME_OF_DAY})?|${MONTH}`);

export const looksLikeDate = (text: string) => IS_DATE.test(text);
export const looksLikeDay = (text: string) => IS_DAY.test(text);
export const looksLikeYear = (text: string) => IS_DIGITS.test(text);

/** Replaces whatever might be a date outside quotes. They are numbered from 0. */
export function replaceDates(text: string, replace: (date: string, index: number) => string) {
  let index = 0;
  return text.replace(UNQUOTED, (token, date) => (date ? replace(date, index++) : token));
}

/** Writes a date with its year first and its zeros. Anything else is left as it is. */
export function inIsoForm(text: string): string {
  const match = /^(\d+)([-/.])(\d+)(?:\2(\d+))?((?:T|\s+)\d\d?:.*)?$/.exec(text.trim());
  if (!match) return text;
  const [, first, mark, second, third, time = ""] = match;
  const iso = (...parts: (string | undefined)[]) =>
    parts.flatMap((part) => part?.padStart(2, "0") ?? []).join("-") + time.replace(/^\s+/, " ");
  if (first.length === 4) return iso(first, second, third);
  if (third === undefined) return iso(second, first);
  if (third.length !== 4) return text;
  const [dayFirst, monthFirst] = [iso(third, second, first), iso(third, first, second)];
  // Those who write a date with dots put the day first.
  if (mark === "." || Number(first) > 12 || dayFirst === monthFirst) return dayFirst;
  if (Number(second) > 12) return monthFirst;
  throw new UsageError(
    `${text} may have its day or its month first. Write ${dayFirst} or ${monthFirst}.`,
  );
}
