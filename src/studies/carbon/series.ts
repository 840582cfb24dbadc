import { range } from "d3-array";
import type { Input } from "../../contracts/analysis";
import { cached } from "../../math/cache";
import { type Clock, calendarOf, DAY, HOUR, WEEK } from "../../math/calendar";
import { InputError } from "../../trace/errors";
import { counted, formatDuration, formatNumber, formatTime } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { measuresOf, seriesRowsOf } from "../../trace/series";
import { CARBON } from "../inputs/parameters";

const YEAR = 365.2425 * DAY;
const MOST_REGIONS = 50;
const MOST_HOURS = 1_000_000;

const GRAMS: Record<string, number> = { g: 1, kg: 1000, lb: 453.59237, t: 1e6, tonne: 1e6 };
const UNIT = /(?<![a-z])(k?g|lb|t|tonne)s?[ _]?(?:co[2₂][a-z]*)?[ _]?(?:\/|per)?[ _]?([km])wh/;

/** A region's hourly means. */
export interface Hourly {
  name: string;
  clock: Clock;
  /** The start of its first hour, on its clock. */
  start: number;
  values: Float64Array;
  /** The number of samples in each hour. An hour with none repeats the previous value. */
  samples: Float64Array;
}

/** A heading may give a unit other than g/kWh, as in `MOER (lbs/MWh)` or `kgco2_per_kwh`. */
function gramsPerKilowattHour(label: string): number {
  const [, mass = "g", per = "k"] = UNIT.exec(label.toLowerCase()) ?? [];
  return GRAMS[mass] / (per === "m" ? 1000 : 1);
}

/** Each series of each input is a region. */
export function regionSeries(inputs: Input[]): Hourly[] {
  const all = inputs.flatMap(({ jobs, title }) => hourlyIn(jobs, title));
  if (all.length > MOST_REGIONS)
    throw new InputError(
      `There are ${all.length} series of intensity, and the limit is ${MOST_REGIONS}. Use fewer.`,
    );
  const sorted = all.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return sorted.map((each, i) =>
    sorted[i - 1]?.name === each.name ? { ...each, name: `${each.name} (${i + 1})` } : each,
  );
}

const hourlyIn = cached((samples: Jobs, title: string): Hourly[] => {
  const measures = measuresOf(samples);
  if (samples.unit("time") !== "time" || measures.length === 0 || samples.count === 0)
    throw new InputError(`${title} is not a series with samples. Give carbon intensity over time.`);
  const named = measures.filter((name) => CARBON.test(samples.label(name)));
  const { codes, texts } = samples.texts("series");
  const time = samples.numbers("time");
  return seriesRowsOf(codes).flatMap(({ code, first, end }) => {
    const stem = (texts[code] ?? title).replace(/^.*[/\\]/, "").replace(/(\.[a-z]\w{1,6})+$/i, "");
    const columns = (named.length > 0 ? named : measures).flatMap((measure) => {
      const values = samples.numbers(measure);
      const rows = range(first, end).filter((row) => values[row] >= 0);
      return rows.length > 0 ? [{ label: samples.label(measure), values, rows }] : [];
    });
    if (columns.length === 0)
      throw new InputError(`${stem} has no intensity of 0 or more. Give another series.`);
    // Of several columns that are named as intensities, the first is taken. Other columns are regions.
    return (named.length > 0 ? columns.slice(0, 1) : columns).map(
      ({ label, values, rows }, _, { length }) => {
        const name = length > 1 ? label : stem;
        const start =
          time[rows[0]] - ((((time[rows[0]] + (samples.clock.origin ?? 0)) % HOUR) + HOUR) % HOUR);
        const hours = Math.floor((time[rows[rows.length - 1]] - start) / HOUR) + 1;
        if (hours < DAY / HOUR || hours > MOST_HOURS)
          throw new InputError(
            `${name} covers ${counted(hours, "hour")}. A series must cover from one day to ${counted(MOST_HOURS, "hour")}.`,
          );
        const factor = gramsPerKilowattHour(label);
        const [sums, counts] = [0, 1].map(() => new Float64Array(hours));
        for (const row of rows) {
          const hour = Math.floor((time[row] - start) / HOUR);
          sums[hour] += values[row] * factor;
          counts[hour]++;
        }
        for (const hour of sums.keys())
          sums[hour] = counts[hour] > 0 ? sums[hour] / counts[hour] : sums[hour - 1];
        return {
          name,
          clock: samples.clock,
          start,
          values: sums,
          samples: counts,
        };
      },
    );
  });
});

/**
 * A series' values for `hours` hours from a time in a trace, and a description of the alignment. If
 * the series covers those dates, they are used. Otherwise it is shifted by whole weeks to the same
 * time of year, so that weekdays and local hours still agree.
 */
export function aligned(series: Hourly, clock: Clock, from: number, hours: number) {
  const { name, start, values, samples } = series;
  const [calendar, span, needed] = [calendarOf(series.clock), values.length * HOUR, hours * HOUR];
  const covers = (offset: number) => offset >= 0 && offset + needed <= span;
  const actual = from + (clock.origin ?? NaN) - start - (series.clock.origin ?? NaN);
  const wall = calendarOf(clock).toWall(from);
  const firstYear = Math.floor((calendar.toWall(start) - wall) / YEAR);
  const offsets = range(firstYear, firstYear + span / YEAR + 2).map(
    (years) => calendar.fromWall(wall + Math.round((years * YEAR) / WEEK) * WEEK) - start,
  );
  const cycle = span >= WEEK ? WEEK : DAY;
  const loopLength = span - (span % cycle);
  const inSeason = covers(actual) ? actual : offsets.find(covers);
  const offset = inSeason ?? ((offsets[0] % loopLength) + loopLength) % loopLength;
  const first = Math.round(offset / HOUR);
  const used = range(first, first + hours).map((hour) =>
    inSeason === undefined ? hour % (loopLength / HOUR) : hour,
  );
  const hourly = Float64Array.from(used, (hour) => values[hour]);
  const filled = used.filter((hour) => samples[hour] === 0).length;
  if (filled > hours / 2)
    throw new InputError(
      `${name} has no sample for ${formatNumber(filled)} of the ${counted(hours, "hour")} from ${formatTime(start + first * HOUR, series.clock)}, which these jobs need. Change \`position\`, or give a series with a sample each hour.`,
    );

  const matched = `the trace's ${formatTime(from, clock)} is its ${formatTime(start + first * HOUR, series.clock)}`;
  const repeating =
    offset + needed > loopLength ? `, and it repeats every ${formatDuration(loopLength)}` : "";
  const how = covers(actual)
    ? "covers the trace's own dates"
    : inSeason === undefined
      ? `does not cover that time of year, so ${matched}, the same ${cycle === WEEK ? "weekday and " : ""}hour${repeating}`
      : `is moved by whole weeks, so that ${matched}`;
  const gaps =
    filled > 0 ? `, and ${counted(filled, "hour")} with no sample repeat the one before` : "";
  return { hourly, how: how + gaps };
}
