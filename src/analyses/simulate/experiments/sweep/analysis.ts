import { groups, least } from "d3-array";
import type { Result, RunContext, RunView } from "../../../../contracts/analysis";
import { computeParts, incompleteNote, wantedParts } from "../../../../contracts/experiment";
import { tightAxis } from "../../../../figures/charts/axes";
import { metricFigure } from "../../../../figures/charts/metric-curves";
import { findingsAndOthers, findingsTable } from "../../../../figures/findings";
import type { Viewport } from "../../../../figures/presentation";
import { columnsOf } from "../../../../figures/table";
import type { Clock } from "../../../../math/calendar";
import { formatValue, inSentence, listed } from "../../../../trace/format";
import type { Jobs } from "../../../../trace/jobs";
import { METRIC_COLUMNS, METRICS, shownColumns } from "../../values";
import { anyUsesDeadlines, machineOverrideNote } from "../compared-policies";
import { BETTER_SIGN } from "../parameters";
import { baseMachine, scoredReplay, type Trials } from "../trials";
import type { SweepParameters } from "./declaration";
import { gridOf } from "./grid";

/** The parameters that only concern deadlines. */
const DEADLINE_PARAMETERS = ["confidence", "giveUp", "slack"];

const showsDeadlines = ({ policies }: Grid, parameter: string) =>
  DEADLINE_PARAMETERS.includes(parameter) || anyUsesDeadlines(policies);

export const parts = (jobs: Jobs, parameters: SweepParameters) =>
  wantedParts(gridOf(jobs, parameters).runs.length, parameters.only);

export function run(
  jobs: Jobs,
  parameters: SweepParameters,
  context: RunContext<Trials>,
): Result<Trials> {
  const { clock } = jobs;
  const { parameter } = parameters;
  const grid = gridOf(jobs, parameters);
  const trials = computeParts(parts(jobs, parameters), context, (part, onProgress) => {
    const { policy, value } = grid.runs[part];
    return scoredReplay(jobs, policy.with({ [parameter]: value }), onProgress);
  });
  const finished = finishedIn(grid, trials);
  const { machine, description, ignored, notes } = baseMachine(jobs, grid.workload);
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
          ...findingsOn(grid, trials, parameter, clock),
          ...incompleteNote(trials, grid.runs.length),
        ],
        Machine: [...about, ...machineOverrideNote(parameters)],
      }),
      {
        id: "runs",
        title: "Runs",
        clock,
        sortable: true,
        ...shownColumns(
          [
            ...columnsOf({ policy: ["Policy", "text"] }),
            { key: "value", ...grid.measure },
            ...METRIC_COLUMNS.filter(({ key }) => key !== "processors"),
          ],
          showsDeadlines(grid, parameter),
        ),
        rows: finished.map(({ policy, value, metrics }) => ({
          policy: policy.name,
          value,
          ...metrics,
        })),
        colours: finished.map(({ policy }) => policy.colour),
      },
    ],
    columns: {},
    notes: [...about, ...notes],
    model: trials,
  };
}

type Grid = ReturnType<typeof gridOf>;

const finishedIn = ({ runs }: Grid, trials: Trials) =>
  runs.flatMap((each, part) => {
    const metrics = trials[part];
    return metrics ? { ...each, metrics } : [];
  });

function findingsOn(grid: Grid, trials: Trials, parameter: string, clock: Clock): string[] {
  const metric = DEADLINE_PARAMETERS.includes(parameter) ? "deadlinesMet" : "meanBoundedSlowdown";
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
  const varied = inSentence(grid.measure.label);
  return [
    `${METRICS[metric].label} by ${varied}: the best is ${byWinner.map(([who, all]) => `${who} at ${where(all)}`).join("; ")}.`,
    ...(unaffected.length > 0
      ? [`These values make no difference to ${unaffected.join("; ")}.`]
      : []),
    "Each point is one run, so small differences may be chance.",
  ];
}

const DRAWN = ["meanBoundedSlowdown", "meanWait", "p95Wait", "maxWait", "utilisation"] as const;

export function present(
  [{ jobs, parameters, result }]: RunView<SweepParameters, Trials>[],
  { only, seek }: Viewport,
) {
  const grid = gridOf(jobs, parameters);
  const finished = finishedIn(grid, result.model);
  // A pinned figure may be the deadlines figure, even where the page would omit it.
  const withDeadlines =
    showsDeadlines(grid, parameters.parameter) || (only?.figure ?? seek) === "sweep-deadlinesMet";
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
  return { tables: findingsAndOthers(result.tables), figures: { all: figures } };
}
