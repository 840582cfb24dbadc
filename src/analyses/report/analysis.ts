import type { Result, RunContext, RunView } from "../../contracts/analysis";
import type { Figure } from "../../figures/figure";
import { deferredIfSelected, presentationOf, type Viewport } from "../../figures/presentation";
import { type ComparedMeasure, type ReportSummary, summaryTable } from "../../figures/report";
import type { RowSet } from "../../query/row-set";
import { Selection } from "../../query/selection";
import { capitalised, counted, formatNumber, formatValue } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { quartersOf } from "../../trace/period";
import { largestFigure, sizesFigure, waitsFigure } from "./bars";
import type { ReportContext } from "./context";
import type { ReportParameters } from "./declaration";
import { MEASURES, type Measure, ratio, relativeChange } from "./measures";
import { describeDates, notesOf, periodLabel, warningsOf } from "./notes";
import { describeRemoval, removedIn } from "./rules";
import { type ReportScope, reportScope } from "./scope";
import { likeliestField } from "./side-table";
import { type ReportStats, reportStats } from "./stats";
import { breakdownsOf, tablesOf } from "./tables";
import { hoursFigure, submissionsFigure } from "./timelines";
import { narrowed } from "./usage";

const GROUPS_FIGURE = "largest-groups";

function figuresOf(context: ReportContext) {
  const { jobs, period, capacity, parameters } = context.scope;
  const hasGpus = reportStats(context.scope).now.gpuHours > 0;
  const { groups, classes, outcomes } = breakdownsOf(context.scope);
  const overTime = [
    hoursFigure(context, "core-hours", "Core-hours", "processors", capacity),
    ...(hasGpus
      ? [hoursFigure(context, "gpu-hours", "GPU-hours", "gpus", parameters.gpuCapacity)]
      : []),
    submissionsFigure(context),
  ];
  const others = [
    ...largestFigure(context, GROUPS_FIGURE, groups),
    ...largestFigure(context, "largest", classes),
    ...(jobs.has("coreHours") ? [sizesFigure(context)] : []),
    waitsFigure(context),
    ...largestFigure(context, "by-outcome", outcomes),
  ];
  const inPeriod = (figure: Figure) =>
    period.slice.rows.length > 0
      ? figure
      : { ...figure, missing: `No job falls in ${period.name}.` };
  return { overTime: overTime.map(inPeriod), others: others.map(inPeriod) };
}

export interface Report {
  scope: ReportScope;
  stats: ReportStats;
  summary: ReportSummary;
  /** Only the definitions, without the warnings and dates that `Result.notes` adds. */
  notes: string[];
}

const MAX_SUGGESTED = 12;

export function run(
  jobs: Jobs,
  parameters: ReportParameters,
  { whole = jobs, rules = [], inputs = [] }: RunContext<Report>,
): Result<Report> {
  jobs.requireAny();
  const scope = reportScope(jobs, parameters, { whole, rules, inputs });
  const { period, before, by, join, capacity } = scope;
  const stats = reportStats(scope);
  const removed = removedIn(scope, period);
  const summary: ReportSummary = {
    title: parameters.title ?? "Usage report",
    clock: jobs.clock,
    period: capitalised(periodLabel(period)),
    dates: describeDates(scope),
    before: before && periodLabel(before),
    removal: describeRemoval(scope, removed),
    warnings: warningsOf(scope, stats),
    measures: comparedMeasures(stats),
    form: {
      periods: suggestedPeriods(scope),
      by,
      capacity,
      join: join && { columns: join.columns, key: join.key, on: join.on, regroup: join.regroup },
    },
  };
  const notes = notesOf(scope, stats);
  const { jobs: previousJobs = NaN, coreHours: previousCoreHours = NaN } = stats.before ?? {};
  return {
    values: {
      ...Object.fromEntries(summary.measures.map(({ measure, value }) => [measure, value])),
      previousJobs,
      previousCoreHours,
      coreHoursChange: relativeChange(stats.now.coreHours, previousCoreHours),
      coverage: period.coverage.share,
      removedShare: removed.share,
      from: period.from,
      to: period.to,
    },
    tables: [
      summaryTable(summary, "numbers"),
      ...presentationOf({ tables: tablesOf({ scope, selection: new Selection() }) }).tables,
    ],
    columns: {},
    notes: [`${summary.period}: ${summary.dates}.`, ...summary.warnings, summary.removal, ...notes],
    model: { scope, stats, summary, notes },
  };
}

function comparedMeasures({ now, before }: ReportStats): ComparedMeasure[] {
  return (Object.keys(MEASURES) as Measure[]).map((measure) => {
    const { label, unit } = MEASURES[measure];
    const [value, previous] = [now[measure], before?.[measure] ?? NaN];
    const change = unit === "share" ? value - previous : relativeChange(value, previous);
    return { measure, label, unit, value, previous, change };
  });
}

/** The relative periods, and the log's latest quarters. */
function suggestedPeriods({ jobs: { clock }, extent }: ReportScope): string[] {
  const short = ["last 30 days", "last 7 days", "all"];
  if (clock.origin === null) return short;
  return [
    "last quarter",
    "this quarter",
    "last month",
    "last year",
    "this year",
    ...short,
    ...quartersOf(extent, clock).slice(0, MAX_SUGGESTED),
  ];
}

type ReportRun = RunView<ReportParameters, Report>;

export function present([view]: ReportRun[], { only }: Viewport) {
  const { selection } = view;
  const model = only?.figure === GROUPS_FIGURE ? withLegacyJoin(view) : view.result.model;
  const { scope, summary, notes } = model;
  function report(): ReportSummary {
    const rows = selection.rows();
    if (!rows) return summary;
    const stats = reportStats(scope, rows);
    return {
      ...summary,
      measures: comparedMeasures(stats),
      narrowing: describeNarrowing(model, rows, stats),
    };
  }
  const context = { scope, selection };
  return {
    figures: figuresOf(context),
    tables: {
      summary: deferredIfSelected(selection, () => summaryTable(report(), "written")),
      ...tablesOf(context),
    },
    notes,
    report: deferredIfSelected(selection, report),
  };
}

/**
 * A pinned figure from project format 1 may rely on a join that is no longer made automatically.
 */
function withLegacyJoin(view: ReportRun): Report {
  const { jobs, parameters, inputs, result } = view;
  if (result.model.scope.join || inputs.length === 0) return result.model;
  const on = likeliestField(jobs, inputs[0].jobs, parameters);
  return run(jobs, { ...parameters, on }, view).model;
}

function describeNarrowing({ scope, stats }: Report, rows: RowSet, selected: ReportStats): string {
  const { slice } = scope.period;
  const share = ratio(selected.now.coreHours, stats.now.coreHours);
  const usage =
    share >= 0 ? `, with ${formatValue(share, "share", scope.jobs.clock)} of its core-hours` : "";
  return `A selection narrows this report to ${formatNumber(narrowed(rows, slice).rows.length)} of the ${counted(slice.rows.length, "job")} that were submitted or ran in the period${usage}.`;
}
