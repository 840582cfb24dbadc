import type { Result, RunContext, RunView } from "../../contracts/analysis";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { type Compared, type ReportSummary, summaryTable } from "../../figures/report";
import type { Mask } from "../../math/mask";
import { Selection } from "../../query/selection";
import { capitalised, counted, formatNumber, formatValue } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { quartersOf } from "../../trace/period";
import { type Account, accountOf } from "./account";
import { largestFigure, sizesFigure, waitsFigure } from "./bars";
import type { ReportContext } from "./context";
import type { ReportParameters } from "./declaration";
import { MEASURES, type Measure, ratio, relativeChange } from "./measures";
import { describeDates, notesOf, termName, warningsOf } from "./remarks";
import { describeRemoval, removedIn } from "./rules";
import { type ReportScope, reportScope } from "./scope";
import { likeliestField } from "./side-table";
import { tablesOf } from "./tables";
import { hoursFigure, submissionsFigure } from "./timelines";
import { narrowed } from "./usage";

const GROUPS_FIGURE = "largest-groups";

function figuresOf(scene: ReportContext) {
  const { jobs, term, capacity, parameters } = scene.outline;
  const hasGpus = scene.accountFor().now.gpuHours > 0;
  const overTime = [
    hoursFigure(scene, "core-hours", "Core-hours", "processors", capacity),
    ...(hasGpus
      ? [hoursFigure(scene, "gpu-hours", "GPU-hours", "gpus", parameters.gpuCapacity)]
      : []),
    submissionsFigure(scene),
  ];
  const others = [
    ...largestFigure(scene, GROUPS_FIGURE, ({ groups }) => groups),
    ...largestFigure(scene, "largest", ({ classes }) => classes),
    ...(jobs.has("coreHours") ? [sizesFigure(scene)] : []),
    waitsFigure(scene),
    ...largestFigure(scene, "by-outcome", ({ outcomes }) =>
      jobs.has("status") ? outcomes : undefined,
    ),
  ];
  const inPeriod = (figure: Figure) =>
    term.slice.rows.length > 0 ? figure : { ...figure, missing: `No job falls in ${term.name}.` };
  return { overTime: overTime.map(inPeriod), others: others.map(inPeriod) };
}

export interface Report {
  outline: ReportScope;
  account: Account;
  front: ReportSummary;
  /** Only the definitions, without the warnings and dates that `Result.notes` adds. */
  notes: string[];
}

const MOST_SUGGESTED = 12;

export function run(
  jobs: Jobs,
  parameters: ReportParameters,
  { whole = jobs, rules = [], inputs = [] }: RunContext<Report>,
): Result<Report> {
  jobs.requireAny();
  const outline = reportScope(jobs, parameters, { whole, rules, inputs });
  const { term, before, by, join, capacity } = outline;
  const account = accountOf(outline);
  const removed = removedIn(outline, term);
  const front: ReportSummary = {
    title: parameters.title ?? "Usage report",
    clock: jobs.clock,
    period: capitalised(termName(term)),
    dates: describeDates(outline),
    before: before && termName(before),
    removal: describeRemoval(outline, removed),
    warnings: warningsOf(outline, account),
    measures: compared(account),
    form: {
      periods: suggestedPeriods(outline),
      by,
      capacity,
      join: join && { columns: join.columns, key: join.key, on: join.on, regroup: join.regroup },
    },
  };
  const notes = notesOf(outline, account);
  const { jobs: previousJobs = NaN, coreHours: previousCoreHours = NaN } = account.before ?? {};
  return {
    values: {
      ...Object.fromEntries(front.measures.map(({ measure, value }) => [measure, value])),
      previousJobs,
      previousCoreHours,
      coreHoursChange: relativeChange(account.now.coreHours, previousCoreHours),
      coverage: term.coverage.share,
      removedShare: removed.share,
      from: term.from,
      to: term.to,
    },
    tables: [
      summaryTable(front, "numbers"),
      ...Object.values(
        tablesOf({ outline, selection: new Selection(), accountFor: () => account }),
      ).filter((table) => table !== undefined),
    ],
    columns: {},
    notes: [`${front.period}: ${front.dates}.`, ...front.warnings, front.removal, ...notes],
    model: { outline, account, front, notes },
  };
}

function compared({ now, before }: Account): Compared[] {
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
    ...quartersOf(extent, clock).slice(0, MOST_SUGGESTED),
  ];
}

type ShownReport = RunView<ReportParameters, Report>;

export function present([shown]: ShownReport[], { only }: Viewport) {
  const { jobs, selection } = shown;
  const model = only?.figure === GROUPS_FIGURE ? joined(shown) : shown.result.model;
  const { outline, account: whole, front, notes } = model;
  const accounts = jobs.memo(outline, "accounts", () => new WeakMap<Mask, Account>());
  const accountFor = (mask?: Mask) => {
    if (!mask) return whole;
    const account = accounts.get(mask) ?? accountOf(outline, mask);
    accounts.set(mask, account);
    return account;
  };
  const { mask } = selection;
  const account = accountFor(mask);
  const report: ReportSummary = mask
    ? {
        ...front,
        measures: compared(account),
        narrowing: describeNarrowing(model, mask, account),
      }
    : front;
  const scene = { outline, selection, accountFor };
  return {
    figures: figuresOf(scene),
    tables: { summary: summaryTable(report, "written"), ...tablesOf(scene) },
    notes,
    report,
  };
}

/**
 * A pinned figure from project format 1 may rely on a join that is no longer made automatically.
 */
function joined(shown: ShownReport): Report {
  const { jobs, parameters, inputs, result } = shown;
  if (result.model.outline.join || inputs.length === 0) return result.model;
  const on = likeliestField(jobs, inputs[0].jobs, parameters);
  return run(jobs, { ...parameters, on }, shown).model;
}

function describeNarrowing({ outline, account }: Report, mask: Mask, selected: Account): string {
  const { slice } = outline.term;
  const share = ratio(selected.now.coreHours, account.now.coreHours);
  const usage =
    share >= 0 ? `, with ${formatValue(share, "share", outline.jobs.clock)} of its core-hours` : "";
  return `A selection narrows this report to ${formatNumber(narrowed(slice, mask).rows.length)} of the ${counted(slice.rows.length, "job")} that were submitted or ran in the period${usage}.`;
}
