import { sum } from "d3-array";
import { deferredIfSelected } from "../../figures/presentation";
import { columnsOf, type Row, type Table, type TableColumn } from "../../figures/table";
import { equals } from "../../trace/expression/compose";
import { quote } from "../../trace/expression/literals";
import { LONGEST_EXPRESSION } from "../../trace/expression/parse";
import { STATUSES } from "../../trace/fields";
import { inSentence } from "../../trace/format";
import type { ReportContext } from "./context";
import { MEASURES, type Measure, ratio, relativeChange } from "./measures";
import { periodLabel } from "./notes";
import type { ReportScope } from "./scope";
import type { Join } from "./side-table";
import { byGroup, type ReportStats, reportStats, type UsageByClass } from "./stats";
import { byField, type ClassCodes, type Size, type Slice, type Usage } from "./usage";

const GROUP_SOURCE = "side-table";
const [UNKNOWN, UNMATCHED] = ["(unknown)", "(unmatched)"];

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

const measured = (...names: Measure[]): TableColumn[] =>
  names.map((key) => ({ key, ...MEASURES[key] }));
const QUALITY = measured(
  "medianWait",
  "medianEligibleWait",
  "completedShare",
  "cpuEfficiency",
  "memoryEfficiency",
);

function fieldBreakdown({ jobs }: ReportScope, id: string, field: string): Breakdown {
  const { label, texts } = jobs.texts(field);
  const pick = (code: number) =>
    code < texts.length ? equals(field, texts[code]) : `!known(${field})`;
  return {
    id,
    label,
    source: field,
    names: [...texts, UNKNOWN],
    pick,
    classesIn: (slice) => byField(slice, field),
  };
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
export function ranked({ now, before }: { now: Size[]; before?: Size[] }): number[] {
  const sizes = (code: number) => [
    now[code].coreHours,
    now[code].jobs,
    before?.[code].coreHours ?? 0,
  ];
  const lead = (a: number[], b: number[]) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || 0;
  return [...now.keys()]
    .filter((code) => now[code].present > 0 || before?.[code].present)
    .sort((a, b) => lead(sizes(b), sizes(a)));
}

/** A column that is unknown in every row is not shown, though the rows keep its key. */
function tableOf({ jobs }: ReportScope, table: Omit<Table, "clock">): Table {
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
  const [coreHours, jobs] = [sum(now, (each) => each.coreHours), sum(now, (each) => each.jobs)];
  const rows = codes.map((code) => {
    const { present, ...usage } = now[code];
    const shares = { share: ratio(usage.coreHours, coreHours), jobShare: ratio(usage.jobs, jobs) };
    return { name: names[code], ...usage, ...shares, ...more(code) };
  });
  const picks = { source, expressions: codes.map(pick) };
  return (rest: Pick<Table, "title" | "hint" | "columns">) =>
    tableOf(scope, { id, rows, picks, sortable: true, tip: "Click to select", ...rest });
}

function usageTable(scope: ReportScope, breakdown: Breakdown & UsageByClass): Table {
  const { join, by } = scope;
  const { id, label, now, before } = breakdown;
  const joined = id === "breakdown" && join?.on === by ? join : undefined;
  const earlier = scope.before ? periodLabel(scope.before) : "";
  const table = breakdownTable(scope, breakdown, ranked(breakdown), (code) => {
    const previousCoreHours = before?.[code].coreHours ?? NaN;
    return {
      ...(joined && { group: joined.groups[joined.groupOf[code]] ?? UNMATCHED }),
      previousJobs: before?.[code].jobs ?? NaN,
      previousCoreHours,
      change: relativeChange(now[code].coreHours, previousCoreHours),
    };
  });
  return table({
    title: `Usage by ${inSentence(label)}`,
    hint: `In ${periodLabel(scope.period)}, largest first. Share${before ? " and change refer" : " refers"} to core-hours`,
    columns: [
      ...columnsOf({ name: [label, "text"], group: [joined?.label ?? "", "text"] }),
      ...measured("jobs", "coreHours"),
      ...columnsOf({
        share: ["Share", "share"],
        previousCoreHours: [`Core-hours in ${earlier}`, "number"],
        change: ["Change", "share"],
      }),
      ...measured("gpuHours"),
      ...QUALITY,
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
    columns: columnsOf({
      name: ["Outcome", "text"],
      jobs: ["Jobs submitted", "count"],
      jobShare: ["Share of jobs", "share"],
      coreHours: ["Core-hours", "number"],
      share: ["Share of core-hours", "share"],
      gpuHours: ["GPU-hours", "number"],
    }),
  });
}

function partsTable(scope: ReportScope, { parts }: ReportStats): Table {
  const { extent } = scope;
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
      ...measured("jobs", "coreHours", "gpuHours", "utilisation", "medianWait", "completedShare"),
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
  const ofLog = [...faults]
    .filter(([code]) => keys[code].present > 0)
    .map(([code, reason]) => {
      const { jobs, coreHours } = keys[code];
      return { key: texts[code], side: "log", reason, jobs, coreHours };
    })
    .sort((a, b) => b.coreHours - a.coreHours || b.jobs - a.jobs);
  const ofTable = unused.map((key) => ({
    key,
    side: "side table",
    reason: "No job has it",
    jobs: null,
    coreHours: null,
  }));
  return tableOf(scope, {
    id: "unmatched",
    title: "Unmatched keys",
    hint: `Keys that do not match between the log and ${title}, with their total usage in ${periodLabel(scope.period)}`,
    sortable: true,
    columns: [
      ...columnsOf({ key: [label, "text"], side: ["Source", "text"], reason: ["Reason", "text"] }),
      ...measured("jobs", "coreHours"),
    ],
    rows: [...ofLog, ...ofTable],
  });
}

/** Like a chart, each table ignores the selection clause that its own clicks set. */
export function tablesOf({ scope, selection }: ReportContext) {
  const { join, parts } = scope;
  const { groups, classes, outcomes } = breakdownsOf(scope);
  const under = (make: (stats: ReportStats) => Table, ...ignored: string[]) =>
    deferredIfSelected(selection, () => make(reportStats(scope, selection.rows(...ignored))));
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
