import { range } from "d3-array";
import type { Log } from "../../../contracts/logs";
import type { IssuedForecasts } from "../../../engines/prediction/forecasting";
import { type Scores, scoresOf } from "../../../engines/prediction/scores";
import {
  byLogTable,
  type Comparison,
  describeAcrossLogs,
  geometricMean,
  paperTable,
  ratioFigure,
  whatGotWorse,
} from "../../../figures/across-logs";
import { CATEGORY_COLOURS } from "../../../figures/figure";
import { indicesWhere } from "../../../math/order";
import type { Jobs } from "../../../trace/jobs";
import { SCORES } from "../declaration";

/** Neighbouring jobs are alike, so an interval comes from stretches of the log and not from jobs. */
const STRETCHES = 20;

const SIGNS = { accuracy: 1, meanAbsoluteError: -1, underestimated: -1 };
type Score = keyof typeof SIGNS;

/** For each score, its value in each stretch. They are weighted, so that their mean is the whole log's. */
export type Samples = Record<Score, number[]>;

export function samplesOf(jobs: Jobs, issued: IssuedForecasts): Samples {
  const rows = indicesWhere(jobs.count, (job) => !Number.isNaN(issued.percentile[job]));
  const count = Math.min(STRETCHES, rows.length);
  const edge = (stretch: number) => Math.floor((stretch * rows.length) / count);
  const all = range(count).map((i) => scoresOf(jobs, issued, rows.subarray(edge(i), edge(i + 1))));
  const of = (score: keyof Scores) =>
    all.map((each) => (each[score] * each.jobs * count) / rows.length);
  return {
    accuracy: of("accuracy"),
    meanAbsoluteError: of("meanAbsoluteError"),
    underestimated: of("underestimated"),
  };
}

/** `samples` has, for each log, those of each predictor. The baseline is last-two, or else the first. */
export function acrossLogs(
  logs: Log[],
  names: string[],
  samples: (Samples | undefined)[][],
  own: string[],
) {
  const baseline = Math.max(0, names.indexOf("last-two"));
  const on = (score: Score): Comparison => ({
    kind: "predictor",
    methods: names.map((name, colour) => ({ name, colour })),
    baseline,
    measure: SCORES[score],
    sign: SIGNS[score],
    sampled: `${STRETCHES} successive stretches of each log`,
    clock: logs[0].jobs.clock,
    scores: logs.map(({ name }, i) => ({
      log: name,
      samples: samples[i].map((each) => each?.[score] ?? []),
    })),
  });
  const [accuracy, error] = [on("accuracy"), on("meanAbsoluteError")];
  const ranked = range(names.length)
    .filter((i) => i !== baseline)
    .sort(
      (a, b) =>
        (geometricMean(accuracy.scores, b, baseline) || 0) -
        (geometricMean(accuracy.scores, a, baseline) || 0),
    );
  // The user's own predictors get a verdict, and so does the best.
  const judged = ranked.filter((i, place) => place === 0 || own.includes(names[i]));
  const verdicts = judged.map((i) => {
    const worse = whatGotWorse([error, on("underestimated")], i, accuracy);
    return [names[i], describeAcrossLogs(accuracy, i, worse)] as const;
  });
  const drawn = [baseline, ...new Set([...judged, ...ranked])].slice(0, CATEGORY_COLOURS / 2);
  const some = (comparison: Comparison): Comparison => ({
    ...comparison,
    baseline: 0,
    methods: drawn.map((i, colour) => ({ name: names[i], colour })),
    scores: comparison.scores.map((each) => ({
      ...each,
      samples: drawn.map((i) => each.samples[i]),
    })),
  });
  return {
    verdicts: Object.fromEntries(verdicts),
    paper: [paperTable(accuracy), paperTable(error, "errors-across-logs")],
    byLog: [byLogTable(accuracy), byLogTable(error, "errorsByLog")].map(
      ({ colours, ...table }) => table,
    ),
    figures: [ratioFigure(some(accuracy)), ratioFigure(some(error), "error-ratios")],
  };
}
