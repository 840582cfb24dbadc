import { max, min } from "d3-array";
import { mapped, type Numbers } from "../../math/numbers";
import { type Column, numberColumn, type TextColumn } from "../../trace/columns";
import { FIELDS } from "../../trace/fields";
import { DETAIL_NAMES, type Detail, holdsHosts, isDetail } from "../table/detail-names";
import { plainName } from "../table/names";
import type { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { readHosts } from "../values/host-lists";
import { holdsNumbers, meansUnknown, numbersOf } from "../values/numbers";
import { stateIn } from "../values/statuses";
import { type ColumnNames, columnCalled } from "./choose-columns";
import { textColumn, withTexts } from "./other-columns";

// The details are the fields from `gpuModel` on. Stored rules know the columns that they are read
// from by the file's own names, so those columns stay, and a detail shares their arrays where it can.

/** What a format works out itself, for every row of its table. Each is made only when its turn comes. */
export type DetailMakers = Partial<Record<Detail, () => Column | undefined>>;

interface Sources {
  table: RawTable;
  /** The format's own names for their columns. */
  named: ColumnNames;
  makers: DetailMakers;
  /** The key of each column that the jobs have under the file's own name. */
  keys: Map<RawColumn, string>;
  status?: RawColumn;
  /** Cuts a column of the table's rows down to the jobs. */
  finished(column: Column, name: string): Column;
}

const PERCENT = 100;
/** Slurm's marks for "no value" in 64 bits are above this. */
const MAX_ENERGY = 2 ** 63;

/** The user's choice comes first, then a column of the field's name, the format's, and known names. */
export function addDetails(columns: Record<string, Column>, sources: Sources): void {
  const { table, named, makers, keys, finished } = sources;
  for (const field of Object.keys(DETAIL_NAMES).filter(isDetail)) {
    const given = table.settings.columns?.[field];
    const own = [...keys].find(([, key]) => key === field)?.[0];
    const chosen = given ? columnCalled(table, given) : undefined;
    if (given === "") continue;
    const made = chosen || own ? undefined : makers[field]?.();
    if (made) {
      columns[field] = finished(made, field);
      continue;
    }
    const source = chosen ?? own ?? sourceOf(field, sources);
    if (!source || source.isEmpty) continue;
    const isCertain = Boolean(chosen || (named[field] && field !== "state"));
    const kept: Column | undefined = columns[keys.get(source) ?? ""];
    const { label, unit } = FIELDS[field];
    let column: Column | undefined;
    if (unit === "text") {
      if (kept?.kind !== "text" && source === own && !isCertain) continue;
      const texts = kept?.kind === "text" ? kept : finished(textColumn(label, source), field);
      column = textsOf(field, { ...(texts as TextColumn), label }, source === own && !isCertain);
    } else if (kept?.kind === "number" || chosen || (source !== own && holdsNumbers(source))) {
      // Nothing says that it is in joules, so it keeps its own heading.
      if (field === "energy" && source === own && !isCertain) continue;
      const all = () => numberColumn(label, unit, numbersOf(table, source));
      const numbers = kept?.kind === "number" ? kept : finished(all(), field);
      const values = numbers.kind === "number" ? numbers.values : undefined;
      const read = values && source !== own ? amountsOf(field, values, source, table) : values;
      column = read && numberColumn(label, unit, read);
    }
    if (!column) continue;
    columns[field] = column;
    // A list of hosts under the heading `nodes` never had a name of its own.
    if (field === "hosts" && keys.get(source) === "nodes_2") delete columns.nodes_2;
    if (source !== sources.status) table.reading.columns[field] = source.name;
  }
}

function sourceOf(field: Detail, { named, keys, status }: Sources): RawColumn | undefined {
  const others = [...keys.keys()];
  const called = (names: string[]) =>
    names.flatMap((name) => others.filter((each) => plainName(each.name) === plainName(name)));
  if (named[field] !== undefined) return called(named[field].split(" "))[0];
  if (field === "state") return status?.texts.length ? status : undefined;
  // A column with this name in another spelling is the likeliest.
  const candidates = called([field, ...DETAIL_NAMES[field]]);
  return field === "hosts" ? candidates.find(holdsHosts) : candidates[0];
}

function textsOf(field: Detail, column: TextColumn, asWritten: boolean): TextColumn {
  if (field === "hosts") return withTexts(column, (text) => readHosts(text, asWritten));
  if (asWritten) return column;
  return withTexts(column, (text) =>
    meansUnknown(text) ? "" : field === "state" ? stateIn(text) : text,
  );
}

/** The same array, unless some value has to change. */
function amountsOf(field: Detail, values: Numbers, source: RawColumn, table: RawTable) {
  const within = (isValid: (value: number) => boolean) =>
    values.every((value) => isValid(value) || Number.isNaN(value))
      ? values
      : mapped(values, (value) => (isValid(value) ? value : NaN));
  // A site that does not measure energy writes zero.
  if (field === "energy") return within((joules) => joules > 0 && joules < MAX_ENERGY);
  if (field === "tasks") return within((tasks) => tasks > 0);
  if (field !== "gpuUse") return values;
  const whole = wholeOf(values, source, table);
  const valid = whole ? within((use) => use >= 0 && use <= whole) : undefined;
  return valid && whole === PERCENT ? mapped(valid, (use) => use / PERCENT) : valid;
}

/** What stands for full use: 1 or 100. Larger numbers may be sums over GPUs, or anything else. */
function wholeOf(values: Numbers, { name, texts }: RawColumn, table: RawTable): number | undefined {
  const most = max(values) ?? 0;
  const isPercent = /%|perc|pct/i.test(name) || texts.some((text) => text.endsWith("%"));
  if (!table.decided.fullUse && most > PERCENT && !table.settings.columns?.gpuUse) return undefined;
  table.decided.fullUse ??= isPercent || most > 1 ? PERCENT : 1;
  return table.decided.fullUse;
}

/**
 * The details whose names a file's own column cannot keep: those that the user has chosen a column
 * for, and `gpuUse` if it is no share, since every view would take it for one.
 */
export function takenDetails(table: RawTable): string[] {
  const taken = Object.entries(table.settings.columns ?? {}).flatMap(([field, name]) =>
    isDetail(field) && (field === "gpuUse" || plainName(name) !== plainName(field)) ? field : [],
  );
  const own = table.columns.find(({ name, hasNumbers }) => name === "gpuUse" && hasNumbers);
  const uses = own?.read({ number: (use) => use, date: () => NaN, text: () => NaN }).values ?? [];
  if ((min(uses) ?? 0) >= 0 && (max(uses) ?? 0) <= 1) return taken;
  table.report.warnings.push(
    "The file's gpuUse is not a share from 0 to 1, so its own numbers are in gpuUse_2.",
  );
  return [...taken, "gpuUse"];
}
