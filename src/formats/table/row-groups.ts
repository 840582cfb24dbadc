import { maxIndex, minIndex } from "d3-array";
import { cellAt } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { isField } from "../../trace/fields";
import type { Batches, Condition } from "../input";
import { interpret } from "../layouts/layouts";
import { RESERVED } from "../layouts/other-columns";
import { readValues } from "../layouts/source-values";
import type { Part } from "../part";
import { isPlainLog } from "../slice/sliced-file";
import { detailsNamed } from "./detail-names";
import { freeKey, guessedMeanings, meaningsOf } from "./names";
import { asIs, RawColumn } from "./raw-column";
import type { RawTable } from "./raw-table";

// What a slice need not read of a file that has an index of its row groups.

/** What is the same in every row of a job, and is read from its column alone. */
const INDEXED_NUMBERS = ["submit", "id", "processors", "nodes", "gpus", "requestedTime"];
const INDEXED_NAMES = [
  "user",
  "group",
  "account",
  "project",
  "queue",
  "partition",
  "qos",
  "cluster",
];
/** Other fields are worked out from these. */
const SUPPORTING_FIELDS = ["time", "start", "end", "requestedProcessors", "requestedTime", "nodes"];

export interface GroupIndex {
  /** Its first row, from 0. */
  start: number;
  count: number;
  /** Adds a column's least and greatest cell. They are empty if unknown, or if any of its cells is. */
  addBounds(place: number, column: RawColumn): void;
  isText(place: number): boolean;
}

interface ReadingPlan {
  /** By column. */
  unread: boolean[];
  /** Whether no job of a group can be in the slice. If so, the group has been accounted for. */
  skips(group: GroupIndex): boolean;
}

type Bound = number | string;

/** Undefined if the `sample` of first rows does not show what the columns mean. */
export async function planReading(
  sample: RawTable,
  groups: GroupIndex[],
  batches: Batches,
): Promise<ReadingPlan | undefined> {
  const columns = [...sample.columns];
  const part = await interpret(sample).catch((error) => {
    if (!(error instanceof InputError)) throw error;
  });
  // The units that a few rows suggest are judged again from a whole batch.
  sample.decided.units = undefined;
  const areColumnsIntact = `${columns.map(({ name }) => name)}` === `${sample.names}`;
  if (
    !part ||
    !isPlainLog(part) ||
    !areColumnsIntact ||
    !Object.keys(sample.reading.columns).length
  )
    return undefined;

  const unread = columns.map((column) => {
    const keys = keysOf(sample, column);
    if (
      sample.found.has(column) ||
      keys.some((key) => SUPPORTING_FIELDS.includes(key) || batches.needs(key))
    )
      return false;
    for (const key of keys) batches.noteUnreadColumn(key);
    return true;
  });

  const boundsOf = (field: string) => boundsIn(sample, part, groups, field);
  const times = boundsOf("submit");
  // The rows of one job may lie in several groups.
  const hasSeveralRowsAJob = part.log?.exportsOverlap || sample.report.folded.tallies.length > 0;
  if (!times || hasSeveralRowsAJob) return { unread, skips: () => false };
  const tests = batches.conditions(part).map((each) => ({ ...each, bounds: boundsOf(each.field) }));
  // The log's first and last jobs decide what time it covers.
  const ends = [minIndex(times, ([from]) => from), maxIndex(times, ([, to]) => to)];
  return {
    unread,
    skips(group) {
      const i = groups.indexOf(group);
      const [from, to] = times[i].map(Number);
      const isRuledOut = tests.some(
        ({ bounds, ...test }) => bounds && rulesOut(test, ...bounds[i]),
      );
      if (!isRuledOut || ends.includes(i) || !(from <= to)) return false;
      batches.skip({ first: group.start + 1, count: group.count, from, to });
      return true;
    },
  };
}

/** The names under which a column may become one of the jobs' columns. */
function keysOf({ reading }: RawTable, { name }: RawColumn): string[] {
  const fields = Object.keys(reading.columns).filter((field) => reading.columns[field] === name);
  const others = [...meaningsOf(name), ...guessedMeanings(name)].map(({ field }) => field);
  return [...fields, ...others, ...detailsNamed(name), freeKey(name, RESERVED)];
}

/** Each group's least and greatest value of a field. A bound that is NaN rules nothing out. */
function boundsIn(
  sample: RawTable,
  part: Part,
  groups: GroupIndex[],
  field: string,
): [Bound, Bound][] | undefined {
  const place = sample.names.indexOf(sample.reading.columns[field]);
  const isName = INDEXED_NAMES.includes(field);
  if (place < 0 || !isField(field) || !(isName || INDEXED_NUMBERS.includes(field)))
    return undefined;
  const source = sample.columns[place];
  const bounds = new RawColumn(source.name);
  for (const group of groups) group.addBounds(place, bounds);
  // Text is ordered by its bytes, which says nothing of the numbers or dates that it may spell.
  const isText = groups.some((group) => group.isText(place));
  if (isName && isText)
    return groups.map((_, i) => [bounds.textAt(2 * i) || NaN, bounds.textAt(2 * i + 1) || NaN]);
  if (isText) return undefined;

  const read = (column: RawColumn) => {
    const chosen = new Map([[field, { column, certain: true }]]);
    const { units, columns } = sample.reading;
    const { numbers } = readValues({ table: sample, chosen, units });
    sample.reading.columns = columns;
    return (
      numbers.get(field) ?? column.read({ number: asIs, date: () => NaN, text: () => NaN }).values
    );
  };
  // A layout may work the field out in a way of its own.
  const inSample = read(source);
  const agrees = part.lines.every((line, job) => {
    const value = cellAt(part.columns[field], job);
    return !(inSample[line - 1] > 0) || Number(value) === inSample[line - 1];
  });
  if (!agrees) return undefined;
  const values = read(bounds);
  // Zero and less may be unknown, and then be filled in from another column.
  const least = field === "submit" ? 0 : Number.MIN_VALUE;
  return groups.map((_, i) =>
    values[2 * i] >= least ? [values[2 * i], values[2 * i + 1]] : [NaN, NaN],
  );
}

function rulesOut({ operator, value }: Omit<Condition, "field">, min: Bound, max: Bound): boolean {
  if (typeof value !== typeof min || typeof value !== typeof max) return false;
  // Outside ASCII, the order of bytes is not that of strings, and a name may be spelt in two ways.
  if (typeof value === "string")
    return (
      operator === "==" && /^[!-~]+$/.test(`${min}${value}${max}`) && (value < min || value > max)
    );
  const [from, to] = [Number(min), Number(max)];
  const isOut: Record<string, boolean> = {
    "<": from >= value,
    "<=": from > value,
    ">": to <= value,
    ">=": to < value,
    "==": value < from || value > to,
  };
  return isOut[operator] === true;
}
