import { group, sum } from "d3-array";
import { columnsOf, type Row, type Table, type TableColumn } from "../../figures/table";
import { quote } from "../../trace/expression/literals";
import { LONGEST_EXPRESSION } from "../../trace/expression/parse";
import { STATUSES } from "../../trace/fields";
import { capitalised, inSentence } from "../../trace/format";
import { partsOf } from "../../trace/grouping-names";
import { hasHours } from "../../trace/jobs";
import type { Resource } from "../../trace/resources";
import { namedClasses } from "./classes";
import type { ReportContext } from "./context";
import { MEASURES, MEASURES_OF, type Measure, ratio, relativeChange } from "./measures";
import { periodLabel } from "./notes";
import type { ReportScope } from "./scope";
import type { Join } from "./side-table";
import type { Slice } from "./slice";
import { byGroup, reportStats, type TableStats, tableStats, type UsageByClass } from "./stats";
import { byField, type ClassCodes, type Usage } from "./usage";

const GROUP_SOURCE = "side-table";
const UNMATCHED = "(unmatched)";

/** Named classes. The last holds the jobs that are in no other. */
export interface Breakdown {
  id: string;
  label: string;
  /** The clause of the selection that a click replaces. */
  source: string;
  names: string[];
  pick(code: number): string;
  classesIn(slice: Slice): ClassCodes;
}

export const measured = (...names: Measure[]): TableColumn[] =>
  names.map((key) => ({ key, ...MEASURES[key] }));

/** The hours of the report's resource come first. Core-hours and GPU-hours are always given. */
export const hoursShown = ({ resource }: ReportScope) => [
  ...new Set<Measure>([resource.hours, "coreHours", "gpuHours"]),
];

/** Each sum, with the number of jobs that it leaves out if there are any. */
export function sumColumns(scope: ReportScope, rows: Row[]): TableColumn[] {
  const shown: string[] = hoursShown(scope);
  return scope.sums.flatMap(({ key, label, noun = inSentence(label), unit, lacking }) => [
    ...(shown.includes(key) ? [] : [{ key, label, unit }]),
    ...(rows.some((row) => row[lacking])
      ? columnsOf({ [lacking]: [`Jobs with no ${noun}`, "count"] })
      : []),
  ]);
}

function qualityColumns({ resource }: ReportScope, rows: Row[]): TableColumn[] {
  const { idle } = MEASURES_OF[resource.id];
  return [
    ...measured("medianWait", "medianEligibleWait", "completedShare"),
    ...measured("cpuEfficiency", "memoryEfficiency"),
    ...(rows.some(({ outOfMemory }) => outOfMemory) ? measured("outOfMemory") : []),
    ...measured("gpuUse", ...(idle ? [idle] : [])),
  ];
}

function fieldBreakdown({ jobs }: ReportScope, id: string, by: string): Breakdown {
  const { label, names, pick } = namedClasses(jobs, by);
  return { id, label, source: by, names, pick, classesIn: (slice) => byField(slice, by) };
}

function groupBreakdown({ jobs }: ReportScope, join: Join): Breakdown {
  const { on, label, groups, groupOf } = join;
  const members = Array.from({ length: groups.length + 1 }, (): string[] => []);
  for (const [code, text] of jobs.texts(on).texts.entries())
    members[groupOf[code]].push(quote(text));
  const pick = (group: number) => {
    const listed = `${on} in [${members[group].join(", ")}]`;
    const expression = group < groups.length ? listed : `(${listed} || !known(${on}))`;
    return expression.length <= LONGEST_EXPRESSION ? expression : "";
  };
  return {
    id: "groups",
    label,
    source: GROUP_SOURCE,
    names: [...groups, UNMATCHED],
    pick,
    classesIn: (slice) => byGroup(slice, join),
  };
}

export function breakdownsOf(scope: ReportScope) {
  const { by, join, jobs } = scope;
  return {
    groups: join && groupBreakdown(scope, join),
    classes: by === undefined ? undefined : fieldBreakdown(scope, "breakdown", by),
    outcomes: jobs.has("status")
      ? { ...fieldBreakdown(scope, "outcomes", "status"), label: "Outcome" }
      : undefined,
  };
}

