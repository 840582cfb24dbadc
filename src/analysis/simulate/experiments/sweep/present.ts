import type { Presentation, Shown, Viewport } from "../../../../result/analysis";
import { inSentence } from "../../../../result/format";
import { snugAxis } from "../../../charts/axes";
import { metricFigure } from "../../../experiments/curves";
import { METRICS } from "../../values";
import { GAINS } from "../parameters";
import type { Trials } from "../trials";
import type { SweepParameters } from "./declaration";
import { gridOf } from "./grid";
import { FOR_DEADLINES, finishedIn, showsDeadlines } from "./run";

const DRAWN = ["meanBoundedSlowdown", "meanWait", "p95Wait", "maxWait", "utilisation"] as const;

export function present(
  [{ jobs, parameters, result }]: Shown<SweepParameters, Trials>[],
  { only, seek }: Viewport,
): Presentation {
  const grid = gridOf(jobs, parameters);
  const finished = finishedIn(grid, result.model);
  // A pin may ask for the figure of deadlines.
  const withDeadlines =
    showsDeadlines(grid, parameters.parameter) || (only?.figure ?? seek) === "sweep-deadlinesMet";
  const metrics = FOR_DEADLINES.includes(parameters.parameter)
    ? (["deadlinesMet", ...DRAWN] as const)
    : [...DRAWN, ...(withDeadlines ? (["deadlinesMet"] as const) : [])];
  const figures = metrics.map((metric) =>
    metricFigure(
      {
        id: `sweep-${metric}`,
        hint: `Each policy's, by ${inSentence(grid.measure.label)}; ${GAINS[metric] < 0 ? "lower" : "higher"} is better`,
        clock: jobs.clock,
        x: snugAxis(grid.measure, grid.values),
      },
      METRICS[metric],
      grid.contenders.map((each) => ({
        ...each,
        marks: finished
          .filter(({ contender }) => contender === each)
          .map(({ value, metrics }) => ({ x: value, y: metrics[metric] })),
      })),
    ),
  );
  return { stats: [], tables: result.tables, figures };
}
