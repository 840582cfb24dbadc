import type { Result, RunView } from "../../../contracts/analysis";
import { comparedHistograms, histogram } from "../../../figures/charts/histogram";
import type { Stat, Viewport } from "../../../figures/presentation";
import { sumOf } from "../../../query/aggregates";
import type { RowSet } from "../../../query/row-set";
import { type Headlines, headlinesOf, type Summary, summarise } from "../../../query/summary";
import { formatDuration } from "../../../trace/format";
import { hoursOf, type Jobs } from "../../../trace/jobs";
import { RESOURCES, resourceOf } from "../../../trace/resources";
import { topClassesFigure } from "../top-classes";
import type { SummaryParameters } from "./declaration";
import { runtimeBySubmission, sizeFigure, submissionsFigure, weekFigure } from "./figures";

export function run(jobs: Jobs, { tau }: SummaryParameters): Result<Summary> {
  const summary = summarise(jobs, tau);
  const notes = [
    "Each statistic covers the jobs whose value is known.",
    `Bounded slowdown is max(1, (wait + run time) / max(run time, ${tau} s)).`,
  ];
  return { values: summary, tables: [], columns: {}, notes, model: summary };
}

/** Columns of other analyses that get a histogram of their own, once they exist. */
const RESULT_COLUMNS = /\.simulatedWait$/;

export function present([view]: RunView<SummaryParameters, Summary>[], viewport: Viewport) {
  const { jobs, selection, parameters } = view;
  const { scale, weight, by } = parameters;
  const resource = resourceOf(jobs, parameters.resource);
  const results = jobs.names().filter((name) => RESULT_COLUMNS.test(name));
  return {
    stats: statsOf(view),
    figures: {
      submissions: submissionsFigure(jobs, selection, weight),
      runtime: histogram(jobs, selection, "runtime", parameters),
      wait: histogram(jobs, selection, "wait", parameters),
      size:
        scale === "linear"
          ? histogram(jobs, selection, resource.size, parameters)
          : sizeFigure(jobs, selection, resource, weight),
      week: weekFigure(jobs, selection, weight),
      scatter: runtimeBySubmission(jobs, selection, parameters, viewport),
      top: topClassesFigure(jobs, selection, by, resource),
      partitions:
        jobs.texts("partition").texts.length > 1 && by !== "partition"
          ? { ...topClassesFigure(jobs, selection, "partition", resource), id: "partitions" }
          : undefined,
      more: [
        ...comparedHistograms(results.map((field) => ({ jobs, selection, field }))).map(
          (figure) => ({
            ...figure,
            uses: results,
          }),
        ),
      ],
    },
  };
}

function statsOf({
  jobs,
  selection,
  parameters,
  result,
}: RunView<SummaryParameters, Summary>): Stat[] {
  const all = result.model;
  const selected = selection.rows();
  const chosen = selected ? headlinesOf(jobs, parameters.tau, selected) : all;
  const stat = (
    label: string,
    unit: Stat["unit"],
    name: keyof Headlines,
    count?: keyof Headlines,
  ) => ({
    label,
    unit,
    value: chosen[name],
    all: selected && all[name],
    jobs: count && chosen[count] < chosen.jobs ? chosen[count] : undefined,
  });
  const chosenResource = resourceOf(jobs, parameters.resource);
  const hours = [...new Set([chosenResource, RESOURCES.cores, RESOURCES.gpus])].flatMap(
    (resource) => {
      const sumIn = (rows?: RowSet) => sumOf(rows, hoursOf(jobs, resource));
      if (resource !== chosenResource && !(jobs.has(resource.size) && sumIn().sum > 0)) return [];
      const { sum, count } = sumIn(selected);
      return {
        label: resource.hoursLabel,
        unit: "number" as const,
        value: sum,
        all: selected && sumIn().sum,
        jobs: count < chosen.jobs ? count : undefined,
      };
    },
  );
  const slowdown = `Bounded slowdown, τ = ${formatDuration(parameters.tau)}`;
  return [
    {
      ...stat("Users", "count", "users"),
      ...(!jobs.has("user") && { value: NaN, all: undefined }),
    },
    ...hours,
    stat("Median run time", "duration", "medianRuntime", "jobsWithRuntime"),
    stat("Median wait", "duration", "medianWait", "jobsWithWait"),
    stat("95th percentile wait", "duration", "p95Wait", "jobsWithWait"),
    stat(slowdown, "number", "meanBoundedSlowdown", "jobsWithSlowdown"),
  ];
}
