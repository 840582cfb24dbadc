import { range, sum } from "d3-array";
import type { Result, RunContext, RunView } from "../../../../contracts/analysis";
import { computeParts, incompleteNote, wantedParts } from "../../../../contracts/experiment";
import { prefixingErrors } from "../../../../contracts/logs";
import {
  byLogTable,
  byStep,
  geometricMean,
  meanOf,
  paperTable,
} from "../../../../figures/across-logs";
import { tightAxis } from "../../../../figures/charts/axes";
import { metricFigure } from "../../../../figures/charts/metric-curves";
import { findingsTable } from "../../../../figures/findings";
import { columnsOf } from "../../../../figures/table";
import { counted, formatValue, inSentence, listed } from "../../../../trace/format";
import type { Jobs } from "../../../../trace/jobs";
import { METRIC_COLUMNS, type MetricId, shownColumns } from "../../values";
import {
  type ComparisonOn,
  comparisonOf,
  describeLogs,
  replayedLogs,
  variantTrial,
  worseMetrics,
} from "../logs";
import { DEFAULT_SHIFT } from "../parameters";
import type { Trials } from "../trials";
import { DEFAULT_REPEATS, type SweepParameters } from "./declaration";
import { gridOf, MACHINE_FACTORS, metricOf, showsDeadlines } from "./grid";

// A sweep on several logs. Each point is the mean over some shaken variants, so that it has an interval.

type Context = Pick<RunContext<Trials>, "title" | "inputs">;

function sweepOf(jobs: Jobs, parameters: SweepParameters, context: Context) {
  const logs = replayedLogs(jobs, parameters, context).map((log) => {
    const grid = prefixingErrors(log.where, () => gridOf(log.jobs, log.parameters));
    return { ...log, ...grid, parameters: grid.workload };
  });
  const points = logs.flatMap((log) => log.runs.map((each) => ({ log, ...each })));
  const repeats = parameters.repeats ?? DEFAULT_REPEATS;
  const [{ policies, measure: varied, values }] = logs;
  // Default sizes are multiples of each log's own machine.
  const areAlike = logs.every((log) => `${log.values}` === `${values}`);
  const isFactor = !areAlike && parameters.parameter === "processors";
  const samplesOf = (trials: Trials, point: number, metric: MetricId) =>
    range(repeats).map((repeat) => trials[repeat * points.length + point]?.[metric] ?? NaN);
  const on =
    (trials: Trials): ComparisonOn =>
    (metric) => ({
      ...comparisonOf(policies, jobs.clock, metric),
      sampled: `${repeats} shaken workloads`,
      varied,
      scores: logs.flatMap((log, i) => {
        const first = sum(logs.slice(0, i), ({ runs }) => runs.length);
        return log.values.map((value, step) => ({
          log: log.name,
          value,
          step: areAlike ? value : isFactor ? `${MACHINE_FACTORS[step]}×` : `step ${step + 1}`,
          samples: policies.map((_, policy) =>
            samplesOf(trials, first + step * policies.length + policy, metric),
          ),
        }));
      }),
    });
  return { logs, points, repeats, policies, varied, samplesOf, on };
}

export function partsAcrossLogs(jobs: Jobs, parameters: SweepParameters, context: Context) {
  const { points, repeats } = sweepOf(jobs, parameters, context);
  return wantedParts(points.length * repeats, parameters.only);
}

