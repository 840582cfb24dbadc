import { range } from "d3-array";
import { levenbergMarquardt } from "ml-levenberg-marquardt";
import { type Autoregression, nextValue } from "../../math/autoregression";

/** Forecasts the values after the first `known`, using only those. */
export type Forecaster = (known: number) => Float64Array;

export interface ForecastProblem {
  /** At even steps. A method may fit itself only to the first `training` of them. */
  values: Float64Array;
  training: number;
  /** How many steps each forecast covers. */
  horizon: number;
  stepsADay: number;
}

export interface Fitted {
  forecast: Forecaster;
  /** What the fitting chose, in words. */
  form?: string;
}

export function lastValue({ values, horizon }: ForecastProblem): Fitted {
  return { forecast: (known) => new Float64Array(horizon).fill(values[known - 1]) };
}

/** Beyond a day ahead, the latest known day repeats. */
export function sameTimeYesterday({ values, horizon, stepsADay }: ForecastProblem): Fitted {
  const day = Math.round(stepsADay);
  return {
    forecast: (known) =>
      new Float64Array(horizon).map((_, lead) => values[known - day + (lead % day)]),
  };
}

/** Feeds an autoregression its own forecasts. */
export function iterate(model: Autoregression, past: Float64Array, steps: number): Float64Array {
  const recent = past.subarray(Math.max(0, past.length - model.coefficients.length));
  const path = new Float64Array(recent.length + steps);
  path.set(recent);
  for (let i = recent.length; i < path.length; i++) path[i] = nextValue(model, path, i);
  return path.subarray(recent.length);
}

const ITERATIONS = 25;

export const sumOfSquares = (values: Float64Array) =>
  values.reduce((sum, value) => sum + value * value, 0);

/** Fits parameters between 0 and 1 by least squares, and returns them with Akaike's criterion. */
export function fitShares(start: number[], errorsOf: (shares: number[]) => Float64Array) {
  const sharesOf = (logits: number[]) => logits.map((logit) => 1 / (1 + Math.exp(-logit)));
  const first = errorsOf(start);
  // The optimiser's damping and tolerance are absolute, so the errors are given a standard size.
  const size = Math.sqrt(sumOfSquares(first));
  const optimum = () =>
    levenbergMarquardt(
      { x: range(first.length), y: new Float64Array(first.length) },
      (logits) => {
        const errors = errorsOf(sharesOf(logits));
        return (i) => errors[i] / size;
      },
      {
        initialValues: start.map((share) => Math.log(share / (1 - share))),
        maxIterations: ITERATIONS,
        gradientDifference: 1e-4,
      },
    ).parameterValues;
  const shares = start.length > 0 && size > 0 ? sharesOf(optimum()) : start;
  const criterion = first.length * Math.log(sumOfSquares(errorsOf(shares))) + 2 * shares.length;
  return { shares, criterion };
}
