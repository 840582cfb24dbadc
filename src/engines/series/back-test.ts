import { range } from "d3-array";
import { countAtMost } from "../../math/order";
import type { Forecaster, ForecastProblem } from "./forecaster";

export const TRAINING_SHARE = 0.7;
/**
 * Errors are collected from this point in the training part, so that the first test forecasts have
 * intervals.
 */
const WARM_UP_FROM = 0.85;
export const ERRORS_KEPT = 500;
const STRETCHES = 10;

/** A forecast, and the ends of its 90% and 50% intervals. */
export type Fan = Record<"value" | "low" | "high" | "innerLow" | "innerHigh", number>;

export interface LeadScore {
  forecasts: number;
  squared: number;
  absolute: number;
  /** Of the 90% interval. */
  coverage: number;
  width: number;
}

export interface BackTest {
  /** Means for each lead. */
  leads: LeadScore[];
  /** The squared errors of all leads, summed in equal stretches of the test. */
  stretches: Float64Array;
  /** From the end of the series. */
  ahead: Fan[];
  /** For the nearest and the furthest lead, what was forecast for each step of the test. */
  tracks: (Record<"value" | "low" | "high", Float64Array> & { lead: number })[];
}

/**
 * Forecasts from every measured step after the training part. Each interval comes from the latest
 * errors at its lead that were known by then. Forecasts are capped at `ceiling`, and floored at
 * zero until a negative value has been seen.
 */
export function backTest(
  forecast: Forecaster,
  { values, training, horizon }: ForecastProblem,
  measured: Uint8Array,
  ceiling = Infinity,
): BackTest {
  const { length } = values;
  const first = Math.floor(WARM_UP_FROM * training);
  const issued = range(first, length + 1).map(forecast);
  const firstNegative = values.findIndex((value) => value < 0);
  const stretches = new Float64Array(STRETCHES);
  const test: BackTest = { leads: [], stretches, ahead: [], tracks: [] };

  for (let lead = 0; lead < horizon; lead++) {
    const errors = new LatestErrors();
    const bounded = (known: number, value: number) =>
      Math.min(ceiling, firstNegative < 0 || firstNegative >= known ? Math.max(0, value) : value);
    const pointAt = (known: number) => bounded(known, issued[known - first][lead]);
    const counts = (known: number) =>
      known >= first && measured[known - 1] && measured[known + lead];
    const [value, low, high] = [0, 1, 2].map(() => new Float64Array(length - training).fill(NaN));
    const sums = { forecasts: 0, squared: 0, absolute: 0, coverage: 0, width: 0 };
    const endAt = (known: number, share: number) =>
      bounded(known, pointAt(known) + errors.quantile(share));

    for (let known = first; known <= length; known++) {
      const settled = known - 1 - lead;
      if (counts(settled)) errors.add(values[known - 1] - pointAt(settled));
      if (known < training || !counts(known)) continue;
      const actual = values[known + lead];
      const at = known + lead - training;
      value[at] = pointAt(known);
      low[at] = endAt(known, 0.05);
      high[at] = endAt(known, 0.95);
      const error = actual - value[at];
      // Adding an error to a forecast rounds, and a series in whole numbers often lies on an end.
      const slack = 1e-12 * Math.abs(actual);
      sums.forecasts++;
      sums.squared += error * error;
      sums.absolute += Math.abs(error);
      sums.coverage += Number(low[at] - slack <= actual && actual <= high[at] + slack);
      sums.width += high[at] - low[at];
      stretches[Math.floor((STRETCHES * at) / value.length)] += error * error;
    }

    const { forecasts, squared, absolute, coverage, width } = sums;
    test.leads.push({
      forecasts,
      squared: squared / forecasts,
      absolute: absolute / forecasts,
      coverage: coverage / forecasts,
      width: width / forecasts,
    });
    test.ahead.push({
      value: pointAt(length),
      low: endAt(length, 0.05),
      high: endAt(length, 0.95),
      innerLow: endAt(length, 0.25),
      innerHigh: endAt(length, 0.75),
    });
    if (lead === 0 || lead === horizon - 1) test.tracks.push({ lead: lead + 1, value, low, high });
  }
  return test;
}

class LatestErrors {
  readonly #inTurn: number[] = [];
  readonly #ascending: number[] = [];

  add(error: number): void {
    const ascending = this.#ascending;
    ascending.splice(countAtMost(ascending, error), 0, error);
    const expired = this.#inTurn[this.#inTurn.push(error) - 1 - ERRORS_KEPT];
    if (expired !== undefined) ascending.splice(countAtMost(ascending, expired) - 1, 1);
  }

  /** The order statistic of conformal prediction, rounded outwards. With too few errors, the extreme one. */
  quantile(share: number): number {
    const { length } = this.#ascending;
    const rank = (share < 0.5 ? Math.floor : Math.ceil)(share * (length + 1));
    return this.#ascending[Math.min(Math.max(rank, 1), length) - 1] ?? 0;
  }
}
