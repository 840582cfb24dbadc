import { max, mean, range, variance } from "d3-array";
import { expect, test } from "vitest";
import { fitAutoregression } from "../../math/autoregression";
import { firstOrder, simulated } from "../../testing/series";
import { outlookOf, peakBound, replay, runningTime } from "./running-time";

const modelOf = (coefficients, mean, sigma) => ({
  coefficients: Float64Array.from(coefficients),
  mean,
  variance: sigma ** 2,
});
const easing = outlookOf(modelOf([0.5], 1, 0.2), Float64Array.of(2), 20);

test("a load that eases from 2 to 1", () => {
  expect([...easing.meanVariances.subarray(0, 3)]).toEqual(
    [0.04, 0.0325, 0.02806].map((each) => expect.closeTo(each, 5)),
  );
  expect(runningTime(easing, 2, 0.95)).toEqual({
    expected: expect.closeTo(4.429, 3),
    low: expect.closeTo(3.862, 3),
    high: expect.closeTo(4.968, 3),
  });
});

test("the variance of the mean load sums all covariances, as a simulation confirms", () => {
  const { meanVariances } = outlookOf(modelOf([0.6, 0.3], 0, 1), new Float64Array(2), 10);
  expect(meanVariances[9]).toBeCloseTo(1.4198, 4);
  const runs = simulated(200_000, (x, i, noise) => {
    const before = (lag) => (i % 10 >= lag ? x[i - lag] : 0);
    return 0.6 * before(1) + 0.3 * before(2) + noise;
  });
  const means = range(0, runs.length, 10).map((first) => mean(runs.subarray(first, first + 10)));
  expect(variance(means)).toBeCloseTo(meanVariances[9], 1);
});

test("a discount spares the task the first of the load", () => {
  const steady = outlookOf(modelOf([], 1, 0), new Float64Array(0), 5);
  const supplied = 1 / (2 - Math.exp(-1 / 4.5));
  expect(runningTime(steady, supplied, 0.95, 4.5).expected).toBeCloseTo(1, 9);
  expect(runningTime(steady, supplied, 0.95).expected).toBeCloseTo(2 * supplied, 9);
});

test("past the outlook, the mean load holds", () => {
  const steady = outlookOf(modelOf([], 3, 0), new Float64Array(0), 5);
  expect(runningTime(steady, 10, 0.95).expected).toBe(40);
});

test("each step of a replay supplies 1 / (1 + load)", () => {
  expect(replay(Float64Array.of(1, 3, 0), 1.25)).toBe(2.5);
  expect(replay(Float64Array.of(1, 3, 0), 2)).toBeNaN();
});

/** In 2,000 trials on first-order values, each fitted afresh. */
function shareOfTrials(steps, holds) {
  const values = firstOrder(2000 + 2000 * 60, { phi: 0.9, mean: 1, sigma: 0.1 });
  return mean(range(2000, values.length, 60), (known) => {
    const past = values.subarray(known - 2000, known);
    return +holds(outlookOf(fitAutoregression(past, 16), past, steps), values.subarray(known));
  });
}

test("95% intervals hold 90–97% of the running times", () => {
  const coverage = shareOfTrials(60, (outlook, future) => {
    const { low, high } = runningTime(outlook, 10, 0.95);
    return low <= replay(future, 10) && replay(future, 10) <= high;
  });
  expect(coverage).toBeGreaterThanOrEqual(0.9);
  expect(coverage).toBeLessThanOrEqual(0.97);
});

test("the 95% bound on memory holds in 95% of trials, but not in all", () => {
  const held = shareOfTrials(
    30,
    (outlook, future) => max(future.subarray(0, 30)) <= peakBound(outlook, 0.95),
  );
  expect(held).toBeGreaterThanOrEqual(0.95);
  expect(held).toBeLessThan(0.995);
});
