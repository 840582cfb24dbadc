import { calendarOf, DAY } from "../../math/calendar";
import { quantile } from "../../math/statistics";
import { InputError } from "../../trace/errors";
import { SECONDS_IN, SPREADSHEET_DAYS } from "../../trace/source-fields";
import type { ImportSettings } from "../settings";
import { asIs, type RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { readDate } from "./dates";
import { meansUnknown, numberReader } from "./numbers";

/** 1985. No log runs for fifteen years before its first job, so these are Unix times. */
export const EARLIEST_UNIX_TIME = 473_385_600;
export const LATEST_TIME = 1e11;
/** 30 December 1899, from which spreadsheets count. */
export const SPREADSHEET_ZERO = -25_569 * DAY;
/** 1990 and 2050, as a spreadsheet has them. */
const SPREADSHEET_RANGE = [32_874, 54_789];

export interface Times {
  /** Unix time if they are dated, and otherwise seconds on the log's own clock. */
  values: Float64Array;
  dated: boolean;
  /** They are dates that name no zone. */
  local: boolean;
  /** Of the bare numbers, if there are any. */
  unit?: string;
}

type DateOrder = NonNullable<ImportSettings["dateOrder"]>;

/** Whether most of what it holds is dates. */
export function holdsDates(column: RawColumn): boolean {
  const sample = column.texts.slice(0, 20).filter((text) => !meansUnknown(text));
  return column.hasDates || sample.filter(readDate).length > sample.length / 2;
}

/** One day above 12, in any of the columns, decides the order for all. */
export function dateOrderOf(table: RawTable, columns: RawColumn[]): DateOrder {
  if (table.settings.dateOrder) return table.settings.dateOrder;
  const { decided } = table;
  const seen: { dmy?: string; mdy?: string; ambiguous?: string } = { ...decided.dates };
  for (const text of columns.flatMap(({ texts }) => texts)) {
    const date = /^\D*\d\d?[/-]/.test(text) ? readDate(text) : undefined;
    if (!date || date.dmy === date.mdy) continue;
    seen[Number.isNaN(date.mdy) ? "dmy" : Number.isNaN(date.dmy) ? "mdy" : "ambiguous"] ??= text;
  }
  if (seen.dmy && seen.mdy) {
    throw new InputError(
      `has dates with the day first (${seen.dmy}) and with the month first (${seen.mdy}). Save it with one spelling, such as 2024-03-25.`,
    );
  }
  decided.dates = { dmy: seen.dmy, mdy: seen.mdy };
  if (seen.dmy || seen.mdy || !seen.ambiguous) return seen.mdy ? "mdy" : "dmy";
  throw table.ask(
    "dateOrder",
    `has dates such as ${seen.ambiguous}, which are ambiguous: the day or the month may come first.`,
  );
}

/** Dates in any spelling, Unix times in any unit, or numbers in `unit` from the log's own zero. */
export function timesOf(
  table: RawTable,
  column: RawColumn,
  { field, order, unit }: { field: string; order: DateOrder; unit?: string },
): Times {
  const calendar = calendarOf({ origin: 0, zone: table.settings.zone ?? "UTC" });
  const numbers = numberReader(table, column);
  const hasBare = column.hasNumbers || column.texts.some((text) => numbers.text(text));
  const bare = hasBare ? column.read(numbers).values.filter((n) => n > 0) : new Float64Array(0);
  const typical = quantile(bare, 0.5);
  const isUnix = !unit && typical >= EARLIEST_UNIX_TIME;
  if (
    !unit &&
    bare.length > 0 &&
    !table.decided.plainTimes?.includes(column.name) &&
    bare.every((n) => n > SPREADSHEET_RANGE[0] && n < SPREADSHEET_RANGE[1])
  ) {
    throw table.ask(
      "units",
      `has numbers such as ${typical} in ${column.name}, which are ambiguous: they may be seconds, or a spreadsheet's dates.`,
      field,
    );
  }
  if (bare.length > 0)
    table.decided.plainTimes = [...(table.decided.plainTimes ?? []), column.name];

  let local = column.hasLocalDates;
  const fromWall = (wall: number) => {
    local = true;
    return table.settings.zone ? calendar.fromWall(wall) : wall;
  };
  const fromNumber = (value = NaN) => {
    if (unit === SPREADSHEET_DAYS) return fromWall(Math.round(value * DAY) + SPREADSHEET_ZERO);
    return isUnix ? unixSeconds(value) : scaled(value, SECONDS_IN[unit ?? "s"]);
  };
  const values = table.read(column, "a time", {
    number: (value, decimals) => fromNumber(numbers.number(value, decimals)),
    date: table.settings.zone ? fromWall : asIs,
    instant: asIs,
    text(text) {
      const date = readDate(text);
      if (!date)
        return numbers.text(text) === undefined ? undefined : fromNumber(numbers.text(text));
      if (Number.isNaN(date[order])) return undefined;
      return date.offset === undefined ? fromWall(date[order]) : date[order] - date.offset;
    },
  });
  const dated = local || holdsDates(column) || fromNumber(typical) >= EARLIEST_UNIX_TIME;
  // Among dates, zero stands for a time that never came.
  for (let row = 0; row < values.length; row++) {
    if (!(values[row] > (dated ? DAY : -Number.MIN_VALUE) && values[row] < LATEST_TIME))
      values[row] = NaN;
  }
  const unixUnit = ["s", "ms", "us", "ns"].find((each) => typical * SECONDS_IN[each] < LATEST_TIME);
  return { values, dated, local, unit: bare.length > 0 ? (unit ?? unixUnit) : undefined };
}

/** From a Unix time in seconds, milliseconds, microseconds or nanoseconds. */
export function unixSeconds(time: number): number {
  let divisor = 1;
  while (time / divisor >= LATEST_TIME) divisor *= 1000;
  return time / divisor;
}

/** Dividing by 1000 is exact where multiplying by 0.001 is not. */
export function scaled(value: number, factor: number): number {
  if (factor === 1) return value;
  return factor < 1 ? value / Math.round(1 / factor) : Number((value * factor).toPrecision(15));
}
