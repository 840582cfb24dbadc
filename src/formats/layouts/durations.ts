import { quantile } from "../../math/statistics";
import { SECONDS_IN } from "../../trace/source-fields";
import type { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { durationReader, isShortClock } from "../values/amounts";
import { numberReader } from "../values/numbers";

/** What the rest of a table says about a column of durations. */
export interface Clues {
  /** The same durations, from timestamps. */
  span?: Float64Array;
  /** For a column of limits, the run times that should keep within them. */
  within?: Float64Array;
  /** The unit of the table's bare times. */
  timeUnit?: string;
}

/** A limit that most jobs overrun is in a larger unit. */
const OVERRUN_SHARE = 0.3;

/** The unit of a column of durations whose name has none. It asks where seconds are no safe guess. */
export function guessUnit(table: RawTable, column: RawColumn, field: string, clues: Clues): string {
  const numbers = numberReader(table, column);
  const shortClock = column.texts.find(isShortClock);
  if (!column.hasNumbers && !shortClock && !column.texts.some((text) => numbers.text(text)))
    return "s";
  const read = (unit: string) => column.read(durationReader(numbers, unit)).values;
  const { span, within, timeUnit = "s" } = clues;

  const byTimestamps = span && Object.keys(SECONDS_IN).find((unit) => agree(read(unit), span));
  if (byTimestamps) return byTimestamps;
  const hasBareTimesInOtherUnit = /^[mun]s$/.test(timeUnit);
  if (shortClock || hasBareTimesInOtherUnit || /[([]/.test(column.name)) {
    const cause = shortClock
      ? `has ${shortClock} in ${column.name}, which is ambiguous: it may be hours and minutes, or minutes and seconds.`
      : `has numbers in ${column.name} whose unit is ambiguous.`;
    throw table.ask("units", cause, field);
  }
  const unit = (within && ["s", "min", "h"].find((each) => keepWithin(within, read(each)))) ?? "s";
  const name = { s: "seconds", min: "minutes", h: "hours" }[unit];
  table.report.warnings.push(`${column.name} names no unit, and is read as ${name}.`);
  return unit;
}

/** For the typical row, within a factor of two. */
export function agree(values: Float64Array, span: Float64Array): boolean {
  const ratios = values.map((value, row) => value / span[row]).filter((r) => r > 0 && r < Infinity);
  return Math.abs(Math.log2(quantile(ratios, 0.5))) < 1;
}

function keepWithin(runtimes: Float64Array, limits: Float64Array): boolean {
  const shares = runtimes
    .map((time, row) => time / limits[row])
    .filter((r) => r > 0 && r < Infinity);
  return shares.filter((share) => share > 1.5).length <= OVERRUN_SHARE * shares.length;
}
