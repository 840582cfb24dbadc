import { randomPareto, randomPoisson } from "d3-random";
import { expect, test } from "vitest";
import { seededRandom } from "./random";
import { autocorrelation, decompose, varianceTime } from "./time-series";

test("autocorrelation divides by the whole series' sum of squares", () => {
  expect(autocorrelation(Float64Array.of(1, 2, 3, 4, 5), 3)).toEqual([0.4, -0.1, -0.4]);
  expect(autocorrelation(Float64Array.of(0.1, 0.1, 0.1), 2)).toEqual([]);
});

test("a line plus a cycle is taken apart exactly, whatever its phase", () => {
  const pattern = [3, -1, -2, 0];
  const values = Float64Array.from({ length: 20 }, (_, i) => 10 + i / 2 + pattern[(i + 3) % 4]);
  const { trend, cycle, remainder } = decompose(values, 4, 3);
  expect([...cycle]).toEqual(pattern);
  expect([...trend.subarray(0, 4)]).toEqual([NaN, NaN, 11, 11.5]);
  expect([...remainder.subarray(2, 18)]).toEqual(Array(16).fill(0));
});

test("random arrivals have a Hurst parameter of a half, and bursts of heavy-tailed length more", () => {
  const random = seededRandom(2);
  const steady = Float64Array.from({ length: 2 ** 16 }, randomPoisson.source(random)(0.3));
  expect(varianceTime(steady).hurst).toBeCloseTo(0.5, 1);

  // On and off periods with a tail index of 1.4 have H = (3 − 1.4) / 2.
  const length = randomPareto.source(random)(1.4);
  const bursty = new Float64Array(2 ** 16);
  for (let source = 0; source < 20; source++) {
    for (let at = 0; at < bursty.length; at += Math.round(length())) {
      for (const end = Math.min(at + Math.round(length()), bursty.length); at < end; at++)
        bursty[at]++;
    }
  }
  expect(Math.abs(varianceTime(bursty).hurst - 0.8)).toBeLessThan(0.1);
});
