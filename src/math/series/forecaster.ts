import { type Autoregression, nextValue } from "../autoregression";

/** The values that follow the first `known` ones, told from those alone. */
export type Forecaster = (known: number) => Float64Array;

export interface Setting {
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

export function lastValue({ values, horizon }: Setting): Fitted {
  return { forecast: (known) => new Float64Array(horizon).fill(values[known - 1]) };
}

/** Beyond a day ahead, the latest known day repeats. */
export function sameTimeYesterday({ values, horizon, stepsADay }: Setting): Fitted {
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
