import { STATUSES } from "../../trace/fields";
import { NAMES_HEADING } from "../../trace/format";
import type { RawColumn } from "../table/raw-column";
import { sampleOf } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { holdsNumbers } from "../values/numbers";
import { knownStatus } from "../values/statuses";
import { EARLIEST_UNIX_TIME, holdsDates } from "../values/times";
import { chooseColumns } from "./choose-columns";

// What a table of no known format is, by its names and the look of its columns.

/** Tasks and machines in the benchmark of Braun et al., whose files may state neither. */
export const BRAUN_SHAPE = [512, 16];
const MAX_UNNAMED_MEASURES = 4;
const MEASURE = /util|usage|percent|%/i;

const MAX_TYPES_LISTED = 50;
const TYPE_FACT =
  /\b(count|quantity|qty|machines|nodes|servers|cores|vcpus|speed|busy|price|cost|pue)\b/i;

const MEASURES_OF_JOBS =
  "runtime wait eligible requestedTime cpuTime processors requestedProcessors nodes gpus".split(
    " ",
  );
const JOB_HEADING = /job|task|^j(id|nam)$|sub(mi|.?time)|arriv|queued|^q(time|date)/i;

const filled = (table: RawTable) => table.columns.filter(({ isEmpty }) => !isEmpty);

const numbersAtStart = (column: RawColumn) => sampleOf(column).filter(Boolean).map(Number);
const rises = (numbers: number[]) =>
  numbers.every((value, i) => i === 0 || value >= numbers[i - 1]);

/** Dates, or numbers the size of Unix times in the first column. */
function timeColumns(table: RawTable): RawColumn[] {
  return filled(table).filter((column, i) => {
    const numbers = numbersAtStart(column);
    const areUnix = numbers.length > 0 && numbers.every((n) => n >= EARLIEST_UNIX_TIME);
    return holdsDates(column) || (i === 0 && areUnix && rises(numbers) && filled(table).length > 1);
  });
}

/** Whether the file is only words separated by spaces. */
export function isProse(table: RawTable): boolean {
  const columns = filled(table);
  return (
    (table.isSpaced || columns.length === 1) &&
    !columns.some((column) => holdsNumbers(column) || holdsDates(column))
  );
}

export function isJobTable(table: RawTable): boolean {
  const chosen = chooseColumns(table);
  const any = (...fields: string[]) => fields.some((field) => chosen.has(field));
  if (chosen.get("time")?.certain) return false;
  const isPlaced = any("submit", "start") || (any("runtime") && any("time", "end"));
  if (table.settings.columns) return isPlaced;
  if (isDatedList(table)) return false;
  const used = [...chosen].filter(([field]) => field !== "time" || !any("submit", "start"));
  const hasOtherDates = filled(table).some(
    (column) => holdsDates(column) && !used.some(([, each]) => each.column === column),
  );
  const lacksATime = !any("submit") || !any("start", "wait") || !any("end", "runtime");
  const hasJobFields =
    any("runtime", "wait", "end", "user", "id", "status", "processors") ||
    (any("submit") && any("start"));
  return isPlaced && hasJobFields && !(hasOtherDates && lacksATime);
}

/** The columns of times and of the series' names. Neither, for bare numbers. */
export function seriesColumns(table: RawTable): {
  time?: RawColumn;
  key?: RawColumn;
  fits: boolean;
} {
  const chosen = chooseColumns(table);
  const [named, dated] = [chosen.get("time"), timeColumns(table)];
  const time = table.settings.columns?.time === "" ? undefined : (named?.column ?? dated[0]);
  const others = filled(table).filter((column) => column !== time);
  const texts = others.filter(
    (column) => !holdsNumbers(column) && (column.texts.length > 1 || column.hasDates),
  );
  const isOfJobs = ["runtime", "wait", "status", "user", "id", "submit"].some((field) =>
    chosen.has(field),
  );
  const isPlain = time
    ? dated.every((column) => column === time) &&
      texts.length <= (named ? 1 : 0) &&
      (!table.headless || others.length <= MAX_UNNAMED_MEASURES)
    : others.every(holdsNumbers) &&
      (others.length <= 2 || others.some(({ name }) => MEASURE.test(name)));
  const fits = named?.certain || (isPlain && !isOfJobs && others.some(holdsNumbers));
  return { time, key: time && texts.find((column) => !holdsDates(column)), fits };
}

/** From a line such as `512 16 0` above the values. */
export function statedShape(table: RawTable): number[] | undefined {
  const line = /^\s*([1-9]\d*)\s+([1-9]\d*)(\s+0)?\s*$/.exec(table.preamble.at(-1) ?? "");
  return line ? [Number(line[1]), Number(line[2])] : undefined;
}

