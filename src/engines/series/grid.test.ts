import { range } from "d3-array";
import { expect, test } from "vitest";
import { seriesOf } from "../../testing/series";
import { evenSeries } from "./grid";
import { measureCalled, sourceOf } from "./source";

async function even(measures, { name, step } = {}) {
  const source = sourceOf((await seriesOf(measures)).jobs, "load", name);
  return evenSeries(source, step ?? source.interval);
}
const timesOf = (steps, step = 300) => steps.map((i) => 1_700_006_400 + step * i);
const STEPS = range(60);

/** Each host has a level, and the steps at which it reports that. */
function hosts(all) {
  const rows = Object.entries(all).flatMap(([host, [load, steps]]) =>
    timesOf(steps).map((timestamp) => ({ timestamp, host, load })),
  );
  return Object.fromEntries(Object.keys(rows[0]).map((key) => [key, rows.map((row) => row[key])]));
}

test("a sample that is a little off time stays in its own step", async () => {
  const timestamp = timesOf(STEPS).map((time, i) => time + [0, 3, -2][i % 3]);
  const { step, values } = await even({ timestamp, load: STEPS });
  expect([step, [...values]]).toEqual([300, STEPS]);
});

test("extra samples between the regular ones do not shorten the step", async () => {
  const timestamp = timesOf(STEPS).flatMap((time, i) => (i % 4 ? [time, time + 37 + i] : [time]));
  expect((await even({ timestamp, load: timestamp })).step).toBe(300);
});

test("a longer step holds the mean of its samples", async () => {
  expect((await even({ load: STEPS }, { step: 600 })).values.slice(0, 2)).toEqual(
    Float64Array.of(0.5, 2.5),
  );
});

test("a gap repeats the value before it, and empty cells at either end are no part of the series", async () => {
  const load = STEPS.map((i) => (i < 5 || i === 7 || i > 54 ? "" : i));
  const { length, values, measured, notes } = await even({ load });
  expect(length).toBe(50);
  expect([...values.slice(0, 4)]).toEqual([5, 6, 6, 8]);
  expect([...measured.slice(0, 4)]).toEqual([1, 1, 0, 1]);
  expect(notes.join()).toContain("1 step kept the previous value");
});

test("a series adds to a sum while it lasts, and one that reports early lasts to the end", async () => {
  const measures = hosts({
    steady: [1, STEPS],
    brief: [10, [2, 4]],
    early: [100, STEPS.slice(0, -1)],
  });
  const { label, values } = await even(measures);
  expect(label).toBe("load, sum of 3");
  expect([...values.slice(1, 6), values[59]]).toEqual([101, 111, 111, 111, 101, 101]);
  expect(await even(measures, { name: "early" })).toMatchObject({
    label: "load, early",
    length: 59,
  });
  await expect(even(measures, { name: "late" })).rejects.toThrow("no series called late");
});

test("of too many steps, the latest are kept", async () => {
  const { values, notes } = await even({ load: range(20_010) });
  expect([values.length, values[0]]).toEqual([20_000, 10]);
  expect(notes[0]).toBe("Only the latest 20,000 of 20,010 steps are used.");
});

test.each([
  [{ timestamp: timesOf([0, 1]), load: [1, ""] }, "too little history: no step"],
  [{ load: range(29) }, "too little history: 29 steps of 5 min, and a forecast needs 30"],
  [{ timestamp: timesOf([...range(40), 99]), load: range(41) }, "no sample in 59 of 100 steps"],
])("too few samples are refused with the reason", async (measures, message) => {
  await expect(even(measures)).rejects.toThrow(message);
});

test("the measure is named in any case, or else is one that varies and looks like a load", async () => {
  const { jobs } = await seriesOf({ cores: [2, 2], downloads: [1, 2], "CPU use %": [3, 4] });
  expect(jobs.label(measureCalled(jobs))).toBe("CPU use %");
  expect(measureCalled(jobs, "Downloads")).toBe("downloads");
  expect(() => measureCalled(jobs, "disk")).toThrow("no measure called disk. There are cores,");
});