export function runAcrossLogs(
  jobs: Jobs,
  parameters: SweepParameters,
  context: RunContext<Trials>,
): Result<Trials> {
  const { clock } = jobs;
  const { logs, points, repeats, policies, varied, samplesOf, on } = sweepOf(
    jobs,
    parameters,
    context,
  );
  const count = points.length * repeats;
  const trials = computeParts(wantedParts(count, parameters.only), context, (part, onProgress) => {
    const { log, policy, value } = points[part % points.length];
    const settings = policy.with({ [parameters.parameter]: value });
    const seed = settings.seed + Math.floor(part / points.length);
    return variantTrial(
      log,
      settings,
      { variation: "shake", shift: DEFAULT_SHIFT, seed },
      onProgress,
    );
  });
  const begun = new Set(Object.keys(trials).map((part) => points[+part % points.length].log));
  const { machine, notes, cautions, uses } = describeLogs(logs.filter((log) => begun.has(log)));
  const metric = metricOf(parameters);
  const comparison = on(trials)(metric);
  const withDeadlines = showsDeadlines(policies, parameters);

  function findingsOn(policy: number): string[] {
    const ratios = byStep(comparison).map(
      ([step, scores]) =>
        `${formatValue(geometricMean(scores, policy, 0), "ratio", clock)} at ${formatValue(step, varied.unit, clock)}`,
    );
    // Each log's samples are averaged over the sweep's values.
    const overall: ComparisonOn = (other) => {
      const { scores, ...rest } = on(trials)(other);
      const averaged = logs.map(({ name }) => {
        const own = scores.filter(({ log }) => log === name);
        const samples = policies.map((_, i) =>
          range(repeats).map((repeat) => sum(own, (each) => each.samples[i][repeat]) / own.length),
        );
        return { log: name, samples };
      });
      return { ...rest, scores: averaged };
    };
    const isComplete = Object.keys(trials).length === count;
    const worse = isComplete
      ? worseMetrics(overall, withDeadlines ? [metric] : [metric, "deadlinesMet"], policy)
      : [];
    return [
      `By the geometric mean over ${counted(logs.length, "log")}, the ${inSentence(comparison.measure.label)} of ${policies[policy].name} against ${policies[0].name}, by ${inSentence(varied.label)}, is ${listed.format(ratios)}.${worse.length > 0 ? ` Over all values, it is worse in ${listed.format(worse)}.` : ""}`,
    ];
  }

  const first = [
    ...columnsOf({ policy: ["Policy", "text"], log: ["Log", "text"] }),
    { key: "value", ...varied },
  ];
  return {
    values: { runs: Object.keys(trials).length },
    tables: [
      findingsTable(clock, {
        ...Object.fromEntries(
          range(1, policies.length).map((i) => [policies[i].name, findingsOn(i)]),
        ),
        "Your columns": cautions,
        Sweep: [
          `Each point is the mean of ${repeats} shaken workloads, which are the same for every policy.`,
          ...incompleteNote(trials, count),
        ],
        Machine: machine,
      }),
      paperTable(comparison),
      {
        id: "runs",
        title: "Means over the repeats",
        clock,
        sortable: true,
        ...shownColumns([...first, ...METRIC_COLUMNS], withDeadlines),
        rows: points.map(({ log, policy, value }, point) => ({
          policy: policy.name,
          log: log.name,
          value,
          ...Object.fromEntries(
            METRIC_COLUMNS.map(({ key }) => [
              key,
              meanOf(samplesOf(trials, point, key as MetricId)),
            ]),
          ),
        })),
        colours: points.map(({ policy }) => policy.colour),
      },
      byLogTable(comparison),
    ],
    columns: {},
    notes: [...cautions, ...machine, ...notes],
    uses: begun.size === logs.length ? uses : undefined,
    model: trials,
  };
}

/** The metric against the swept parameter, for each log. */
export function figuresAcrossLogs(run: RunView<SweepParameters, Trials>) {
  const { jobs, parameters, result } = run;
  const { logs, policies, varied, on } = sweepOf(jobs, parameters, run);
  const { measure, sign, scores, sampled } = on(result.model)(metricOf(parameters));
  return logs.map(({ name, values }, i) =>
    metricFigure(
      {
        id: `sweep-log-${i + 1}`,
        log: i,
        title: `${measure.label} against ${inSentence(varied.label)} (${name})`,
        hint: `Means over ${sampled}; ${sign < 0 ? "lower" : "higher"} is better`,
        clock: jobs.clock,
        x: tightAxis(varied, values),
      },
      measure,
      policies.map((each, policy) => ({
        ...each,
        marks: scores
          .filter(({ log }) => log === name)
          .map(({ value = NaN, samples }) => ({ x: value, y: meanOf(samples[policy]) })),
      })),
    ),
  );
}
