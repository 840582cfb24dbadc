import type { Result, RunContext } from "../../result/analysis";
import { capitalised } from "../../result/format";
import { type Compared, type ReportFront, summaryTable } from "../../result/report";
import type { Jobs } from "../../trace/jobs";
import { Selection } from "../../trace/selection";
import { type Account, accountOf } from "./account";
import type { ReportParameters } from "./declaration";
import { MEASURES, type Measure, relativeChange } from "./measures";
import { type Outline, outlineOf } from "./outline";
import { quartersOf } from "./period";
import { describeDates, notesOf, termName, warningsOf } from "./remarks";
import { describeRemoval, removedIn } from "./rules";
import { tablesOf } from "./tables";

export interface Report {
  outline: Outline;
  account: Account;
  front: ReportFront;
  /** The definitions alone. */
  notes: string[];
}

const MOST_SUGGESTED = 12;

export function run(
  jobs: Jobs,
  parameters: ReportParameters,
  { whole = jobs, rules = [], inputs = [] }: RunContext<Report>,
): Result<Report> {
  jobs.requireAny();
  const outline = outlineOf(jobs, parameters, { whole, rules, inputs });
  const { term, before, by, join, capacity } = outline;
  const account = accountOf(outline);
  const removed = removedIn(outline, term);
  const front: ReportFront = {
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
      ...tablesOf({ outline, selection: new Selection(), accountFor: () => account }),
    ],
    columns: {},
    notes: [`${front.period}: ${front.dates}.`, ...front.warnings, front.removal, ...notes],
    model: { outline, account, front, notes },
  };
}

export function compared({ now, before }: Account): Compared[] {
  return (Object.keys(MEASURES) as Measure[]).map((measure) => {
    const { label, unit } = MEASURES[measure];
    const [value, previous] = [now[measure], before?.[measure] ?? NaN];
    const change = unit === "share" ? value - previous : relativeChange(value, previous);
    return { measure, label, unit, value, previous, change };
  });
}

/** The relative periods, and the log's latest quarters. */
function suggestedPeriods({ jobs: { clock }, extent }: Outline): string[] {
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
