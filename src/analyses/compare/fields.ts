import { WEEKDAYS } from "../../math/calendar";
import { tallyOf } from "../../query/aggregates";
import { comparedDistributions } from "../../query/distances";
import { unsliced } from "../../query/row-set";
import { groupingOf } from "../../trace/classes";
import type { Measure, TextColumn, Unit } from "../../trace/columns";
import { equals } from "../../trace/expression/compose";
import { RUNTIME_SO_FAR } from "../../trace/fields";
import { inSentence } from "../../trace/format";
import { TIME_OF_DAY } from "../../trace/grouping-names";
import type { Jobs } from "../../trace/jobs";
import type { Resource } from "../../trace/resources";
import { hasLocalNumbering, isRunColumn } from "./across-logs";
import type { Side } from "./sides";

/** These come first, in this order, and then whatever else the logs have. */
export const mainFields = ({ size }: Resource) => [
  "runtime",
  "wait",
  size,
  "requestedTime",
  "slowdown",
];
/** A running job's time so far says only how long before the export it began. Slurm's raw id only counts up, and `cancelledAfter` is known for few jobs. */
const UNCOMPARED = ["id", "jobidraw", "hosts", "cancelledAfter", RUNTIME_SO_FAR];
const CYCLES = [TIME_OF_DAY, "weekday"];
const DAY_NAMES = ["Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun"];
const UNCOMPARABLE_UNITS: Unit[] = ["time", "identifier", "weekday"];

export interface NumericField extends Measure {
  key: string;
}

export interface CategoricalField {
  key: string;
  label: string;
  names: string[];
  /** For each side, the number of jobs in each category, and their total. */
  counts: { each: Float64Array; count: number }[];
  /** Finishes "40% of jobs …". */
  predicate(name: string): string;
  pick(name: string): string;
}

/** A log with no dates has no time of day or weekday. */
const isDated = (jobs: Jobs) => jobs.clock.origin !== null && jobs.has("hour");

const tracesOf = (sides: Side[]) => [...new Set(sides.map(({ jobs }) => jobs))];

/** The fields that at least two sides have, and notes on those that cannot be compared. */
export function comparableFields(sides: Side[], resource: Resource) {
  const traces = tracesOf(sides);
  const own = traces.flatMap((jobs) => jobs.names().filter((key) => !isRunColumn(jobs, key)));
  const keys = [...new Set([...mainFields(resource), resource.hours, ...own])].filter(
    (key) => !UNCOMPARED.includes(key),
  );
  const [numeric, categorical, notes]: string[][] = [[], [], []];
  for (const key of keys) {
    const holders = sides.filter(({ jobs }) => jobs.has(key));
    if (holders.length === 0) continue;
    const { jobs } = holders[0];
    const isText = jobs.find(key)?.kind === "text";
    if (!isText && UNCOMPARABLE_UNITS.includes(jobs.unit(key))) continue;
    if (isText && holders.some((other) => hasLocalNumbering(key, jobs, other.jobs)))
      notes.push(`${jobs.label(key)} is not compared: each log has its own numbering.`);
    else if (holders.length > 1) (isText ? categorical : numeric).push(key);
    else notes.push(`Only ${holders[0].phrase} has a value for ${inSentence(jobs.label(key))}.`);
  }
  if (sides.filter(({ jobs }) => isDated(jobs)).length > 1) categorical.push(...CYCLES);
  return { numeric, categorical, notes };
}

export const traceWithField = (sides: Side[], key: string) =>
  (sides.find(({ jobs }) => jobs.has(key)) ?? sides[0]).jobs;

export function numericField(sides: Side[], key: string): NumericField {
  const holder = traceWithField(sides, key);
  return { key, label: holder.label(key), unit: holder.unit(key) };
}

/** One for each side, with a count of zero where it has no values. The median and the 95th percentile are exact. */
export const distributionsOf = (sides: Side[], key: string) =>
  comparedDistributions(
    sides.map(({ jobs, rows }) => [unsliced(rows), jobs.values(key)]),
    [0.5, 0.95],
  );

export function categoricalField(sides: Side[], key: string): CategoricalField {
  const columns = sides.map(({ jobs }) => categoriesOf(jobs, key));
  const isShared = columns.every(({ texts }) => texts === columns[0].texts);
  const names = isShared ? columns[0].texts : [...new Set(columns.flatMap(({ texts }) => texts))];
  const places = new Map(isShared ? [] : names.map((name, place) => [name, place]));
  const counts = columns.map(({ codes, texts }, side) => {
    const own = tallyOf(sides[side].rows, codes, texts.length);
    const each = isShared ? own : new Float64Array(names.length);
    if (!isShared)
      for (const [code, text] of texts.entries()) each[places.get(text) ?? 0] += own[code];
    return { each, count: own.reduce((sum, jobs) => sum + jobs, 0) };
  });
  const holder = Math.max(
    0,
    columns.findIndex(({ texts }) => texts.length > 0),
  );
  const { label } = columns[holder];
  return { key, label, names, counts, ...wordingOf(sides[holder].jobs, key, label) };
}

function categoriesOf(jobs: Jobs, key: string): TextColumn {
  return CYCLES.includes(key) && isDated(jobs) ? groupingOf(jobs, key).column : jobs.texts(key);
}

function wordingOf(
  jobs: Jobs,
  key: string,
  label: string,
): Pick<CategoricalField, "predicate" | "pick"> {
  if (key === TIME_OF_DAY) {
    const { column, pick } = groupingOf(jobs, key);
    return {
      predicate: (name) => `are submitted in the ${name.toLowerCase().replace(/, (.*)/, " ($1)")}`,
      pick: (name) => pick(column.texts.indexOf(name)),
    };
  }
  const predicate = (name: string) =>
    key === "weekday"
      ? `are submitted on ${DAY_NAMES[WEEKDAYS.indexOf(name)]}days`
      : `have ${inSentence(label)} ${name}`;
  return { predicate, pick: (name) => equals(key, name) };
}
