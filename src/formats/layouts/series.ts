import { calendarOf } from "../../math/calendar";
import { widened } from "../../math/numbers";
import { gather, indicesWhere, sortOrder } from "../../math/order";
import {
  type Column,
  hasKnownValue,
  type NumberColumn,
  numberColumn,
  pickRows,
} from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { counted, formatDuration } from "../../trace/format";
import { cadenceOf, seriesRowsOf } from "../../trace/series";
import { DEFAULT_STEP } from "../../trace/source-fields";
import type { Part } from "../part";
import { freeKey, unitInName } from "../table/names";
import type { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { holdsNumbers, numbersOf } from "../values/numbers";
import { dateOrderOf, type Times, timesOf } from "../values/times";
import { labelOf, textColumn } from "./other-columns";

export interface SeriesShape {
  format: string;
  /** Without it, the rows are a step apart. */
  time?: RawColumn;
  unit?: string;
  /** Names the series, where a file holds several. */
  key?: RawColumn;
  /** A guessed key is ignored if the times are monotonic, as those of a single series are. */
  isKeyGuessed?: boolean;
}

/** Every other column of numbers becomes a measure. */
export function seriesPart(table: RawTable, shape: SeriesShape): Part {
  const { format, time, unit, isKeyGuessed } = shape;
  const times = time ? timesIn(table, time, unit) : evenTimes(table);
  const key = isKeyGuessed && isMonotonic(times.values) ? undefined : shape.key;
  const columns: Record<string, Column> = { time: numberColumn("Time", "time", times.values) };
  if (key) columns.series = textColumn(labelOf(key), key);
  const others = table.columns.filter(
    (column) => column !== time && column !== key && !column.isEmpty,
  );
  for (const column of others.filter(holdsNumbers)) {
    const values = numbersOf(table, column);
    const label = table.headless
      ? column.name.replace(/^\d+$/, (n) => (others.length > 1 ? `Value ${n}` : "Value"))
      : labelOf(column);
    const measure = numberColumn(label, "number", values);
    if (hasKnownValue(measure)) columns[freeKey(label, { series: 0, ...columns })] = measure;
  }
  const unread = others.filter((column) => !holdsNumbers(column)).map(labelOf);
  if (unread.length > 0)
    table.report.facts.push({ key: "Text not read", value: unread.join(", ") });
  if (Object.keys(columns).length === (key ? 2 : 1)) {
    throw new InputError("has no column of numbers to plot. Check that it is a series.");
  }
  const origin = times.dated ? 0 : null;
  const ordered = inTimeOrder(table, columns, { local: times.local });
  return {
    ...ordered,
    kind: "series",
    format,
    origin,
    localDates: times.local,
    preview: table.preview,
    report: table.report,
  };
}

function isMonotonic(times: Float64Array): boolean {
  const way = Math.sign(times[1] - times[0]);
  return times.every((time, row) => row === 0 || way * (time - times[row - 1]) > 0);
}

function timesIn(table: RawTable, column: RawColumn, stated?: string): Times {
  table.reading.columns = { time: column.name };
  const unit = table.settings.units?.time ?? stated ?? unitInName(column.name, "time");
  const times = timesOf(table, column, {
    field: "time",
    order: dateOrderOf(table, [column]),
    unit,
  });
  if (times.unit) table.reading.units.time = times.unit;
  return times;
}

function evenTimes(table: RawTable): Times {
  const { step = DEFAULT_STEP } = table.settings;
  table.reading.columns = {};
  if (table.settings.step === undefined) {
    table.report.warnings.push(`The file has no times, so a step of ${DEFAULT_STEP} s is assumed.`);
  }
  return {
    values: new Float64Array(table.count).map((_, row) => row * step),
    dated: false,
    local: false,
  };
}

/** By series and then by time, with the samples of one moment averaged. */
export function inTimeOrder(
  table: RawTable,
  columns: Record<string, Column>,
  { local = false, hasGaps = true },
) {
  const { report, settings, lines } = table;
  const time = (columns.time as NumberColumn<Float64Array>).values;
  const codes =
    columns.series?.kind === "text" ? columns.series.codes : new Int32Array(table.count);
  const calendar =
    local && settings.zone ? calendarOf({ origin: 0, zone: settings.zone }) : undefined;
  let backwards = 0;
  for (let row = 1; row < time.length; row++) {
    if (codes[row] !== codes[row - 1] || !(time[row] <= time[row - 1])) continue;
    const second = calendar?.secondOccurrence(time[row]) ?? NaN;
    if (second > time[row - 1]) time[row] = second;
    else if (time[row] < time[row - 1]) backwards++;
  }
  if (backwards > 0)
    report.warnings.push(
      `Time steps backwards in ${counted(backwards, "place")}, so the samples were sorted.`,
    );

  const drop = (fate: "folded" | "leftOut", reason: string, row: number) => {
    report[fate].add(reason, lines[row], () => table.rowText(row));
    return false;
  };
  let order = indicesWhere(
    time.length,
    (row) => !Number.isNaN(time[row]) || drop("leftOut", "no time", row),
  );
  if (order.length === 0) {
    throw new InputError(
      `has no sample that can be read (${report.firstDropped ?? "it has no rows"}). Check that the whole file was copied.`,
    );
  }
  const isInOrder = (row: number, i: number) =>
    i === 0 || (codes[row] - codes[order[i - 1]] || time[row] - time[order[i - 1]]) >= 0;
  if (!order.every(isInOrder)) {
    for (const keys of [time, new Float64Array(codes)])
      order = gather(order, sortOrder(gather(keys, order)));
  }
  const firsts = indicesWhere(order.length, (i) => {
    const isRepeat =
      i > 0 && time[order[i]] === time[order[i - 1]] && codes[order[i]] === codes[order[i - 1]];
    return !isRepeat || drop("folded", "a repeated time, whose values are averaged", order[i]);
  });
  const kept = gather(order, firsts);
  const { step, gaps, longestGap } = cadenceOf(
    gather(time, kept),
    seriesRowsOf(gather(codes, kept)),
  );
  if (hasGaps && gaps > 0) {
    report.warnings.push(
      `It has ${counted(gaps, "gap")} in its usual step of ${formatDuration(step)}, the longest of ${formatDuration(longestGap)}. Gaps are left empty.`,
    );
  }
  const picked = Object.entries(columns).map(([name, column]): [string, Column] => [
    name,
    column.kind === "text" || name === "time" || kept.length === order.length
      ? pickRows(column, kept)
      : { ...column, values: meansOf(widened(gather(column.values, order)), firsts) },
  ]);
  return { columns: Object.fromEntries(picked), lines: gather(lines, kept) };
}

function meansOf(values: Float64Array, firsts: Uint32Array): Float64Array {
  return new Float64Array(firsts).map((first, i) => {
    let [sum, count] = [0, 0];
    for (let row = first; row < (firsts[i + 1] ?? values.length); row++) {
      if (Number.isNaN(values[row])) continue;
      sum += values[row];
      count++;
    }
    return sum / count;
  });
}