export function isMatrix(table: RawTable): boolean {
  const { headless, columns, count, delimiter } = table;
  if (!headless || !columns.every(holdsNumbers)) return false;
  if (statedShape(table)) return true;
  const starts = columns.map(numbersAtStart);
  if (!starts.flat().every((value) => value > 0)) return false;
  if (columns.length === 1) return count === BRAUN_SHAPE[0] * BRAUN_SHAPE[1];
  return columns.length > 2 && delimiter === undefined && !starts.some(rises);
}

/** A short list of machines or the like, which only its headings tell from a series when it is all numbers. */
export function isListOfTypes(table: RawTable): boolean {
  const names = filled(table).map(({ name }) => name);
  const facts = names.filter((name) => TYPE_FACT.test(name.replaceAll("_", " ")));
  const isHeaded =
    facts.length > 1 || (names.length > 1 && names.some((name) => NAMES_HEADING.test(name)));
  return (
    table.count <= MAX_TYPES_LISTED &&
    isHeaded &&
    filled(table).every(holdsNumbers) &&
    !seriesColumns(table).time &&
    !isTimed(table)
  );
}

function isTimed(table: RawTable): boolean {
  const chosen = chooseColumns(table);
  return ["submit", "start", "end", "time", "runtime", "wait"].some((field) => chosen.has(field));
}

const isMostlyUnique = (names: string[]) => names.length <= 2 * new Set(names).size;

function isUnique(column: RawColumn): boolean {
  const keys = sampleOf(column);
  return new Set(keys).size > 0.9 * keys.length;
}

/** Whether it lists people or things, one per row, with one date and no field specific to jobs. */
function isDatedList(table: RawTable): boolean {
  const chosen = chooseColumns(table);
  const columnsOf = (...fields: string[]) => fields.flatMap((f) => chosen.get(f)?.column ?? []);
  const dates = columnsOf("submit", "start", "end", "time");
  const wasLog = table.reopening && table.reopening.kind !== "table";
  if (wasLog || table.settings.columns || dates.length !== 1) return false;
  const columns = filled(table);
  const isOfJobs =
    columnsOf(...MEASURES_OF_JOBS).length > 0 ||
    columnsOf("id", "name", "submit").some(({ name }) => JOB_HEADING.test(name)) ||
    columnsOf("status").some(({ texts }) => texts.some(isOutcome));
  // A list says something about its keys, beside their dates.
  if (isOfJobs || columns.length < 3) return false;
  if (columnsOf("user", "account", "project").some((each) => isMostlyUnique(sampleOf(each))))
    return true;
  return (
    !chosen.has("user") &&
    holdsDates(dates[0]) &&
    columns.filter(holdsDates).length === 1 &&
    columns[0] !== dates[0] &&
    isUnique(columns[0])
  );
}

const isOutcome = (word: string) =>
  ["completed", "failed", "timeout"].includes(STATUSES[knownStatus(word) ?? -1]);

const PREDICTED = /pred|forecast|estim|guess|hat\b/i;

/** Job ids with values that were made elsewhere, and nothing that would place the jobs in time. */
function isListOfJobs(table: RawTable): boolean {
  const chosen = chooseColumns(table);
  const columns = filled(table);
  const isOfLog = [...MEASURES_OF_JOBS, "user", "status"].some((field) => chosen.has(field));
  return (
    chosen.has("id") &&
    columns.length > 1 &&
    !["submit", "start", "end", "time"].some((field) => chosen.has(field)) &&
    !columns.some(holdsDates) &&
    (!isOfLog || columns.length === 2 || columns.some(({ name }) => PREDICTED.test(name)))
  );
}

/** Keys in its first column, and no times but a date for each. */
export function isSideTable(table: RawTable): boolean {
  if (isDatedList(table) || isListOfJobs(table)) return true;
  const chosen = chooseColumns(table);
  const columns = filled(table);
  const hasUnixTimes = columns.some((column) =>
    numbersAtStart(column).some((n) => n > 1e9 && n < 2.5e9),
  );
  const hasNames = !columns.every(holdsNumbers) || chosen.has("user") || chosen.has("account");
  // A list of users or accounts may have its key anywhere, list one twice, and hold dates.
  const listed = (chosen.get("user") ?? chosen.get("account"))?.column;
  if (listed && !isTimed(table) && columns.length > 1 && isMostlyUnique(sampleOf(listed)))
    return true;
  return (
    hasNames &&
    (!table.headless || columns.length <= 3) &&
    !isTimed(table) &&
    !hasUnixTimes &&
    !columns.some(holdsDates) &&
    isUnique(columns[0])
  );
}