/** The classes that have jobs in either period, the largest first. */
export function ranked(
  { now, before }: { now: Record<string, number>[]; before?: Record<string, number>[] },
  { hours }: Resource,
): number[] {
  const sizes = (code: number) => [now[code][hours], now[code].jobs, before?.[code][hours] ?? 0];
  const lead = (a: number[], b: number[]) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || 0;
  return [...now.keys()]
    .filter((code) => now[code].present > 0 || before?.[code].present)
    .sort((a, b) => lead(sizes(b), sizes(a)));
}

/** A column that is unknown in every row is not shown, though the rows keep its key. */
export function tableOf({ jobs }: ReportScope, table: Omit<Table, "clock">): Table {
  const isKnown = (cell: Row[string]) => typeof cell === "string" || Number.isFinite(cell);
  const columns = table.columns.filter(
    ({ key }, i) => i === 0 || table.rows.some((row) => isKnown(row[key])),
  );
  return { ...table, columns, clock: jobs.clock };
}

function breakdownTable(
  scope: ReportScope,
  breakdown: Breakdown & UsageByClass,
  codes: number[],
  more: (code: number) => Row,
) {
  const { id, names, now, source, pick } = breakdown;
  const { hours } = scope.resource;
  const [all, jobs] = [sum(now, (each) => each[hours]), sum(now, (each) => each.jobs)];
  const rows = codes.map((code) => {
    const { present, ...usage } = now[code];
    const shares = { share: ratio(usage[hours], all), jobShare: ratio(usage.jobs, jobs) };
    return { name: names[code], ...usage, ...shares, ...more(code) };
  });
  const picks = { source, expressions: codes.map(pick) };
  return (rest: Pick<Table, "title" | "hint" | "columns">) =>
    tableOf(scope, { id, rows, picks, sortable: true, tip: "Click to select", ...rest });
}

function usageTable(scope: ReportScope, breakdown: Breakdown & UsageByClass): Table {
  const { jobs, join, by = "", resource } = scope;
  const { hours, hoursLabel } = resource;
  const { id, label, now, before } = breakdown;
  const joined = id === "breakdown" && join?.on === by ? join : undefined;
  const earlier = scope.before ? periodLabel(scope.before) : "";
  const previous = `previous${capitalised(hours)}`;
  // Of several fields, each has a column, and the rows of the first one's values stay together.
  const fields = id === "breakdown" && by.includes("+") ? partsOf(by) : [];
  const keyOf = (field: string) =>
    field in now[0] || /^(name|share|change)$/.test(field) ? `${field}Field` : field;
  const cellsOf = fields.length > 0 ? namedClasses(jobs, by).cellsOf : () => [];
  const codes = [...group(ranked(breakdown, resource), (code) => cellsOf(code)[0]).values()]
    .map((some) => ({ some, size: sum(some, (code) => now[code][hours]) }))
    .sort((a, b) => b.size - a.size)
    .flatMap(({ some }) => some);
  const table = breakdownTable(scope, breakdown, codes, (code) => ({
    ...Object.fromEntries(cellsOf(code).map((cell, i) => [keyOf(fields[i]), cell])),
    ...(joined && { group: joined.groups[joined.groupOf[code]] ?? UNMATCHED }),
    previousJobs: before?.[code].jobs ?? NaN,
    previousCoreHours: before?.[code].coreHours ?? NaN,
    [previous]: before?.[code][hours] ?? NaN,
    change: relativeChange(now[code][hours], before?.[code][hours] ?? NaN),
  }));
  return table({
    title: `Usage by ${inSentence(label)}`,
    hint: `In ${periodLabel(scope.period)}, largest first.${hasHours(jobs, resource) ? ` Share${before ? " and change refer" : " refers"} to ${inSentence(hoursLabel)}` : ""}`,
    columns: [
      ...(fields.length > 0
        ? fields.flatMap((field) => columnsOf({ [keyOf(field)]: [jobs.label(field), "text"] }))
        : columnsOf({ name: [label, "text"], ...(joined && { group: [joined.label, "text"] }) })),
      ...measured("jobs", hours),
      ...columnsOf({
        share: ["Share", "share"],
        [previous]: [`${hoursLabel} in ${earlier}`, "number"],
        change: ["Change", "share"],
      }),
      ...measured(...hoursShown(scope).slice(1)),
      ...sumColumns(scope, now),
      ...qualityColumns(scope, now),
    ],
  });
}

