import { extent, maxIndex } from "d3-array";
import { gather, indicesWhere } from "../../math/order";
import { roundLength } from "../../math/periods";
import type { Measure } from "../../trace/columns";
import { didYouMean, InputError } from "../../trace/errors";
import { formatNumber, listed } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import {
  cadenceOf,
  GAP_FACTOR,
  measuresOf,
  type SeriesRows,
  seriesRowsOf,
} from "../../trace/series";

/** An interval this near to a round length is taken to mean that length. */
const JITTER = 0.02;
export const LOAD_AVERAGE = /(^|[^a-z])load/i;
const CPU_SHARE = /cpu.*(%|percent|util)/i;

/** The known samples of one measure, in one series or several. */
export interface Source extends Measure {
  /** The measure's own label. */
  measure: string;
  time: Float64Array;
  values: Float64Array;
  stretches: SeriesRows[];
  /** The usual time between samples, and the longest that is no gap. NaN if no series has two. */
  interval: number;
  longestStep: number;
  from: number;
  to: number;
}

/** The measure with this name or label. By default, one that varies and looks most like a load. */
export function measureCalled(samples: Jobs, wanted?: string): string {
  const measures = measuresOf(samples);
  if (wanted === undefined) {
    const varying = measures.filter((name) => {
      const [least = 0, most = 0] = extent(samples.numbers(name));
      return most > least;
    });
    const like = (pattern: RegExp) => varying.find((name) => pattern.test(samples.label(name)));
    return like(LOAD_AVERAGE) ?? like(CPU_SHARE) ?? varying[0] ?? measures[0];
  }
  const found = measures.find((name) =>
    [name, samples.label(name)].some((each) => each.toLowerCase() === wanted.toLowerCase()),
  );
  if (found) return found;
  throw new InputError(
    `There is no measure called ${wanted}. ${didYouMean(wanted, measures)}There ${measures.length > 1 ? "are" : "is"} ${listed.format(measures)}.`,
  );
}

/** The names of the series that have samples. */
export function seriesNames(samples: Jobs): string[] {
  const { codes, texts } = samples.texts("series");
  return seriesRowsOf(codes).flatMap(({ code }) => texts[code] ?? []);
}

/** The samples of the named series, or of all series if there is no name. */
export function sourceOf(samples: Jobs, measure: string, name?: string): Source {
  if (samples.count === 0)
    throw new InputError("The rules leave no samples. Loosen or remove one.");
  const names = seriesNames(samples);
  if (name !== undefined && !names.includes(name)) {
    const remedy = names.length > 0 ? `The first is called ${names[0]}.` : "Leave it unset.";
    throw new InputError(`There is no series called ${name}. ${didYouMean(name, names)}${remedy}`);
  }
  const { codes, texts } = samples.texts("series");
  const column = samples.numbers(measure);
  const rows = indicesWhere(
    samples.count,
    (row) => Number.isFinite(column[row]) && (name === undefined || texts[codes[row]] === name),
  );
  const time = gather(samples.numbers("time"), rows);
  const stretches = seriesRowsOf(gather(codes, rows));
  const [from = NaN, to = NaN] = extent(time);
  const { step, longestStep } = cadenceOf(time, stretches);
  const whose = stretches.length > 1 ? `sum of ${formatNumber(stretches.length)}` : name;
  return {
    label: samples.label(measure) + (whose ? `, ${whose}` : ""),
    measure: samples.label(measure),
    unit: samples.unit(measure),
    time,
    values: gather(column, rows),
    stretches,
    // Where extra samples fall between the regular ones, only the longer intervals are round.
    interval: nearlyRound(step) ?? nearlyRound(longestStep / GAP_FACTOR) ?? step,
    longestStep,
    from,
    to,
  };
}

function nearlyRound(interval: number): number | undefined {
  const round = interval > 0 ? roundLength(interval * (1 - JITTER)) : NaN;
  return Math.abs(round - interval) <= JITTER * interval ? round : undefined;
}

export const PERCENT = /%|percent|pct/i;
const USE = /util|cpu.?(use|usage)?$|(^|[^a-z])(share|fraction)/i;
const UNNAMED = /^value( \d+)?$/i;

/**
 * The upper limit of a percentage or share, times the number of series summed. It is Infinity for
 * any other measure, and for one that exceeds 100, as the use of several cores can.
 */
export function ceilingOf(
  { measure, values, time, stretches, from, to }: Source,
  title = "",
): number {
  const top = maxIndex(values);
  const peak = values[top];
  if (peak > 100) return Infinity;
  if (PERCENT.test(measure)) return 100 * stretches.length;
  const isUnnamed = UNNAMED.test(measure);
  // A measure that came near 100 some time ago, and has not risen since, has met its limit.
  const hasLevelled = peak >= 90 && time[top] < to - (to - from) / 10;
  const isUse =
    USE.test(measure) || (isUnnamed && (hasLevelled || /util|percent|pct/i.test(title)));
  if (!isUse) return Infinity;
  return (peak > 0.5 && peak <= 1 ? 1 : 100) * stretches.length;
}
