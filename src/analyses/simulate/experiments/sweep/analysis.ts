import { groups, least } from "d3-array";
import type { Input, Result, RunContext, RunView } from "../../../../contracts/analysis";
import { computeParts, incompleteNote, wantedParts } from "../../../../contracts/experiment";
import { meanOf } from "../../../../figures/across-logs";
import { tightAxis } from "../../../../figures/charts/axes";
import { metricFigure } from "../../../../figures/charts/metric-curves";
import { findingsAndOthers, findingsTable } from "../../../../figures/findings";
import type { Viewport } from "../../../../figures/presentation";
import { columnsOf } from "../../../../figures/table";
import type { Clock } from "../../../../math/calendar";
import { pairedDifference } from "../../../../math/intervals";
import { formatDuration, formatValue, inSentence, listed } from "../../../../trace/format";
import type { Jobs } from "../../../../trace/jobs";
import { ofUnchanged, withVerdict } from "../../on-nodes/fidelity";
import { describeOwnColumns } from "../../own-columns";
import { METRIC_COLUMNS, METRICS, type MetricId, shownColumns } from "../../values";
import { machineOverrideNote } from "../compared-policies";
import { type ComparisonOn, comparisonOf, worseMetrics } from "../logs";
import { BETTER_SIGN } from "../parameters";
import { baseMachine, scoredReplay, type Trials, unchangedTrial } from "../trials";
import { figuresAcrossLogs, partsAcrossLogs, runAcrossLogs } from "./across-logs";
import type { SweepParameters } from "./declaration";
import { DEADLINE_PARAMETERS, gridOf, metricOf, showsDeadlines } from "./grid";

const DIFFERENCE_COLUMNS = columnsOf({
  difference: ["Mean wait − the unchanged cluster's", "duration"],
  low: ["95% interval, from", "duration"],
  high: ["To", "duration"],
});

export const parts = (jobs: Jobs, parameters: SweepParameters, inputs: Input[] = []) =>
  inputs.length > 0
    ? partsAcrossLogs(jobs, parameters, { inputs })
    : wantedParts(countOf(gridOf(jobs, parameters)), parameters.only);

/** On nodes, one more run replays the unchanged cluster. */
const countOf = ({ runs, workload }: Grid) => runs.length + Number(workload.machine === "nodes");

export function run(
  jobs: Jobs,
  parameters: SweepParameters,
  context: RunContext<Trials>,
): Result<Trials> {
  if (context.inputs?.length) return runAcrossLogs(jobs, parameters, context);
  const { clock } = jobs;
  const { parameter } = parameters;
  const grid = gridOf(jobs, parameters);
  const trials = computeParts(parts(jobs, parameters), context, (part, onProgress) => {
    if (part === grid.runs.length) return unchangedTrial(jobs, grid.workload, onProgress);
    const { policy, value } = grid.runs[part];
    return scoredReplay(jobs, policy.with({ [parameter]: value }), onProgress);
  });
  const finished = finishedIn(grid, trials);
  const unchanged = trials[grid.runs.length];
  const { machine, description, ignored, notes, use } = baseMachine(jobs, grid.workload);
  const cautions = describeOwnColumns(
    jobs,
    grid.policies.map((each) => each.with()),
  );
  const resized =
    machine === "partitions"
      ? "Each partition has a pool of its own. The pools grow and shrink in proportion, but none below its widest job."
      : "Every machine is one pool, and gets the jobs that fit the smallest.";
  const about = [...(parameter === "processors" ? [resized] : description), ...ignored];
  return {
    values: { runs: finished.length },
    tables: [
      findingsTable(clock, {
        Sweep: [
          ...findingsOn(grid, trials, parameters, clock),
          ...incompleteNote(trials, countOf(grid)),
        ],
        ...(unchanged?.verdict && { Trust: [ofUnchanged(unchanged.verdict)] }),
        "Your columns": cautions,
        Machine: [...about, ...machineOverrideNote(parameters)],
      }),
      withVerdict(
        {
          id: "runs",
          title: "Runs",
          clock,
          sortable: true,
          ...shownColumns(
            [
              ...columnsOf({ policy: ["Policy", "text"] }),
              { key: "value", ...grid.measure },
              ...(unchanged ? DIFFERENCE_COLUMNS : []),
              ...METRIC_COLUMNS.filter(({ key }) => key !== "processors"),
            ],
            showsDeadlines(grid.policies, parameters),
          ),
          rows: finished.map(({ policy, value, metrics: { meanWaits, verdict, ...metrics } }) => {
            const { difference, low, high } = pairedDifference(
              meanWaits ?? [],
              unchanged?.meanWaits ?? [],
            );
            return {
              policy: policy.name,
              value,
              ...(unchanged && { difference, low, high }),
              ...metrics,
            };
          }),
          colours: finished.map(({ policy }) => policy.colour),
        },
        unchanged?.verdict,
      ),
    ],
    columns: {},
    notes: [
      ...(unchanged?.verdict ? [ofUnchanged(unchanged.verdict)] : []),
      ...cautions,
      ...about,
      ...notes,
    ],
    uses: [
      {
        ...use,
        machine: parameter === "processors" ? undefined : use.machine,
        remarks: unchanged?.verdict ? [ofUnchanged(unchanged.verdict)] : [],
      },
    ],
    model: trials,
  };
}

type Grid = ReturnType<typeof gridOf>;

