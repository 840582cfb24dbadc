import { range } from "d3-array";
import { randomBernoulli, randomBeta } from "d3-random";
import { expect, test } from "vitest";
import { seededRandom } from "./random";
import { constantsOf, sampledMean } from "./sampled-mean";

test("the constants, and the draws of a constant", () => {
  expect(Object.values(constantsOf(0.1, 0.05))).toEqual(
    [1059.86, 182.05, 5055.24].map((each) => expect.closeTo(each, 1)),
  );
  expect(sampledMean(() => 0.5, 0.1, 0.05)).toEqual({
    mean: 0.5,
    draws: [365, 2028, 1014],
    isGuaranteed: true,
  });
});

test.each([
  ["uniform", (random) => random, 0.5],
  ["Bernoulli", (random) => randomBernoulli.source(random)(0.1), 0.1],
  ["beta", (random) => randomBeta.source(random)(0.5, 9.5), 0.05],
])("it seldom misses the mean of %s draws", (_, drawsOf, mean) => {
  const draw = drawsOf(seededRandom(1));
  const misses = range(40).filter(
    () => Math.abs(sampledMean(draw, 0.1, 0.05).mean / mean - 1) > 0.1,
  );
  expect(misses.length).toBeLessThanOrEqual(2);
});

test("stopped early, it gives the plain mean and no guarantee", () => {
  const values = [0.25, 0.75];
  expect(sampledMean(() => values.pop() ?? NaN, 0.1, 0.05)).toEqual({
    mean: 0.5,
    draws: [2],
    isGuaranteed: false,
  });
});
