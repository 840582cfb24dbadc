import { range } from "d3-array";
import { binsOf, membersOf } from "../math/bins";
import { cached } from "../math/cache";
import { ranksOf } from "../math/distribution";
import { narrowedCodes } from "../math/numbers";
import type { TextColumn } from "./columns";
import { InputError } from "./errors";
import { allOf, equals } from "./expression/compose";
import { formatNumber, formatValue, inSentence } from "./format";
import { defaultGroupings, groupingFields, partsOf, TIME_OF_DAY } from "./grouping-names";
import type { Jobs } from "./jobs";
import { type ResourceId, resourceSizedBy } from "./resources";

const PARTS_OF_DAY = ["Night, 0–6 h", "Morning, 6–12 h", "Afternoon, 12–18 h", "Evening, 18–24 h"];
const HOURS_PER_PART = 24 / PARTS_OF_DAY.length;

export interface Grouping {
  /** Each job's class, and the classes' values as a table shows them. */
  column: TextColumn;
  /** The classes have a natural order, which their codes follow. */
  ordered?: boolean;
  /** A class's name for use in a sentence, such as "user 84". */
  name(code: number): string;
  /** The expression that selects a class. */
  pick(code: number): string;
}

export interface Classes extends Grouping {
  by: string;
  /** For each class, its jobs in submission order. */
  members: Uint32Array[];
}

/** Whether jobs can be grouped by these fields: text, or numbers that are labels, counts or sizes. */
export function isGrouping(jobs: Jobs, by: string): boolean {
  return groupingFields(by).every(
    (field) =>
      jobs.find(field)?.kind !== "number" ||
      resourceSizedBy(field) ||
      ["count", "weekday", "identifier"].includes(jobs.unit(field)),
  );
}

/** If `wanted` is "user" and the log has no users, it uses the next default grouping. */
export function classesOf(jobs: Jobs, wanted: string, resource: ResourceId = "cores"): Classes {
  const candidates = wanted === "user" ? defaultGroupings(resource) : [];
  const by = candidates.find((field) => jobs.has(field)) ?? wanted;
  const grouping = groupingOf(jobs, by);
  const { codes, texts } = grouping.column;
  return {
    ...grouping,
    by,
    get members() {
      return membersOf(codes, texts.length);
    },
  };
}

export function fallbackGroupingNotes({ by }: Classes, wanted: string): string[] {
  return by === wanted ? [] : [`No job has a value for ${wanted}, so the classes are by ${by}.`];
}

export function groupingOf(jobs: Jobs, by: string): Grouping {
  if (!isGrouping(jobs, by)) {
    throw new InputError(
      `${by} holds measurements. Group by a text field such as user, or by a count.`,
    );
  }
  for (const field of groupingFields(by)) jobs.require(field, "this grouping");
  return groupingBy(jobs, partsOf(by));
}

const groupingBy = cached(
  (jobs: Jobs, parts: string[]): Grouping =>
    parts.length === 1
      ? singleGrouping(jobs, parts[0])
      : combined(groupingBy(jobs, parts.slice(0, -1)), groupingBy(jobs, parts.slice(-1))),
);

function singleGrouping(jobs: Jobs, by: string): Grouping {
  if (by === TIME_OF_DAY) return partsOfDay(jobs);
  if (jobs.find(by)?.kind === "number") return byValue(jobs, by);
  const column = jobs.texts(by);
  return {
    column,
    name: (code) => className(column, code),
    pick: (code) => classPick(by, column, code),
  };
}

function partsOfDay(jobs: Jobs): Grouping {
  const codes = binsOf(jobs.values("hour"), range(0, 25, HOURS_PER_PART));
  return {
    column: { kind: "text", label: "Time of day", codes, texts: PARTS_OF_DAY },
    ordered: true,
    name: (code) => PARTS_OF_DAY[code],
    pick: (code) => `hour >= ${code * HOURS_PER_PART} && hour < ${(code + 1) * HOURS_PER_PART}`,
  };
}

function byValue(jobs: Jobs, field: string): Grouping {
  const { distinct: values, places: codes } = ranksOf(jobs.values(field));
  const texts = Array.from(values, (value) =>
    field === "weekday" ? formatValue(value, "weekday", jobs.clock) : String(value),
  );
  const column: TextColumn = { kind: "text", label: jobs.label(field), codes, texts };
  const resource = resourceSizedBy(field);
  return {
    column,
    ordered: true,
    name(code) {
      const value = values[code];
      if (!resource) return className(column, code);
      if (resource.id === "memory") return formatValue(value, "mebibytes", jobs.clock);
      return `${formatNumber(value)} ${value === 1 ? resource.one : resource.many}`;
    },
    pick: (code) => equals(field, values[code]),
  };
}

function combined(a: Grouping, b: Grouping): Grouping {
  const pairs: [number, number][] = [];
  const [
    { codes: firsts },
    {
      codes: seconds,
      texts: { length },
    },
  ] = [a.column, b.column];
  const codeOf = new Map<number, number>();
  const codes = new Int32Array(firsts.length);
  // Neighbouring jobs are often alike, which saves the look-up.
  for (let job = 0, [lastKey, code] = [-1, -1]; job < codes.length; job++) {
    const key = (firsts[job] | seconds[job]) < 0 ? -1 : firsts[job] * length + seconds[job];
    if (key !== lastKey) {
      code = key < 0 ? -1 : (codeOf.get(key) ?? pairs.push([firsts[job], seconds[job]]) - 1);
      if (code === codeOf.size) codeOf.set(key, code);
      lastKey = key;
    }
    codes[job] = code;
  }
  const texts = pairs.map(([first, second]) => `${a.name(first)}, ${b.name(second)}`);
  return {
    column: {
      kind: "text",
      label: `${a.column.label} and ${inSentence(b.column.label)}`,
      codes: narrowedCodes(codes, texts.length),
      texts,
    },
    name: (code) => texts[code],
    pick: (code) => allOf([a.pick(pairs[code][0]), b.pick(pairs[code][1])]),
  };
}

/** "user 84" where the log has only numbers, else the name itself. */
function className({ label, texts }: TextColumn, code: number): string {
  return /^([\d.]+|yes|no)$/.test(texts[code])
    ? `${inSentence(label)} ${texts[code]}`
    : texts[code];
}

function classPick(by: string, column: TextColumn, code: number): string {
  return equals(by, column.texts[code]);
}

/** The codes of the classes with a positive amount. */
export function largestFirst(amounts: Float64Array): number[] {
  return [...amounts.keys()]
    .filter((code) => amounts[code] > 0)
    .sort((a, b) => amounts[b] - amounts[a]);
}
