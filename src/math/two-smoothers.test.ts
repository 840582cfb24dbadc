import { range } from "d3-array";
import { expect, test } from "vitest";
import { simulated } from "../testing/series";
import { DEFAULT_CONSTANTS, differenceVariance, TwoSmoothers } from "./two-smoothers";

function alarmsIn(values, constants = {}) {
  const detector = new TwoSmoothers({ ...DEFAULT_CONSTANTS, ...constants });
  return range(values.length).filter((i) => detector.add(values[i]));
}

const step = [...Array(30).fill(0), ...Array(30).fill(1)];
const trials = (levelAt) =>
  range(1, 301).map((seed) => alarmsIn(simulated(130, (_, i, noise) => levelAt(i) + noise, seed)));

test("the smoothers part after a step, and close again", () => {
  expect(differenceVariance(DEFAULT_CONSTANTS)).toBeCloseTo(0.4031, 4);
  const detector = new TwoSmoothers(DEFAULT_CONSTANTS);
  const differences = [0, 1, 1, 1].map((y) => detector.add(y) || detector.difference);
  expect(differences).toEqual([0, 0.6, 0.54, 0.4185].map((each) => expect.closeTo(each, 9)));
});

test("a step raises one alarm, when the constants say", () => {
  expect(alarmsIn(step)).toEqual([32]);
  expect(alarmsIn(step, { runLength: 1 })).toEqual([30]);
  expect(alarmsIn(step, { threshold: 20 })).toEqual([]);
  expect(alarmsIn(step, { warmUp: 50 })).toEqual([]);
});

test("noise raises under one alarm in a thousand values", () => {
  expect(alarmsIn(simulated(50_000, (_, __, noise) => noise)).length).toBeLessThan(50);
});

test.each([
  [3, 0.41],
  [4, 0.83],
  [6, 1],
])("a step of %d deviations is caught within five values about %d of the time", (size, share) => {
  const caught = trials((i) => (i < 120 ? 0 : size)).filter((alarms) =>
    alarms.some((i) => i >= 120 && i < 125),
  );
  expect(Math.abs(caught.length / 300 - share)).toBeLessThan(0.08);
});

test("a lone spike raises no alarm", () => {
  const alarms = trials((i) => (i === 120 ? 30 : 0)).flat();
  expect(alarms.filter((i) => i >= 120 && i < 125).length).toBeLessThanOrEqual(1);
});

test("values that keep switching between two levels raise an alarm at few of the switches", () => {
  const switching = simulated(5000, (_, i, noise) => 5 * (Math.floor(i / 8) % 2) + noise / 10);
  expect(alarmsIn(switching).length).toBeLessThan(5000 / 8 / 5);
});
