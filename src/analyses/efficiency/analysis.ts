import type { Result, RunContext, RunView } from "../../contracts/analysis";
import { deferredIfSelected, type Stat, statsOf } from "../../figures/presentation";
import { type RowSet, unsliced } from "../../query/row-set";
import type { Jobs } from "../../trace/jobs";
import { type EfficiencyParameters, VALUES } from "./declaration";
import { overTimeFigure, rankingFigure } from "./figures";
import { findingsOf, notesOf } from "./findings";
import { MEASURES, type Scope, scopeOf, usageOf, valuesOf } from "./measures";
import { adviceTable, patternsTable, SOURCES, wasteTable, worstJobsTable } from "./tables";

const MAX_CLASSES = 2000;
const MAX_ADVICE_OF_EACH = 50;

export function run(
  jobs: Jobs,
  parameters: EfficiencyParameters,
  { whole = jobs }: RunContext<null>,
): Result<null> {
  const scope = scopeOf(jobs, parameters);
  return {
    values: valuesOf(scope),
    tables: [
      findingsOf(scope, parameters),
      // Scripts are promised the worst in cores first, whatever the resource.
      wasteTable({ ...scope, shown: scope.measured[0] }),
      patternsTable(scope, whole),
      adviceTable(scope, whole),
      worstJobsTable(scope),
    ],
    columns: {},
    notes: notesOf(scope, parameters),
    model: null,
  };
}

/** Each efficiency says how many jobs it rests on, if those are not all. */
function statsWithJobs(scope: Scope, rows?: RowSet): Stat[] {
  const { jobs, measured } = scope;
  return statsOf(VALUES, valuesOf(scope), rows && valuesOf(scope, rows)).map((stat) => {
    const of = measured.find((each) => VALUES[MEASURES[each].share].label === stat.label);
    const known = of && usageOf(jobs, of, rows).jobs;
    return known === (rows?.count ?? jobs.count) ? stat : { ...stat, jobs: known };
  });
}

export function present([view]: RunView<EfficiencyParameters, null>[]) {
  const { jobs, whole, selection, parameters } = view;
  const scope = scopeOf(jobs, parameters);
  const without = (source: string) => unsliced(selection.rows(source));
  return {
    stats: statsWithJobs(scope, selection.rows()),
    figures: {
      ranking: rankingFigure(scope, selection),
      overTime: overTimeFigure(scope, selection),
    },
    tables: {
      findings: findingsOf(scope, parameters, selection.rows()),
      waste: deferredIfSelected(selection, () =>
        wasteTable(scope, without(scope.classes.by), MAX_CLASSES),
      ),
      patterns: () => patternsTable(scope, whole, without(SOURCES.pattern)),
      advice: () => adviceTable(scope, whole, without(SOURCES.advice), MAX_ADVICE_OF_EACH),
      worstJobs: () => worstJobsTable(scope, without(SOURCES.job)),
    },
    notes: notesOf(scope, parameters),
  };
}
