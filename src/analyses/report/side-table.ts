import { greatest, least } from "d3-array";
import { cellAt } from "../../trace/columns";
import { didYouMean, InputError } from "../../trace/errors";
import { capitalised, counted, formatNumber, inSentence } from "../../trace/format";
import { partsOf } from "../../trace/grouping-names";
import type { Jobs } from "../../trace/jobs";
import type { ReportParameters } from "./declaration";
import { leftJoin } from "./frames";

const MAX_ROWS = 100_000;
const MAX_GROUPS = 2000;
/** The fields that a side table may be about, the likeliest first. */
export const BREAKDOWN_FIELDS = "user account project group partition queue qos cluster".split(" ");

const OTHER_HEADINGS = new Map([
  ["user", /^(uid|usr|login|id_?user)(_?(id|name))?$/i],
  ["group", /^(gid|id_?group)$/i],
  ["account", /^acct(_?(id|name))?$/i],
]);
/** Any two numbered lists share small integers, so these are no evidence of a match. */
const SMALL_INTEGER = /^\d{1,4}$/;
/** The share of the shorter list's names that must match. Fewer may be chance. */
const MIN_SHARED = 0.1;
const DATE = /^\d{1,4}[-./]\d\d?[-./]\d{2,4}/;

type JoinParameters = Pick<ReportParameters, "key" | "on" | "regroup" | "by">;

/** A side table, joined to one of the log's fields. */
export interface Join {
  title: string;
  columns: { key: string; label: string }[];
  key: string;
  on: string;
  regroup: string;
  /** The label of the `regroup` column. */
  label: string;
  groups: string[];
  /**
   * The group of each value of `on`, and last of jobs with no value. `groups.length` means no
   * group.
   */
  groupOf: number[];
  /** For each value of `on` that has no group, the reason. */
  faults: Map<number, string>;
  /** The keys that the table gives more than one group. */
  ambiguous: string[];
  /** The table's keys that no job has. */
  unused: string[];
}

/** The same for "Ada ", "ada" and "ADA", and for 007, 7 and 7.0. */
const normalised = (text: string) =>
  text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase()
    .replace(/^0*(\d+)(\.0+)?$/, "$1");

function textsIn(table: Jobs, name: string): string[] {
  const column = table.find(name);
  return Array.from({ length: table.count }, (_, row) => String(cellAt(column, row) ?? "").trim());
}

export const titleOf = ({ title }: { title: string }) => title.replace(/^.*[/\\]/, "");

/** Undefined if nothing says which field the table is about. */
export function joinTable(
  jobs: Jobs,
  { title, jobs: table }: { title: string; jobs: Jobs },
  parameters: JoinParameters,
): Join | undefined {
  const columns = table.names().map((key) => ({ key, label: table.label(key) }));
  if (table.count > MAX_ROWS || columns.length < 2) {
    throw new InputError(
      `The side table ${title} has ${counted(table.count, "row")} and ${counted(columns.length, "column")}. It needs a column of keys and one of groups, and at most ${formatNumber(MAX_ROWS)} rows.`,
    );
  }
  const columnNamed = (name: string) => {
    const found = columns.find(({ key, label }) =>
      [key, label].map(normalised).includes(normalised(name)),
    );
    if (found) return found.key;
    const labels = columns.map(({ label }) => label);
    throw new InputError(
      `The side table ${title} has no column ${name}. ${didYouMean(name, labels)}Its columns are ${labels.join(", ")}.`,
    );
  };
  const [givenKey, givenRegroup] = [parameters.key, parameters.regroup].map(
    (name) => name && columnNamed(name),
  );
  const candidates = givenKey ? [givenKey] : table.names().filter((name) => name !== givenRegroup);
  const best = bestMatch(jobs, table, candidates, parameters);
  if (!best) return undefined;
  const { key, on } = best;
  const regroup = givenRegroup || coarsestColumn(table, key);
  const { texts } = jobs.texts(on);
  // An all-text table with no header row is detected by its first heading being a key in the log.
  const heading = normalised(table.label(key));
  const isHeadless =
    heading !== on.toLowerCase() && texts.some((text) => normalised(text) === heading);
  const cellsIn = (name: string) =>
    (isHeadless ? [table.label(name)] : []).concat(textsIn(table, name));
  const label = isHeadless ? "Unit" : capitalised(table.label(regroup));
  const matched = match(texts, cellsIn(key), cellsIn(regroup), label);
  if (matched.groups.length > MAX_GROUPS) {
    throw new InputError(
      `${label} in ${title} makes ${counted(matched.groups.length, "group")}, and the limit is ${formatNumber(MAX_GROUPS)}. Regroup by another column.`,
    );
  }
  return { title: titleOf({ title }), columns, key, on, regroup, label, ...matched };
}

