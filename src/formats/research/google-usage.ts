import { group, range, sum } from "d3-array";
import { widened } from "../../math/numbers";
import { countAtMost, gather, sortOrder } from "../../math/order";
import { runningSum } from "../../math/random";
import {
  type Column,
  cellAt,
  Dictionary,
  type NumberColumn,
  numberColumn,
  pickRows,
  type TextColumn,
} from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { profileText, resampled } from "../../trace/profiles";
import { seriesRowsOf } from "../../trace/series";
import { concatenate } from "../assemble/concatenate";
import { inTimeOrder } from "../layouts/series";
import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";
import { numbersOf } from "../values/numbers";
import { CLOCK, MICROSECONDS, TASK_EVENTS } from "./google";

const FORMAT = "Google 2011 task usage";
/** Each measure's place in a row, and its label. */
const MEASURES = {
  cpuUsage: [5, "CPU usage"],
  memoryUsage: [6, "Memory usage"],
  peakCpuUsage: [13, "Peak CPU usage"],
  peakMemoryUsage: [10, "Peak memory usage"],
} as const;
/** Periods of measurement are rounded to whole seconds. */
const ROUNDING = 1;
/** A task's use is known only if its periods cover this share of its run. */
const LEAST_COVERED = 0.5;

/** Opened alone, usage is a series for each task. */
export function taskUsage(table: RawTable): Part {
  if (table.columns.length < 14)
    throw new InputError("has too few fields for Google's task usage. Choose another format.");
  const at = (place: number) => numbersOf(table, table.columns[place]);
  const [start, end, job, task] = [0, 1, 2, 3].map(at);
  const tasks = new Dictionary();
  const codes = Int32Array.from(job, (id, row) => tasks.codeOf(`${id}-${task[row]}`));
  const columns: Record<string, Column> = {
    time: numberColumn(
      "Time",
      "time",
      start.map((time) => time / MICROSECONDS),
    ),
    series: { kind: "text", label: "Task", codes, texts: tasks.texts },
    ...Object.fromEntries(
      Object.entries(MEASURES).map(([name, [place, label]]) => [
        name,
        numberColumn(label, "number", at(place)),
      ]),
    ),
    duration: numberColumn(
      "Duration",
      "duration",
      end.map((time, row) => (time - start[row]) / MICROSECONDS),
    ),
  };
  const ordered = inTimeOrder(table, columns, { hasGaps: false });
  return { ...ordered, kind: "series", format: FORMAT, ...CLOCK, report: table.report, supplement };
}

const supplement: Part["supplement"] = {
  fits: (_, { format }) => format === FORMAT || format === TASK_EVENTS.format,
  combine(parts, [events]) {
    const joined = concatenate(parts, CLOCK.origin);
    let order = sortOrder(numbersIn(joined, "time"));
    order = gather(
      order,
      sortOrder(gather(new Float64Array((joined.series as TextColumn).codes), order)),
    );
    const columns = Object.fromEntries(
      Object.entries(joined).map(([name, column]) => [name, pickRows(column, order)]),
    );
    const lines = gather(Float64Array.from(parts.flatMap((part) => [...part.lines])), order);
    if (!events) return [{ ...parts[0], columns, lines }];
    const ends = runningSum(Float64Array.from(parts, (part) => part.lines.length));
    addUsage(events, columns, (row, isMatched) => {
      const { folded, leftOut } = parts[countAtMost(ends, order[row])].report;
      if (isMatched) folded.add("a period of a task's usage", lines[row]);
      else leftOut.add("usage of a task that ran in no part of the events at hand", lines[row]);
    });
    return [events];
  },
};

const numbersIn = (columns: Record<string, Column>, name: string) =>
  widened((columns[name] as NumberColumn).values);

/** Gives each attempt its mean and peak use, and its profiles. */
function addUsage(
  { columns: attempts, lines: { length } }: Part,
  usage: Record<string, Column>,
  account: (row: number, isMatched: boolean) => void,
): void {
  const numberAt = (name: string, attempt: number) =>
    Number(cellAt(attempts[name], attempt) ?? NaN);
  const startOf = (attempt: number) =>
    numberAt("submit", attempt) + (numberAt("wait", attempt) || 0);
  const endOf = (attempt: number) =>
    numberAt("submit", attempt) + numberAt("wait", attempt) + numberAt("runtime", attempt);
  const scheduled = range(length).filter((each) => cellAt(attempts.hosts, each) !== null);
  const byTask = group(scheduled, (attempt) => cellAt(attempts.id, attempt));
  const [time, duration, cpu, memory, peakCpu, peakMemory] = [
    "time",
    "duration",
    ...Object.keys(MEASURES),
  ].map((name) => numbersIn(usage, name));
  const values = Object.keys(MEASURES).map(() => new Float64Array(length).fill(NaN));
  const profiles = ["CPU", "Memory"].map((name) => ({
    name,
    codes: new Int32Array(length).fill(-1),
    dictionary: new Dictionary(),
  }));

  function summarise(attempt: number, all: number[]): void {
    const rows = all.filter((row) => duration[row] > 0 && cpu[row] >= 0 && memory[row] >= 0);
    const seconds = sum(rows, (row) => duration[row]);
    if (seconds === 0 || seconds < LEAST_COVERED * numberAt("runtime", attempt)) return;
    const lengths = Float64Array.from(rows, (row) => duration[row]);
    const requests = ["cpuRequest", "memoryRequest"].map((name) => numberAt(name, attempt));
    for (const [i, [mean, peak]] of [
      [cpu, peakCpu],
      [memory, peakMemory],
    ].entries()) {
      values[i][attempt] = sum(rows, (row) => mean[row] * duration[row]) / seconds;
      values[i + 2][attempt] = rows.reduce(
        (most, row) => Math.max(most, peak[row] || 0, mean[row]),
        0,
      );
      if (!(requests[i] > 0 && numberAt("runtime", attempt) > 0)) continue;
      const shares = resampled(
        Float64Array.from(rows, (row) => mean[row] / requests[i]),
        lengths,
      );
      profiles[i].codes[attempt] = profiles[i].dictionary.codeOf(profileText(shares));
    }
  }

  const { codes, texts } = usage.series as TextColumn;
  for (const { code, first, end } of seriesRowsOf(codes)) {
    const own = byTask.get(texts[code]) ?? [];
    const attemptOf = (row: number) => {
      const attempt =
        own.findLast(
          (each) => startOf(each) <= time[row] + ROUNDING && !(endOf(each) + ROUNDING < time[row]),
        ) ??
        own.find((each) => startOf(each) > time[row] && startOf(each) < time[row] + duration[row]);
      account(row, attempt !== undefined);
      return attempt;
    };
    for (const [attempt, rows] of group(range(first, end), attemptOf))
      if (attempt !== undefined) summarise(attempt, rows);
  }
  for (const [i, [name, [, label]]] of Object.entries(MEASURES).entries())
    attempts[name] = numberColumn(label, "number", values[i]);
  for (const {
    name,
    codes,
    dictionary: { texts },
  } of profiles)
    attempts[`${name.toLowerCase()}Profile`] = {
      kind: "text",
      label: `${name} profile [%]`,
      codes,
      texts,
    };
}
