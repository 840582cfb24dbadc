import { expect, test } from "vitest";
import { firstOrder } from "../../testing/series";
import { backTest } from "./back-test";
import { lastValue } from "./forecaster";

function ofLastValue(values, training, horizon, measured = values.map(() => 1)) {
  const setting = { values, training, horizon };
  return backTest(lastValue(setting).forecast, setting, measured);
}
const ramp = new Float64Array(40).map((_, i) => 2 * i);

test("each lead is scored from every origin of the test", () => {
  const { leads, ahead } = ofLastValue(ramp, 30, 2);
  expect(leads).toEqual([
    { forecasts: 10, squared: 4, absolute: 2, coverage: 1, width: 0 },
    { forecasts: 9, squared: 16, absolute: 4, coverage: 1, width: 0 },
  ]);
  expect(ahead[1]).toMatchObject({ value: 78, low: 82, high: 82 });
});

test("a step with no sample is neither an origin nor a target", () => {
  const values = ramp.with(35, ramp[34]);
  const [lead] = ofLastValue(
    values,
    30,
    1,
    values.map((_, i) => +(i !== 35)),
  ).leads;
  expect(lead).toMatchObject({ forecasts: 8, absolute: 2 });
});

test("intervals hold 90% of a random walk, and widen with the root of the lead", () => {
  const { leads } = ofLastValue(firstOrder(12_000, { phi: 1, mean: 1000 }), 4000, 4);
  for (const { coverage } of leads) expect(coverage).toBeCloseTo(0.9, 1.5);
  expect(leads[0].width).toBeCloseTo(2 * 1.645, 0.5);
  expect(leads[3].width / leads[0].width).toBeCloseTo(2, 0.5);
});

test("an interval reaches below zero only once a value has", () => {
  const values = new Float64Array(40).map((_, i) => (i % 2 ? 0 : 5));
  expect(ofLastValue(values, 30, 1).ahead[0].low).toBe(0);
  expect(ofLastValue(values.with(0, -1), 30, 1).ahead[0].low).toBe(-5);
});