/** The best pair of table column and log field. Without `on`, the pair must clearly match. */
function bestMatch(jobs: Jobs, table: Jobs, columns: string[], parameters: JoinParameters) {
  const { on } = parameters;
  if (on) jobs.require(on, "the side table");
  const pairs = scoredPairs(jobs, table, columns, parameters);
  return greatest(on ? pairs : pairs.filter(({ isClear }) => isClear), ({ score }) => score);
}

/** The field that overlaps a table's keys most, however weak the match. */
export function likeliestField(jobs: Jobs, table: Jobs, parameters: JoinParameters) {
  return greatest(scoredPairs(jobs, table, table.names(), parameters), ({ score }) => score)?.on;
}

/**
 * Scores each pair of column and field. Small numeric keys match any field, so headings and column
 * order count too.
 */
function scoredPairs(jobs: Jobs, table: Jobs, columns: string[], { on, by }: JoinParameters) {
  const fields = (on ? [on] : [...(by ? partsOf(by) : []), ...BREAKDOWN_FIELDS]).filter((name) =>
    jobs.has(name),
  );
  const keysOf = columns.map((key) => new Set(textsIn(table, key).map(normalised)));
  return fields.flatMap((field, rank) => {
    const texts = jobs.texts(field).texts.map(normalised);
    return columns.map((key, place) => {
      const keys = keysOf[place];
      const matches = texts.filter((text) => keys.has(text));
      const isNamed =
        normalised(key).startsWith(field.toLowerCase()) ||
        Boolean(OTHER_HEADINGS.get(field)?.test(key));
      const sharesNames =
        matches.filter((text) => !SMALL_INTEGER.test(text)).length >
        MIN_SHARED * Math.min(keys.size, texts.length);
      // Keys must be first or mostly distinct: a list of nodes has a partition column, but is not
      // keyed by it.
      const holdsKeys = place === 0 || 2 * keys.size > table.count;
      const weight = (isNamed ? 4 : 1) * (rank === 0 ? 2 : 1) * (place === 0 ? 3 : 1);
      const score = (matches.length + 0.01) * weight;
      return { key, on: field, score, isClear: holdsKeys && (isNamed || sharesNames) };
    });
  });
}

/**
 * The column to group by, such as a department. Avoids full names, dates, numbers and constant
 * columns.
 */
function coarsestColumn(table: Jobs, key: string): string {
  const others = table.names().filter((name) => name !== key);
  const rank = (name: string) => {
    const texts = textsIn(table, name).map(normalised).filter(Boolean);
    const { size } = new Set(texts);
    const isNumber = table.find(name)?.kind === "number" || texts.every((text) => DATE.test(text));
    return (size > 1 ? size : 3 * MAX_ROWS) + (isNumber ? MAX_ROWS : 0);
  };
  return least(others, rank) ?? others[0];
}

/**
 * Assigns each log value its group. An exact match wins over one that differs in case or spacing.
 */
function match(texts: string[], keys: string[], cells: string[], label: string) {
  const ids = new Map<string, number>();
  const idOf = (text: string) => {
    const key = normalised(text);
    return ids.get(key) ?? ids.set(key, ids.size).size - 1;
  };
  const rows = [...keys.keys()].filter((row) => keys[row] !== "");
  const found = leftJoin(
    texts.map(idOf),
    rows.map((row) => [idOf(keys[row]), row]),
  );
  const firstSpellings = new Map(cells.toReversed().map((name) => [normalised(name), name]));
  const groups = new Map<string, number>();
  const faults = new Map<number, string>();
  const ambiguous: string[] = [];
  const codes = found.map((alike, code) => {
    const exact = alike.filter((row) => keys[row] === texts[code]);
    const names = (exact.length > 0 ? exact : alike).map((row) => cells[row]).filter(Boolean);
    const distinct = [
      ...new Set(names.map((name) => firstSpellings.get(normalised(name)) ?? name)),
    ];
    if (distinct.length === 1) {
      if (!groups.has(distinct[0])) groups.set(distinct[0], groups.size);
      return groups.get(distinct[0]);
    }
    if (distinct.length > 1) {
      ambiguous.push(texts[code]);
      faults.set(code, `Listed under ${distinct.join(" and ")}`);
    } else {
      const blank = `Listed with no ${inSentence(label)}`;
      faults.set(code, alike.length > 0 ? blank : "Not in the side table");
    }
    return undefined;
  });
  const used = new Set(found.flat());
  return {
    groups: [...groups.keys()],
    groupOf: [...codes, undefined].map((code) => code ?? groups.size),
    faults,
    ambiguous,
    unused: [...new Set(rows.filter((row) => !used.has(row)).map((row) => keys[row]))],
  };
}