const finishedIn = ({ runs }: Grid, trials: Trials) =>
  runs.flatMap((each, part) => {
    const metrics = trials[part];
    return metrics ? { ...each, metrics } : [];
  });

function findingsOn(
  grid: Grid,
  trials: Trials,
  parameters: SweepParameters,
  clock: Clock,
): string[] {
  const metric = metricOf(parameters);
  const finished = finishedIn(grid, trials);
  const byValue = groups(finished, ({ value }) => value);
  const winners = byValue.map(([value, runs]) => {
    const loss = ({ metrics }: (typeof runs)[0]) => -BETTER_SIGN[metric] * metrics[metric];
    const best = loss(least(runs, loss) ?? runs[0]);
    const names = runs.filter((each) => !(loss(each) > best)).map(({ policy }) => policy.name);
    return {
      at: formatValue(value, grid.measure.unit, clock),
      who: names.length > 1 ? `a tie of ${names.join(" and ")}` : names[0],
    };
  });
  const byWinner = groups(winners, ({ who }) => who);
  const where = (all: typeof winners) =>
    byWinner.length === 1 && all.length > 1
      ? "every value"
      : listed.format(all.map(({ at }) => at));
  const unaffected = groups(finished, ({ policy }) => policy.name)
    .filter(
      ([, runs]) =>
        runs.length > 1 &&
        new Set(runs.map(({ metrics }) => JSON.stringify({ ...metrics, processors: 0 }))).size ===
          1,
    )
    .map(([name]) => name);
  // A winner is set against the first policy, by its means over the values at which it wins.
  const costs = byWinner.flatMap(([who, wins]) => {
    const place = grid.policies.findIndex(({ name }) => name === who);
    const values = byValue.filter(
      (_, i) => wins.includes(winners[i]) && byValue[i][1].length === grid.policies.length,
    );
    const on: ComparisonOn = (other) => ({
      ...comparisonOf(grid.policies, clock, other),
      sampled: "",
      scores: [
        {
          log: "",
          samples: grid.policies.map((_, i) => [
            meanOf(values.map(([, runs]) => runs[i].metrics[other])),
          ]),
        },
      ],
    });
    const except: MetricId[] = showsDeadlines(grid.policies, parameters)
      ? [metric]
      : [metric, "deadlinesMet"];
    const worse = place > 0 ? worseMetrics(on, except, place) : [];
    return worse.length > 0
      ? `But there ${who} is worse than ${grid.policies[0].name} in ${listed.format(worse)}.`
      : [];
  });
  const varied = inSentence(grid.measure.label);
  const isOnNodes = grid.workload.machine === "nodes";
  const waits = finished.map(
    ({ value, metrics }) =>
      `${formatDuration(metrics.meanWait)} at ${formatValue(value, grid.measure.unit, clock)}`,
  );
  return [
    isOnNodes && grid.policies.length === 1
      ? `Mean wait by ${varied}: ${listed.format(waits)}.`
      : `${METRICS[metric].label} by ${varied}: the best is ${byWinner.map(([who, all]) => `${who} at ${where(all)}`).join("; ")}.${costs.map((cost) => ` ${cost}`).join("")}`,
    ...(isOnNodes && new Set(finished.map(({ metrics }) => metrics.jobs)).size > 1
      ? [
          "At some values jobs can never start, and are left out, which flatters those values. The table counts the jobs of each.",
        ]
      : []),
    ...(unaffected.length > 0
      ? [`These values make no difference to ${unaffected.join("; ")}.`]
      : []),
    isOnNodes
      ? "Each point is the mean of its replays. A difference whose interval includes zero may be chance."
      : "Each point is one run, so small differences may be chance.",
  ];
}

const DRAWN = ["meanBoundedSlowdown", "meanWait", "p95Wait", "maxWait", "utilisation"] as const;

export function present([run]: RunView<SweepParameters, Trials>[], { only, seek }: Viewport) {
  const { jobs, parameters, result } = run;
  if (run.inputs.length > 0)
    return { tables: findingsAndOthers(result.tables), figures: { all: figuresAcrossLogs(run) } };
  const grid = gridOf(jobs, parameters);
  const finished = finishedIn(grid, result.model);
  // A pinned figure may be the deadlines figure, even where the page would omit it.
  const withDeadlines =
    showsDeadlines(grid.policies, parameters) || (only?.figure ?? seek) === "sweep-deadlinesMet";
  const metrics = DEADLINE_PARAMETERS.includes(parameters.parameter)
    ? (["deadlinesMet", ...DRAWN] as const)
    : [...DRAWN, ...(withDeadlines ? (["deadlinesMet"] as const) : [])];
  const figures = metrics.map((metric) =>
    metricFigure(
      {
        id: `sweep-${metric}`,
        title: `${METRICS[metric].label} against ${inSentence(grid.measure.label)}`,
        hint: `One line per policy; ${BETTER_SIGN[metric] < 0 ? "lower" : "higher"} is better`,
        clock: jobs.clock,
        x: tightAxis(grid.measure, grid.values),
      },
      METRICS[metric],
      grid.policies.map((each) => ({
        ...each,
        marks: finished
          .filter(({ policy }) => policy === each)
          .map(({ value, metrics }) => ({ x: value, y: metrics[metric] })),
      })),
    ),
  );
  return {
    tables: findingsAndOthers(result.tables),
    figures: {
      all: figures.map((figure) => withVerdict(figure, result.model[grid.runs.length]?.verdict)),
    },
  };
}
