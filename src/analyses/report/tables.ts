import { sum } from "d3-array";
import { columnsOf, type Row, type Table, type TableColumn } from "../../figures/table";
import { equals } from "../../trace/expression/compose";
import { quote } from "../../trace/expression/literals";
import { LONGEST_EXPRESSION } from "../../trace/expression/parse";
import { STATUSES } from "../../trace/fields";
import { inSentence } from "../../trace/format";
import type { Account, Classed } from "./account";
import type { ReportContext } from "./context";
import { MEASURES, type Measure, ratio, relativeChange } from "./measures";
import { termName } from "./remarks";
import type { ReportScope } from "./scope";
import type { Join } from "./side-table";
import type { Usage } from "./usage";

const GROUP_SOURCE = "side-table";
const [UNKNOWN, UNMATCHED] = ["(unknown)", "(unmatched)"];

/** Usage by named class. The last class holds the jobs that are in no other. */
export interface Breakdown extends Classed {
  id: string;
  label: string;
  /** The clause of the selection that a click replaces. */
  source: string;
  names: string[];
  pick(code: number): string;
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

function fieldBreakdown(
  { jobs }: ReportScope,
  id: string,
  field: string,
  classed: Classed,
): Breakdown {
  const { label, texts } = jobs.texts(field);
  const pick = (code: number) =>
    code < texts.length ? equals(field, texts[code]) : `!known(${field})`;
  return { ...classed, id, label, source: field, names: [...texts, UNKNOWN], pick };
}

function groupBreakdown({ jobs }: ReportScope, join: Join, classed: Classed): Breakdown {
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
    ...classed,
    id: "groups",
    label,
    source: GROUP_SOURCE,
    names: [...groups, UNMATCHED],
    pick,
  };
}

export function breakdownsOf(outline: ReportScope, { classes, groups, outcomes }: Account) {
  const { by, join } = outline;
  return {
    groups: join && groups && groupBreakdown(outline, join, groups),
    classes:
      by !== undefined && classes ? fieldBreakdown(outline, "breakdown", by, classes) : undefined,
    outcomes: {
      ...fieldBreakdown(outline, "outcomes", "status", { now: outcomes }),
      label: "Outcome",
    },
  };
}

/** The classes that have jobs in either period, the largest first. */
export function ranked({ now, before }: Classed): number[] {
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
  outline: ReportScope,
  breakdown: Breakdown,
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
    tableOf(outline, { id, rows, picks, sortable: true, tip: "Click to select", ...rest });
}

function usageTable(outline: ReportScope, breakdown: Breakdown): Table {
  const { join, by } = outline;
  const { id, label, now, before } = breakdown;
  const joined = id === "breakdown" && join?.on === by ? join : undefined;
  const earlier = outline.before ? termName(outline.before) : "";
  const table = breakdownTable(outline, breakdown, ranked(breakdown), (code) => {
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
    hint: `In ${termName(outline.term)}, largest first. Share${before ? " and change refer" : " refers"} to core-hours`,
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

function outcomesTable(outline: ReportScope, outcomes: Breakdown): Table {
  const codes = [...STATUSES.keys(), STATUSES.length].filter(
    (code) => outcomes.now[code].present > 0,
  );
  return breakdownTable(outline, outcomes, codes, () => ({}))({
    title: "Outcomes",
    hint: `Jobs and hours in ${termName(outline.term)}, by how each job ended`,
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

function partsTable(outline: ReportScope, { parts }: Account): Table {
  const { extent } = outline;
  const rows = outline.parts.flatMap((part, i) =>
    // Beyond the log, usage is unknown and not zero.
    part.to > extent.firstSubmission && part.from <= extent.closes
      ? { name: termName(part), from: part.from, to: part.to, ...parts[i] }
      : [],
  );
  return tableOf(outline, {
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
  outline: ReportScope,
  { on, title, faults, unused }: Join,
  keys: Usage[],
): Table {
  const { texts, label } = outline.jobs.texts(on);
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
  return tableOf(outline, {
    id: "unmatched",
    title: "Unmatched keys",
    hint: `Keys that do not match between the log and ${title}, with their total usage in ${termName(outline.term)}`,
    sortable: true,
    columns: [
      ...columnsOf({ key: [label, "text"], side: ["Source", "text"], reason: ["Reason", "text"] }),
      ...measured("jobs", "coreHours"),
    ],
    rows: [...ofLog, ...ofTable],
  });
}

/** Like a chart, each table ignores the selection clause that its own clicks set. */
export function tablesOf({ outline, selection, accountFor }: ReportContext) {
  const { join, jobs, parts, by = "" } = outline;
  const ignoring = (source: string) =>
    breakdownsOf(outline, accountFor(selection.ignoring(source)));
  const [{ groups }, { classes }] = [ignoring(GROUP_SOURCE), ignoring(by)];
  const { keys } = accountFor();
  return {
    parts: parts.length > 0 ? partsTable(outline, accountFor(selection.mask)) : undefined,
    outcomes: jobs.has("status") ? outcomesTable(outline, ignoring("status").outcomes) : undefined,
    groups: groups && usageTable(outline, groups),
    classes: classes && usageTable(outline, classes),
    unmatched: join && keys && unmatchedTable(outline, join, keys),
  };
}