function outcomesTable(scope: ReportScope, outcomes: Breakdown & UsageByClass): Table {
  const codes = [...STATUSES.keys(), STATUSES.length].filter(
    (code) => outcomes.now[code].present > 0,
  );
  return breakdownTable(scope, outcomes, codes, () => ({}))({
    title: "Outcomes",
    hint: `Jobs and hours in ${periodLabel(scope.period)}, by how each job ended`,
    columns: [
      ...columnsOf({
        name: ["Outcome", "text"],
        jobs: ["Jobs submitted", "count"],
        jobShare: ["Share of jobs", "share"],
      }),
      ...measured(scope.resource.hours),
      ...columnsOf({ share: [`Share of ${inSentence(scope.resource.hoursLabel)}`, "share"] }),
      ...measured(...hoursShown(scope).slice(1)),
      ...sumColumns(scope, outcomes.now),
    ],
  });
}

function partsTable(scope: ReportScope, { parts }: TableStats): Table {
  const { extent, resource } = scope;
  const { utilisation } = MEASURES_OF[resource.id];
  const rows = scope.parts.flatMap((part, i) =>
    // Beyond the log, usage is unknown and not zero.
    part.to > extent.firstSubmission && part.from <= extent.closes
      ? { name: periodLabel(part), from: part.from, to: part.to, ...parts[i] }
      : [],
  );
  return tableOf(scope, {
    id: "parts",
    title: "Usage over the period",
    hint: "Jobs and hours add up to the period's totals",
    columns: [
      ...columnsOf({ name: ["Part", "text"] }),
      ...measured("jobs", ...hoursShown(scope)),
      ...sumColumns(scope, parts),
      ...measured(utilisation, "medianWait", "completedShare"),
    ],
    rows,
  });
}

function unmatchedTable(
  scope: ReportScope,
  { on, title, faults, unused }: Join,
  keys: Usage[],
): Table {
  const { texts, label } = scope.jobs.texts(on);
  const { hours } = scope.resource;
  const ofLog = [...faults]
    .filter(([code]) => keys[code].present > 0)
    .sort(([a], [b]) => keys[b][hours] - keys[a][hours] || keys[b].jobs - keys[a].jobs)
    .map(([code, reason]) => {
      const { jobs, coreHours } = keys[code];
      return { key: texts[code], side: "log", reason, jobs, coreHours, [hours]: keys[code][hours] };
    });
  const ofTable = unused.map((key) => ({
    key,
    side: "side table",
    reason: "No job has it",
    jobs: null,
    coreHours: null,
    [hours]: null,
  }));
  return tableOf(scope, {
    id: "unmatched",
    title: "Unmatched keys",
    hint: `Keys that do not match between the log and ${title}, with their total usage in ${periodLabel(scope.period)}`,
    sortable: true,
    columns: [
      ...columnsOf({ key: [label, "text"], side: ["Source", "text"], reason: ["Reason", "text"] }),
      ...measured("jobs", hours),
    ],
    rows: [...ofLog, ...ofTable],
  });
}

/** Like a chart, each table ignores the selection clause that its own clicks set. */
export function tablesOf({ scope, selection }: ReportContext) {
  const { join, parts } = scope;
  const { groups, classes, outcomes } = breakdownsOf(scope);
  const under =
    (make: (stats: TableStats) => Table, ...ignored: string[]) =>
    () =>
      make(tableStats(selection.rows(...ignored), scope));
  return {
    parts: parts.length > 0 ? under((stats) => partsTable(scope, stats)) : undefined,
    outcomes:
      outcomes &&
      under((stats) => outcomesTable(scope, { ...outcomes, now: stats.outcomes }), outcomes.source),
    groups:
      groups &&
      under((stats) => usageTable(scope, { ...groups, now: [], ...stats.groups }), groups.source),
    classes:
      classes &&
      under(
        (stats) => usageTable(scope, { ...classes, now: [], ...stats.classes }),
        classes.source,
      ),
    unmatched: join && unmatchedTable(scope, join, reportStats(scope).keys ?? []),
  };
}
