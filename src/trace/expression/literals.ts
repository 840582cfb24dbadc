import { type Clock, calendarOf, WEEKDAYS } from "../../math/calendar";
import type { Unit } from "../columns";
import { UsageError } from "../errors";
import { inIsoForm, looksLikeDate, looksLikeYear } from "./dates";
import { DURATION_UNITS } from "./parse";

/** The number that quoted text stands for beside a value of this unit: a date or a weekday. */
export function readLiteral(text: string, unit: Unit, clock: Clock): number {
  if (unit === "time") return readDate(text, clock);
  if (unit === "weekday") {
    const day = WEEKDAYS.findIndex((name) => text.toLowerCase().startsWith(name.toLowerCase()));
    if (day >= 0) return day + 1;
    throw new UsageError(`"${text}" is not a weekday. Write "Mon" to "Sun", or 1 to 7.`);
  }
  if (text.trim() !== "" && !Number.isNaN(Number(text))) return Number(text);
  if (looksLikeDate(text))
    throw new UsageError(`${text} is a date, and can be compared only with a time.`);
  throw new UsageError(`"${text}" is text, and is compared with a number. Leave out the quotes.`);
}

function readDate(text: string, clock: Clock): number {
  if (clock.origin === null) {
    throw new UsageError(
      `This log has no start date, so "${text}" has no place on its clock. Write a time since its zero, such as 30d.`,
    );
  }
  const time = calendarOf(clock).read(inIsoForm(text));
  if (!Number.isNaN(time)) return time;
  throw new UsageError(`"${text}" is not a date. Write it as "1997-03-01" or "1997-03-01 14:30".`);
}

/** The most readable way to write exactly this value in an expression. */
export function writeLiteral(value: number, unit: Unit, clock: Clock): string {
  if (unit === "time" && clock.origin !== null) {
    const calendar = calendarOf(clock);
    const date = calendar.write(value).replace(/ 00:00:00$|:00$/, "");
    if (calendar.read(date) === value) return quote(date);
    return looksLikeYear(String(value)) ? `${value}s` : String(value);
  }
  if ((unit !== "time" && unit !== "duration") || value < 1) return String(value);
  const [name, seconds] = Object.entries(DURATION_UNITS).find(
    ([each, length]) => each !== "w" && value >= length && (2 * value) % length === 0,
  ) ?? ["", 1];
  return `${value / seconds}${name}`;
}

export function quote(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}
