import { greatest } from "d3-array";
import { MINUTE } from "../../math/calendar";
import { quantile } from "../../math/statistics";
import { SECONDS_IN } from "../../trace/source-fields";
import { plainName } from "../table/names";
import type { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { durationReader, isShortClock } from "../values/amounts";
import { numberReader } from "../values/numbers";

/** What the rest of a table says about a column of durations. */
export interface UnitHints {
  /** The same durations, from timestamps. */
  span?: Float64Array;
  /** For a column of limits, the run times that should keep within them. */
  within?: Float64Array;
  /** The unit of the table's bare times. */
  timeUnit?: string;
}

/**
 * Shares of jobs far past their limit. Above `typical` a unit is doubtful, and above `most` ruled
 * out.
 */
const OVERRUNS = { typical: 0.02, most: 0.3 };
/** How long after its limit a scheduler may take to end a job. */
const GRACE = 5 * MINUTE;

/** Guesses the unit of a duration column whose name has none. Asks if seconds are not a safe guess. */
export function guessUnit(
  table: RawTable,
  column: RawColumn,
  field: string,
  hints: UnitHints,
): string {
  const numbers = numberReader(table, column);
  const shortClock = column.texts.find(isShortClock);
  if (!column.hasNumbers && !shortClock && !column.texts.some((text) => numbers.text(text)))
    return "s";
  const read = (unit: string) => column.read(durationReader(numbers, unit)).values;
  const { span, within, timeUnit = "s" } = hints;

  const byTimestamps = span && Object.keys(SECONDS_IN).find((unit) => agree(read(unit), span));
  if (byTimestamps) return byTimestamps;
  const hasBareTimesInOtherUnit = /^[mun]s$/.test(timeUnit);
  if (shortClock || hasBareTimesInOtherUnit || /[([]/.test(column.name)) {
    const cause = shortClock
      ? `has ${shortClock} in ${column.name}, which is ambiguous: it may be hours and minutes, or minutes and seconds.`
      : `has numbers in ${column.name} whose unit is ambiguous.`;
    throw table.ask("units", cause, field);
  }
  const { unit, isAmbiguous } = within
    ? unitOfLimits(within, read, plainName(column.name) === "timelimit")
    : { unit: "s", isAmbiguous: false };
  if (isAmbiguous && !table.reopening) {
    throw table.ask(
      "units",
      `has numbers in ${column.name} whose unit is ambiguous: many jobs ran past their limit, unless it is in a larger unit.`,
      field,
    );
  }
  const name = { s: "seconds", min: "minutes", h: "hours" }[unit];
  table.report.warnings.push(`${column.name} names no unit, and is read as ${name}.`);
  return unit;
}

/** Whether the median ratio of the two is within a factor of two. */
export function agree(values: Float64Array, span: Float64Array): boolean {
  const ratios = values.map((value, row) => value / span[row]).filter((r) => r > 0 && r < Infinity);
  return Math.abs(Math.log2(quantile(ratios, 0.5))) < 1;
}

/**
 * The smallest unit in which jobs keep to their limits, unless more jobs end exactly at the limit
 * in another unit. Slurm's `Timelimit` is in minutes, so under that name any overrun counts.
 */
function unitOfLimits(
  runtimes: Float64Array,
  read: (unit: string) => Float64Array,
  isNamedAsInSlurm: boolean,
) {
  const trials = ["s", "min", "h"].map((unit) => {
    let [jobs, over, far, atLimit] = [0, 0, 0, 0];
    for (const [row, limit] of read(unit).entries()) {
      const runtime = runtimes[row];
      if (!(limit > 0 && runtime > 0)) continue;
      jobs++;
      if (runtime > 1.5 * limit) over++;
      if (runtime > (isNamedAsInSlurm ? limit + MINUTE : 3 * limit + GRACE)) far++;
      if (runtime >= 0.99 * limit && runtime <= limit + Math.min(GRACE, limit / 10)) atLimit++;
    }
    const isPossible = over <= OVERRUNS.most * jobs;
    return { unit, isPossible, isSnug: far <= OVERRUNS.typical * jobs, far, atLimit };
  });
  const possible = trials.filter(({ isPossible }) => isPossible);
  const [smallest] = possible;
  if (!smallest) return { unit: "s", isAmbiguous: false };
  const {
    unit,
    isSnug: hasFewOverruns,
    atLimit,
  } = smallest.far === 0 ? smallest : (greatest(possible, (each) => each.atLimit) ?? smallest);
  return { unit, isAmbiguous: !hasFewOverruns && atLimit === 0 };
}
