import { range } from "d3-array";
import { expect, test } from "vitest";
import { seriesOf } from "../../testing/series";
import { run } from "../../testing/traces";

const STEPS = 3 * 288;
const steady = (level) => (step) => level + 0.3 * Math.sin(step);

/** Each host has its load at a step, and the steps at which it reports. */
async function forecastOf(hosts) {
  const rows = Object.entries(hosts).flatMap(([host, [load, steps]]) =>
    steps.map((step) => ({ timestamp: 1_700_006_400 + 300 * step, host, load: load(step) })),
  );
  const columns = Object.keys(rows[0]).map((key) => [key, rows.map((row) => row[key])]);
  const workspace = await seriesOf(Object.fromEntries(columns));
  const { result } = await run(workspace, "series-forecast", { epochs: 0 });
  const ahead = result.tables.find(({ id }) => id === "ahead").rows;
  return { ...result, ...result.model, next: Math.round(ahead[0].forecast / 5) * 5 };
}

test.each([
  ["ends 15 minutes early", range(STEPS - 3)],
  ["ends a day early", range(STEPS - 288)],
  ["starts 15 minutes late", range(3, STEPS)],
  ["starts over a day late", range(320, STEPS)],
  ["has a gap near the end", [...range(STEPS - 40), ...range(STEPS - 2, STEPS)]],
])("40 and 30 sum to 70, with no anomaly, when one %s", async (_, steps) => {
  const { next, markers, series } = await forecastOf({
    a: [steady(40), range(STEPS)],
    b: [steady(30), steps],
  });
  expect([next, markers]).toEqual([70, []]);
  expect(Math.min(...series.values)).toBeGreaterThan(69);
});

test("the steps in which a large part of the sum is in a gap go unscored", async () => {
  const { series, notes } = await forecastOf({
    a: [steady(40), range(STEPS)],
    b: [steady(30), [...range(700), ...range(720, STEPS)]],
  });
  expect(range(STEPS).filter((step) => !series.measured[step])).toEqual(range(700, 720));
  expect(notes.join()).toContain("20 steps kept the previous value");
});

test("a small part that ends early does not shorten the sum", async () => {
  const { values, next } = await forecastOf({
    a: [steady(99), range(STEPS)],
    b: [() => 1, range(600)],
  });
  expect([values.steps, next]).toEqual([STEPS, 100]);
});

test("a series that takes over from another is not counted twice", async () => {
  const { values, series } = await forecastOf({
    a: [steady(40), range(600)],
    b: [steady(40), range(600, STEPS)],
  });
  expect(values.steps).toBe(STEPS);
  expect(Math.max(...series.values)).toBeLessThan(41);
});

test("a series that comes and goes is no anomaly, but a spike is", async () => {
  const { markers, series } = await forecastOf({
    a: [(step) => steady(40)(step) + 50 * (step === 800), range(STEPS)],
    b: [steady(30), range(400, 450)],
  });
  expect(Math.round(series.values[420])).toBe(70);
  expect(markers.map(({ peak }) => peak.index)).toEqual([800]);
});
