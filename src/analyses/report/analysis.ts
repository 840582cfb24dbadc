import type { Result, RunContext, RunView, TraceContext } from "../../contracts/analysis";
import type { Figure } from "../../figures/figure";
import { deferredIfSelected, presentationOf, type Viewport } from "../../figures/presentation";
import { type ReportSummary, summaryTable } from "../../figures/report";
import { cached } from "../../math/cache";
import type { RowSet } from "../../query/row-set";
import { Selection } from "../../query/selection";
import { capitalised, counted, formatNumber, formatValue, inSentence } from "../../trace/format";
import { hasHours, type Jobs } from "../../trace/jobs";
import { quartersOf } from "../../trace/period";
import { RESOURCES } from "../../trace/resources";
import { largestFigure, sizesFigure, waitsFigure } from "./bars";
import type { ReportContext } from "./context";
import type { ReportParameters } from "./declaration";
import { ratio, relativeChange, UNKNOWN_MEASURES } from "./measures";
import { describeDates, notesOf, periodLabel, warningsOf } from "./notes";
import { describeRemoval, removedIn } from "./rules";
import { type ReportScope, reportScope } from "./scope";
import { likeliestField } from "./side-table";
import { narrowed } from "./slice";
import { type ReportStats, reportStats } from "./stats";
import { comparedMeasures, headlinesFor } from "./summary";
import { breakdownsOf, tablesOf } from "./tables";
import { hoursFigure, submissionsFigure } from "./timelines";

const GROUPS_FIGURE = "largest-groups";

function figuresOf(context: ReportContext) {
  const { jobs, period, resource } = context.scope;
  const hasGpus = resource.id !== "gpus" && reportStats(context.scope).now.gpuHours > 0;
  const { groups, classes, outcomes } = breakdownsOf(context.scope);
  const overTime = [
    hoursFigure(context, resource),
    ...(hasGpus ? [hoursFigure(context, RESOURCES.gpus)] : []),
    submissionsFigure(context),
  ];
  const others = [
    ...largestFigure(context, GROUPS_FIGURE, groups),
    ...largestFigure(context, "largest", classes),
    ...(hasHours(jobs, resource) ? [sizesFigure(context)] : []),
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

const scopeOf = cached(reportScope);

const madeReport = cached((...given: Parameters<typeof reportScope>): Report => {
  const scope = scopeOf(...given);
  const { jobs, parameters } = scope;
  const { period, before, by, join, resource, capacities, summed, rates } = scope;
  const stats = reportStats(scope);
  const summary: ReportSummary = {
    title: parameters.title ?? "Usage report",
    clock: jobs.clock,
    period: capitalised(periodLabel(period)),
    dates: describeDates(scope),
    before: before && periodLabel(before),
    removal: describeRemoval(scope),
    warnings: warningsOf(scope, stats),
    measures: comparedMeasures(scope, stats),
    headlines: headlinesFor(scope),
    form: {
      periods: suggestedPeriods(scope),
      by,
      lacksCapacityOf: capacities[resource.id] ? undefined : resource.many,
      summed,
      hasPlainRate: rates?.hasPlainRate ?? false,
      join: join && { columns: join.columns, key: join.key, on: join.on, regroup: join.regroup },
    },
  };
  return { scope, stats, summary, notes: notesOf(scope, stats) };
});

function reportOf(
  jobs: Jobs,
  parameters: ReportParameters,
  { whole = jobs, rules = [], inputs = [] }: Partial<TraceContext>,
): Report {
  jobs.requireAny();
  return madeReport(jobs, parameters, { whole, rules, inputs });
}

export function run(
  jobs: Jobs,
  parameters: ReportParameters,
  context: RunContext<Report>,
): Result<Report> {
  const model = reportOf(jobs, parameters, context);
  const { scope, stats, summary, notes } = model;
  const { period } = scope;
  const { jobs: previousJobs = NaN, coreHours: previousCoreHours = NaN } = stats.before ?? {};
  return {
    values: {
      // In the order in which they are declared.
      ...UNKNOWN_MEASURES,
      ...stats.now,
      previousJobs,
      previousCoreHours,
      coreHoursChange: relativeChange(stats.now.coreHours, previousCoreHours),
      coverage: period.coverage.share,
      removedShare: removedIn(scope, period, RESOURCES.cores).share,
      from: period.from,
      to: period.to,
    },
    tables: [
      summaryTable(summary, "numbers"),
      ...presentationOf({ tables: tablesOf({ scope, selection: new Selection() }) }).tables,
    ],
    columns: {},
    notes: [`${summary.period}: ${summary.dates}.`, ...summary.warnings, summary.removal, ...notes],
    model,
  };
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
  const model =
    only?.figure === GROUPS_FIGURE
      ? withLegacyJoin(view)
      : reportOf(view.jobs, view.parameters, view);
  const { scope, summary, notes } = model;
  function report(): ReportSummary {
    const rows = selection.rows();
    if (!rows) return summary;
    const stats = reportStats(scope, rows);
    return {
      ...summary,
      measures: comparedMeasures(scope, stats),
      narrowing: describeNarrowing(model, rows, stats),
    };
  }
  const context = { scope, selection };
  return {
    figures: figuresOf(context),
    tables: {
      summary: deferredIfSelected(selection, () => summaryTable(report(), "written")),
      ...(only ? undefined : tablesOf(context)),
    },
    notes,
    report: deferredIfSelected(selection, report),
  };
}

/**
 * A pinned figure from project format 1 may rely on a join that is no longer made automatically.
 */
function withLegacyJoin(view: ReportRun): Report {
  const { jobs, parameters, inputs } = view;
  const model = reportOf(jobs, parameters, view);
  const table = inputs.find(({ name }) => name === "table");
  if (model.scope.join || !table) return model;
  const on = likeliestField(jobs, table.jobs, parameters);
  return reportOf(jobs, { ...parameters, on }, view);
}

function describeNarrowing({ scope, stats }: Report, rows: RowSet, selected: ReportStats): string {
  const { slice } = scope.period;
  const { hours, hoursLabel } = scope.resource;
  const share = ratio(selected.now[hours], stats.now[hours]);
  const usage =
    share >= 0
      ? `, with ${formatValue(share, "share", scope.jobs.clock)} of its ${inSentence(hoursLabel)}`
      : "";
  return `A selection narrows this report to ${formatNumber(narrowed(rows, slice).rows.length)} of the ${counted(slice.rows.length, "job")} that were submitted or ran in the period${usage}.`;
}
