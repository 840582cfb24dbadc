import { range } from "d3-array";
import { pairedDifference } from "../../../../math/intervals";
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
