import { type Clock, calendarOf, DAY, HOUR, MINUTE, WEEKDAYS } from "../math/calendar";
import type { Cell, Unit } from "./columns";
import type { DatasetKind } from "./trace";

export const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const oneDecimal = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });
const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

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

function formatShare(share: number): string {
  const [tenths, size] = [1000 * share, Math.abs(share)];
  // A brush writes thousands of these at each move, and Intl is slow. It is left to settle ties.
  if (tenths >= 1 && tenths <= 1000 && Math.abs((tenths % 1) - 0.5) > 1e-6)
    return `${Math.round(tenths) / 10}%`;
  return `${(size < 0.001 ? oneDigit : size < 10 ? oneDecimal : whole).format(100 * share)}%`;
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

/** Matches the heading of the name column in a list of machines, even if the names are numbers. */
export const NAMES_HEADING =
  /^((machine|node|server|instance)[ _]?)?(name|type|model)$|^(machine|instance|region)$/i;

export const UNKNOWN = "–";
export const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const ORDINAL_WEEKDAYS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"];

const oneDigit = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 1 });
const compact = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

export function formatNumber(value: number): string {
  const size = Math.abs(value);
  return (
    size >= 1e12 ? compact : size >= 1000 ? whole : size >= 10 ? oneDecimal : threeDigits
  ).format(value);
}

/** Short enough for a tick: 2.5M for 2,500,000, and 500K on an axis that reaches a million. */
export function formatCompact(value: number, reach = value): string {
  return Math.abs(reach) >= 1e6 ? compact.format(value) : formatNumber(value);
}

/** `1 Mar 1997`, with as much of the time of day as is not zero. */
export function formatMoment(time: number, clock: Clock): string {
  const date = calendarOf(clock).wallDate(time);
  const timeOfDay = ` ${date.toISOString().slice(11, 19)}`.replace(/ 00:00:00$|:00$/, "");
  if (clock.origin === null) return `day ${whole.format(Math.floor(time / DAY))}${timeOfDay}`;
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}${timeOfDay}`;
}

/** `1 Mar 1997`, or `day 12` on a clock with no date. */
export function formatDay(time: number, clock: Clock): string {
  return formatMoment(time, clock).replace(/ \d\d:.*/, "");
}

export function formatValue(value: Cell | undefined, unit: Unit | "text", clock: Clock): string {
  if (typeof value === "string") return value;
  if (value === null || value === undefined || Number.isNaN(value)) return UNKNOWN;
  switch (unit) {
    case "time":
      return formatTime(value, clock);
    case "duration":
      return formatDuration(value);
    case "mebibytes":
      return value < 1024 ? `${formatNumber(value)} MiB` : `${formatNumber(value / 1024)} GiB`;
    case "ratio":
      return `${threeDigits.format(value)}×`;
    case "share":
      return formatShare(value);
    case "weekday":
      return (clock.origin === null ? ORDINAL_WEEKDAYS : WEEKDAYS)[value - 1] ?? String(value);
    case "flag":
      return value ? "yes" : "no";
    case "identifier":
    case "text":
      return String(value);
    default:
      return formatNumber(value);
  }
}

/** A half-open stretch of values, either end of which may be infinite. Whole days are named by the first and last. */
export function formatRange(from: number, to: number, unit: Unit, clock: Clock): string {
  const write = (value: number) =>
    unit === "time" ? formatMoment(value, clock) : formatValue(value, unit, clock);
  if (to === Infinity) return `${unit === "time" ? "from" : "≥"} ${write(from)}`;
  if (from === -Infinity) return `${unit === "time" ? "before" : "<"} ${write(to)}`;
  const isMidnight = (time: number) => !write(time).includes(":");
  if (unit === "time" && isMidnight(from) && isMidnight(to))
    return [...new Set([from, to - 1].map((time) => formatDay(time, clock)))].join(" – ");
  const inWholeSteps = (unit === "count" || unit === "weekday") && Number.isInteger(to);
  if (!inWholeSteps) return `${write(from)} – ${write(to)}`;
  return to - 1 <= from ? write(from) : `${write(from)}–${write(to - 1)}`;
}

/** A label inside a sentence: "Run time" becomes "run time", and "CPU time" stays. */
export function inSentence(label: string): string {
  return label.replace(/^[A-Z](?=[a-z][a-z ])/, (letter) => letter.toLowerCase());
}

/** Shortens the very long words of a sentence, which can only be names. */
export const withShortWords = (text: string) =>
  text.replace(/\S{100,}/g, (word) => shortened(word));

export const capitalised = (text: string) => text.replace(/^./u, (letter) => letter.toUpperCase());

/** As in "a, b and c". */
export const listed = new Intl.ListFormat("en-GB");

/** Safe as part of a file's name on any system. */
export function fileStem(text: string): string {
  return (
    text
      .replace(/[^\p{L}\p{N}.-]+/gu, "_")
      .replace(/^\.+/, "")
      .slice(0, 100) || "_"
  );
}
