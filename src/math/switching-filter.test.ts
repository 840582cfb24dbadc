import { mean, range, sum } from "d3-array";
import jStat from "jstat";
import { expect, test } from "vitest";
import { simulated } from "../testing/series";
import { bestMixture, mixtureCdf, mixtureQuantile, responsibilities } from "./mixture";
import { seededRandom } from "./random";
import { SwitchingFilter } from "./switching-filter";

const single = () =>
  new SwitchingFilter([{ chance: 1, level: 0, uncertainty: 1, drift: 1, noise: 2, next: [1] }]);

const twoRegimes = (noise, stay) =>
  new SwitchingFilter([
    { chance: 0.5, level: 4, uncertainty: 0, drift: 0, noise, next: [stay, 1 - stay] },
    { chance: 0.5, level: 8, uncertainty: 0, drift: 0, noise, next: [1 - stay, stay] },
  ]);

/** The forecast before each value. */
const forecastsOf = (filter, values) =>
  Array.from(values, (y) => {
    const mixture = filter.forecast();
    filter.add(y);
    return { y, mixture, surprise: -responsibilities(mixture, y).logDensity };
  });

function alternating(length) {
  const random = seededRandom(3);
  let level = 4;
  return simulated(length, (_, __, noise) => {
    if (random() > 0.9) level = 12 - level;
    return level + 0.3 * noise;
  });
}

test("with one regime it is the plain Kalman filter, and forecasting changes nothing", () => {
  const filter = single();
  const [regime] = filter.regimes;
  filter.add(2);
  expect([regime.level, regime.uncertainty]).toEqual([1, 1]);
  expect(filter.forecast()).toEqual([{ weight: 1, mean: 1, variance: 4 }]);
  filter.add(4);
  expect([regime.level, regime.uncertainty]).toEqual([2.5, 1]);
});

test("its uncertainty settles", () => {
  const filter = single();
  Object.assign(filter.regimes[0], { drift: 0.3, noise: 5 });
  forecastsOf(filter, range(200));
  expect(filter.regimes[0].uncertainty).toBeCloseTo((-0.3 + Math.sqrt(0.09 + 4 * 0.3 * 5)) / 2, 9);
});

test("with fixed levels its likelihood is the sum over all paths", () => {
  const values = [4.2, 6, 7.1, 8.3, 5.5, 3.9, 6.4];
  const ofPath = (bits) =>
    values.reduce((product, y, i) => {
      const [now, before] = [(bits >> i) & 1, (bits >> (i - 1)) & 1];
      const chance = i === 0 ? 0.5 : now === before ? 0.8 : 0.2;
      return product * chance * jStat.normal.pdf(y, 4 + 4 * now, 1.5);
    }, 1);
  const surprise = sum(forecastsOf(twoRegimes(2.25, 0.8), values), (each) => each.surprise);
  expect(surprise).toBeCloseTo(-Math.log(sum(range(2 ** 7), ofPath)), 9);
});

test("two regimes explain alternating levels far better than one, given or fitted", () => {
  const values = alternating(6000);
  const surpriseOf = (filter) => mean(forecastsOf(filter, values), (each) => each.surprise);
  const fitted = (most) => SwitchingFilter.fit([...values.subarray(0, 500)], most);
  expect(Math.abs(surpriseOf(twoRegimes(0.09, 0.9)) - 0.56)).toBeLessThan(0.06);
  expect(fitted(3).regimes.map(({ level }) => Math.round(level))).toEqual([4, 8]);
  expect(surpriseOf(fitted(3))).toBeLessThan(0.7);
  expect(surpriseOf(fitted(1))).toBeGreaterThan(1.6);
  const isCovered = ({ y, mixture }) =>
    Number(mixtureQuantile(mixture, 0.05) <= y && y <= mixtureQuantile(mixture, 0.95));
  expect(mean(forecastsOf(twoRegimes(0.09, 0.9), values), isCovered)).toBeCloseTo(0.9, 1.5);
});

test("a mixture's quantiles invert its distribution, and equal values make one narrow component", () => {
  const mixture = twoRegimes(1, 0.5).forecast();
  for (const share of [0.05, 0.3, 0.95])
    expect(mixtureCdf(mixture, mixtureQuantile(mixture, share))).toBeCloseTo(share, 4);
  expect(bestMixture(Array(40).fill(3), 3)).toEqual([
    { weight: expect.closeTo(1), mean: expect.closeTo(3), variance: 0.0025 },
  ]);
});
