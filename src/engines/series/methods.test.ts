import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inFull } from "../../testing/effort";
import { firstOrder, simulated } from "../../testing/series";
import { SEEDED } from "../../testing/traces";
import { fitArma } from "./arima";
import { backTest } from "./back-test";
import { smooth } from "./holt-winters";
import { METHODS } from "./methods";
import { haarScales } from "./wavelet";

function tried(id, values, { epochs = 1, seed = 1, onProgress, ...more } = {}) {
  const training = Math.floor(0.7 * values.length);
  const setting = { values, training, horizon: 1, stepsADay: 24, ...more };
  const fitted = METHODS[id].fit(setting, { epochs, seed, onProgress });
  return {
    ...fitted,
    ...backTest(
      fitted.forecast,
      setting,
      values.map(() => 1),
    ),
  };
}

const skillOf = (id, values, options, lead = 0) =>
  1 -
  tried(id, values, options).leads[lead].squared /
    tried("last", values, options).leads[lead].squared;

const wave = (length, period, sigma = 0) =>
  simulated(length, (_, i, noise) => 5 + Math.sin((2 * Math.PI * i) / period) + sigma * noise);

describe.each(Object.keys(METHODS))("%s", (id) => {
  test("no value after an origin changes a forecast or an interval from it", () => {
    const [length, training, horizon] = [240, 168, 4];
    fc.assert(
      fc.property(
        fc.nat(1000),
        fc.oneof(fc.constant(training), fc.integer({ min: training, max: length - horizon })),
        fc.constantFrom(-50, 3, 1000),
        (seed, origin, shift) => {
          const values = firstOrder(length, { phi: 0.8, mean: 3, seed }).map(Math.abs);
          const changed = values.map((value, i) => (i < origin ? value : shift - value));
          const [before, after] = [values, changed].map((each) => tried(id, each, { horizon }));
          const issued = ({ forecast, tracks }) => [
            forecast(origin),
            ...tracks.flatMap(({ lead, value, low, high }) =>
              [value, low, high].map((track) => track.slice(0, origin - training + lead)),
            ),
          ];
          expect(issued(after)).toEqual(issued(before));
          expect(after.leads).not.toEqual(before.leads);
        },
      ),
      { ...SEEDED, numRuns: inFull(10, 3) },
    );
  });

  test.each([0, 0.1, -7e12])("a constant %d is forecast as itself", (level) => {
    const { ahead } = tried(id, new Float64Array(240).fill(level), { horizon: 3 });
    for (const value of ahead.flatMap(Object.values))
      expect(Math.abs(value - level)).toBeLessThanOrEqual(1e-9 * Math.abs(level));
  });

  test("the unit of the values does not matter", () => {
    const values = wave(300, 24, 0.2);
    const [small, large] = [1e-6, 1e9].map(
      (unit) =>
        tried(
          id,
          values.map((value) => value * unit),
        ).leads[0].absolute / unit,
    );
    expect(large).toBeCloseTo(small, 3);
  });
});

test("the same time yesterday repeats the latest day", () => {
  const values = new Float64Array(20).map((_, i) => i);
  const { forecast } = tried("yesterday", values, { stepsADay: 3, horizon: 4 });
  expect([...forecast(10)]).toEqual([7, 8, 9, 7]);
});

test("Holt–Winters moves its level, trend and season by shares of each error", () => {
  const { levels, trends, seasons } = smooth(
    Float64Array.of(9, 15),
    Float64Array.of(-1, 1),
    [0.5, 0.25, 0.5],
  );
  expect([[...levels], [...trends], [...seasons]]).toEqual([
    [10, 12],
    [0, 0.5],
    [-1, 1, -1, 2],
  ]);
});

test.each([
  ["no", firstOrder(1200, { phi: 0.9 })],
  ["a daily", wave(1200, 24, 0.3)],
  ["a weekly", wave(1200, 24, 0.1).map((value, i) => value + (i % 168 < 120 ? i % 24 : 0))],
])("Holt–Winters finds %s cycle", (cycle, values) => {
  expect(tried("holt-winters", values).form).toBe(`With ${cycle} cycle`);
});

test("ARIMA recovers a process, and differences only one that wanders", () => {
  const shocks = simulated(5000, (_, __, noise) => noise);
  const values = simulated(
    5000,
    (x, i) => 0.7 * (x[i - 1] ?? 0) + shocks[i] + 0.4 * (shocks[i - 1] ?? 0),
  );
  expect(fitArma(values, 1, 1)).toMatchObject({
    ar: [expect.closeTo(0.7, 1), 0],
    ma: [expect.closeTo(0.4, 1), -0],
  });
  const { form, leads } = tried("arima", values, { horizon: 2 });
  expect(form).toMatch(/, 0, /);
  expect(leads.map(({ squared }) => squared)).toEqual(
    [1, 1 + 1.1 ** 2].map((least) => expect.closeTo(least, 0.5)),
  );
  expect(tried("arima", firstOrder(2000, { phi: 1 })).form).toMatch(/, 1, /);
});

test("the wavelet's scales sum to the values, and reach only backwards", () => {
  expect(haarScales(Float64Array.of(0, 4, 0, 0, 0), 2).map((scale) => [...scale])).toEqual([
    [0, 2, -2, 0, 0],
    [0, 1, 1, -1, -1],
    [0, 1, 1, 1, 1],
  ]);
});

test.each(["yesterday", "holt-winters", "ar", "arima", "wavelet"])(
  "%s follows a daily wave far better than the last value, 6 steps ahead",
  (id) => expect(skillOf(id, wave(1000, 24, 0.05), { horizon: 6 }, 5)).toBeGreaterThan(0.9),
);

describe("the recurrent network", () => {
  test("untrained, it is the last value", () => {
    expect(skillOf("network", wave(300, 24), { epochs: 0 })).toBe(0);
  });

  test("has a skill over 0.9 on a clean sine wave", () => {
    expect(skillOf("network", wave(600, 24), { epochs: 50 })).toBeGreaterThan(0.9);
  });

  test("learns first-order values, but no better than their innovations allow", () => {
    const values = firstOrder(6500, { phi: 0.5, mean: 20 });
    const [{ forecasts, squared }] = tried("network", values, { training: 1500, epochs: 10 }).leads;
    expect(forecasts).toBe(5000);
    expect(squared).toBeGreaterThanOrEqual(0.93);
    expect(squared).toBeLessThan(1.15);
  });

  test("keeps its skill at a level that it never saw", () => {
    const values = wave(600, 24).map((value, i) => value + (i < 430 ? 0 : 100));
    const [next] = tried("network", values, { epochs: 20 }).forecast(576);
    expect(next).toBeCloseTo(values[576], 1);
  });

  test("is settled by its seed, and reports each epoch", () => {
    const shares = [];
    const ahead = (options) => tried("network", wave(300, 24), { epochs: 2, ...options }).ahead;
    expect(ahead({ onProgress: (share) => shares.push(share) })).toEqual(ahead());
    expect(ahead({ seed: 2 })).not.toEqual(ahead());
    expect(shares).toEqual([0.5, 1]);
  });
});
