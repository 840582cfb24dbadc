import { uncoveredNote } from "../../figures/charts/binning";
import { columnsOf, type Table, type TableColumn } from "../../figures/table";
import { HOUR } from "../../math/calendar";
import type { RowSet } from "../../query/row-set";
import { inSentence } from "../../trace/format";
import {
  basisOf,
  classSplits,
  longestFirst,
  periodsOf,
  type Scope,
  SHOWN_CAUSES,
  type Split,
  splitsBy,
  valuesOf,
} from "./causes";
import { VALUES } from "./declaration";

const TIP = "Click one to select its jobs";

const SPLIT_COLUMNS: TableColumn[] = [
  ...columnsOf({
    mainCause: ["Main cause", "text"],
    jobs: ["Jobs", "count"],
    meanWait: ["Mean wait", "duration"],
  }),
  ...Object.entries(VALUES).map(([key, measure]) => ({ key, ...measure })),
];

const splitRow = (split: Split) => ({
  mainCause: split.total > 0 ? SHOWN_CAUSES[split.main].name : null,
  jobs: split.jobs,
  meanWait: (split.total * HOUR) / split.jobs,
  ...valuesOf(split),
});

/** A row for each class and cause. */
export const causesTable = (scope: Scope): Table => ({
  id: "causes",
  title: "Hours waited by cause",
  clock: scope.jobs.clock,
  columns: columnsOf({
    class: [scope.classes.label, "text"],
    cause: ["Cause", "text"],
    hours: ["Hours", "number"],
  }),
  rows: longestFirst(classSplits(scope)).flatMap(({ code, hours }) =>
    SHOWN_CAUSES.map(({ id }, cause) => ({
      class: scope.classes.texts[code],
      cause: id,
      hours: hours[cause],
    })),
  ),
});

export function classesTable(scope: Scope, rows?: RowSet, most = Infinity): Table {
  const { jobs, classes } = scope;
  const all = longestFirst(classSplits(scope, rows));
  const listed = all.slice(0, most);
  return {
    id: "classes",
    title: `Waits by ${inSentence(classes.label)}`,
    hint: `Each cause's share of the hours, from ${basisOf(scope, rows)}${all.length > most ? `; the top ${most} classes` : ""}`,
    tip: TIP,
    clock: jobs.clock,
    columns: [{ key: "class", label: classes.label, unit: "text" }, ...SPLIT_COLUMNS],
    rows: listed.map((split) => ({ class: classes.texts[split.code], ...splitRow(split) })),
    sortable: true,
    picks: { source: classes.by, expressions: listed.map(({ code }) => classes.pick(code)) },
  };
}

export function periodsTable(scope: Scope, rows?: RowSet): Table {
  const { jobs } = scope;
  const { bins, binOf } = periodsOf(jobs);
  const listed = splitsBy(scope, rows, binOf, bins.length)
    .map((split, i) => ({ ...split, ...bins[i] }))
    .filter((period) => period.jobs > 0);
  return {
    id: "periods",
    title: "Waits by time of submission",
    hint: `Each cause's share of the hours, from ${basisOf(scope, rows)}${uncoveredNote(jobs)}`,
    tip: TIP,
    clock: jobs.clock,
    columns: [{ key: "from", label: "From", unit: "time" }, ...SPLIT_COLUMNS],
    rows: listed.map((period) => ({ from: period.from, ...splitRow(period) })),
    sortable: true,
    picks: { source: "submit", expressions: listed.map(({ select }) => select ?? "") },
  };
}
