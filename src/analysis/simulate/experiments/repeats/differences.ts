import { deviation, mean, range } from "d3-array";
import jStat from "jstat";
import type { MetricId } from "../../values";
import { type Contender, contendersIn } from "../contenders";
import type { Trials } from "../trials";
import type { RepeatsParameters } from "./declaration";

/** Each policy's metric in each repeat; NaN where that run has not been made. */
export function outcomesOf(
  parameters: RepeatsParameters,
  trials: Trials,
  metric: MetricId = parameters.metric,
) {
  return contendersIn(parameters.policies, parameters).map((contender, place, { length }) => ({
    ...contender,
    values: range(parameters.repeats).map(
      (repeat) => trials[repeat * length + place]?.[metric] ?? NaN,
    ),
  }));
}

/** The mean of paired differences, with Student's 95% interval. */
export function pairedDifference(values: number[], baseline: number[]) {
  const differences = values.map((value, i) => value - baseline[i]).filter(Number.isFinite);
  const pairs = differences.length;
  const difference = mean(differences) ?? NaN;
  const reach =
    pairs < 2
      ? NaN
      : (jStat.studentt.inv(0.975, pairs - 1) * (deviation(differences) ?? NaN)) / Math.sqrt(pairs);
  return { pairs, differences, difference, low: difference - reach, high: difference + reach };
}

export interface Difference extends ReturnType<typeof pairedDifference> {
  policy: Contender;
  against: Contender;
}

/** Of each policy from each one before it, those from the first coming first. */
export function differencesOf(parameters: RepeatsParameters, trials: Trials): Difference[] {
  const outcomes = outcomesOf(parameters, trials);
  return outcomes.flatMap((against, i) =>
    outcomes
      .slice(i + 1)
      .map((policy) => ({ policy, against, ...pairedDifference(policy.values, against.values) })),
  );
}
