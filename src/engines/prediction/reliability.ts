import { mean } from "d3-array";
import { boostTrees } from "../../math/learning/boosted-trees";
import type { Jobs } from "../../trace/jobs";
import { forecastAccuracy } from "../../trace/metrics";
import { classLadder } from "./class-ladder";
import { Examples, FEATURES, featureSource } from "./features";
import { intervalOf } from "./forecasting";
import { logOf, type Predictor, take } from "./predictor";

export const LEAST_EXAMPLES = 200;
const BETWEEN_FITS = 2000;
const MOST_EXAMPLES = 10_000;

const FEATURE_NAMES = [
  ...FEATURES,
  "The forecast",
  "Interval width",
  "Class size",
  "Last accuracy",
  "Recent accuracy",
];

/** The accuracy expected of each job's forecast, by the trees and by their baselines. NaN before the first fit. */
export interface Expectations {
  trees: Float64Array;
  constant: Float64Array;
  recent: Float64Array;
  /** The squared error that each feature removed, over all fits. */
  gains: Map<string, number>;
}

/** A predictor that also learns, from its own past forecasts, how accurate each new one will be. */
export function withExpectedAccuracy(jobs: Jobs, base: Predictor, classes: string) {
  const source = featureSource(jobs, classes);
  const ladderOf = classLadder(jobs, classes, () => ({ count: 0, latest: [] as number[] }));
  const examples = new Examples(MOST_EXAMPLES);
  const points = new Map<number, number>();
  const column = () => new Float64Array(jobs.count).fill(NaN);
  const expected: Expectations = {
    trees: column(),
    constant: column(),
    recent: column(),
    gains: new Map(),
  };
  let [due, total] = [LEAST_EXAMPLES, 0];
  let estimate: ((features: number[]) => number) | undefined;

  function refit() {
    const trees = boostTrees(...examples.latest());
    for (const [i, name] of FEATURE_NAMES.entries())
      expected.gains.set(name, (expected.gains.get(name) ?? 0) + trees.gains[i]);
    estimate = trees.estimate;
    due = examples.count + Math.min(examples.count, BETWEEN_FITS);
  }

  const predictor: Predictor = {
    forecast(job, now) {
      if (examples.count >= due) refit();
      const forecast = base.forecast(job, now);
      const { low, high } = intervalOf(forecast);
      const { count, latest } = ladderOf(job).reduce((_, narrower) => narrower);
      const recentAccuracy = mean(latest);
      const features = [
        ...source.of(job, now),
        logOf(forecast.point),
        Math.log(high / low),
        count,
        latest.at(-1) ?? NaN,
        recentAccuracy ?? NaN,
      ];
      examples.pending.set(job, features);
      points.set(job, forecast.point);
      if (estimate) {
        expected.trees[job] = Math.min(Math.max(estimate(features), 0), 1);
        expected.constant[job] = total / examples.count;
        expected.recent[job] = recentAccuracy ?? expected.constant[job];
      }
      return forecast;
    },
    start: base.start,
    learn(job, runtime, now) {
      base.learn(job, runtime, now);
      source.learn(job, runtime, now);
      const accuracy = forecastAccuracy(take(points, job) ?? NaN, runtime);
      examples.finish(job, accuracy);
      total += accuracy;
      for (const history of ladderOf(job)) {
        history.count++;
        if (history.latest.push(accuracy) > 10) history.latest.shift();
      }
    },
    forget(job) {
      base.forget(job);
      source.forget(job);
      examples.pending.delete(job);
      points.delete(job);
    },
  };
  return { predictor, expected };
}
