import { type Clock, calendarOf, DAY, HOUR, MINUTE } from "../math/calendar";
import type { DatasetKind } from "./trace";

export const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
export const oneDecimal = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });
export const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

/** What a dataset is called, and one of its rows. */
export const NOUNS: Record<DatasetKind, { whole: string; row: string }> = {
  jobs: { whole: "job trace", row: "job" },
  series: { whole: "series", row: "sample" },
  matrix: { whole: "matrix", row: "task" },
  table: { whole: "side table", row: "row" },
};

/** As in "1 job" and "28,476 jobs". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${whole.format(count)} ${count === 1 ? noun : plural}`;
}

const LONGEST_NAME = 60;

/** A name of at most so many characters, the last of them an ellipsis if it is cut. */
export function shortened(name: string, most = LONGEST_NAME): string {
  const letters = name.length > most ? [...name] : [];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
}

export function formatDuration(seconds: number): string {
  if (seconds < 0) return `-${formatDuration(-seconds)}`;
  if (seconds < 1) return `${threeDigits.format(seconds)} s`;
  if (seconds < MINUTE) return `${oneDecimal.format(seconds)} s`;
  if (seconds < HOUR) return `${oneDecimal.format(seconds / MINUTE)} min`;
  if (seconds < 2 * DAY && seconds % (DAY / 2) !== 0)
    return `${oneDecimal.format(seconds / HOUR)} h`;
  return seconds < DAY ? "12 h" : `${oneDecimal.format(seconds / DAY)} d`;
}

/** `1997-03-01 14:05`, or `day 12 14:05` on a clock with no date. */
export function formatTime(time: number, clock: Clock, withSeconds = false): string {
  const written = calendarOf(clock)
    .write(time)
    .slice(0, withSeconds ? 19 : 16);
  return clock.origin === null
    ? `day ${whole.format(Math.floor(time / DAY))}${written.slice(10)}`
    : written;
}

/** What a spreadsheet calls its row of totals. */
export const TOTAL = /^((grand|sub) ?)?(totals?|sum):?$/i;

/** Heads the names in a list of machines or the like, even where those are numbers. */
export const NAMES_HEADING =
  /^((machine|node|server|instance)[ _]?)?(name|type|model)$|^(machine|instance|region)$/i;
