import { groups, max, pairs, range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { replay } from "../../engines/series/running-time";
import { seededRandom } from "../../math/random";
import { asInput } from "../../project/recipes";
import { sampleTrace } from "../../project/sample";
import { Workspace } from "../../project/workspace";
import { choices } from "../../testing/enumeration";
import { firstOrder, seriesOf } from "../../testing/series";
import { run, SEEDED } from "../../testing/traces";
import { mapTasks } from "../allocation/heuristics";
import { Host } from "./host";
import { dispatch, metricsOf, simplePicks } from "./simulation";

const RULES = ["mct", "min-min", "max-min", "sufferage"];
const hostOf = (load, memory = load.map(() => 0), speed = 1) =>
  new Host(
    { step: 10, load: Float64Array.from(load), memory: Float64Array.from(memory) },
    speed,
    1 / 3,
  );
const forecasting = (forecaster) => (host, now) =>
  host.forecastAt(now, { forecaster, caution: 0, confidence: 0.95 });

/** With each task as its row of execution times. */
function makespanOf(rule, matrix) {
  const busy = matrix[0].map(() => 0);
  const assign = (row, host) => {
    busy[host] += row[host];
  };
  const picks = simplePicks(seededRandom(1));
  if (rule in picks) {
    for (const row of matrix) {
      const prospects = row.map((time, host) => ({
        backlog: busy[host],
        forecast: { secondsFor: (work) => work ?? time },
      }));
      assign(row, picks[rule]({}, prospects));
    }
  } else
    mapTasks(rule, matrix, {
      hosts: busy.length,
      completion: (row, host) => busy[host] + row[host],
      assign,
    });
  return max(busy);
}

test("each rule gives its makespan on four tasks and two hosts", () => {
  const matrix = [
    [9, 9],
    [5, 7],
    [2, 9],
    [2, 4],
  ];
  expect(["soonestFree", "quickest", ...RULES].map((rule) => makespanOf(rule, matrix))).toEqual([
    16, 18, 11, 13, 14, 9,
  ]);
});

test("every rule lies between the optimum and the sum of the shortest times", () => {
  const row = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 3, maxLength: 3 });
  const assignments = choices(6, 3);
  fc.assert(
    fc.property(fc.array(row, { minLength: 6, maxLength: 6 }), (matrix) => {
      const loadsOf = (hosts) =>
        [0, 1, 2].map((host) => sum(matrix, (times, i) => (hosts[i] === host ? times[host] : 0)));
      const optimum = Math.min(...assignments.map((hosts) => max(loadsOf(hosts))));
      const shortest = matrix.map((times) => Math.min(...times));
      expect(optimum).toBeGreaterThanOrEqual(Math.max(...shortest, sum(shortest) / 3));
      for (const rule of ["quickest", ...RULES]) {
        expect(makespanOf(rule, matrix)).toBeGreaterThanOrEqual(optimum);
        expect(makespanOf(rule, matrix)).toBeLessThanOrEqual(sum(shortest));
      }
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test("a task runs at the rate that the load leaves, and the series repeats after its history", () => {
  const host = hostOf([9, 9, 0, 1, 3, 1]);
  expect(host.endOf(16, 0)).toBeCloseTo(10 * replay(Float64Array.of(0, 1, 3, 1), 1.6));
  expect(host.endOf(10, 30)).toBeCloseTo(45);
});

test.each(["autoregression", "mean", "last"])(
  "the forecast by %s does not see the present step or any later",
  (forecaster) => {
    const load = firstOrder(300, { phi: 0.9, mean: 2, sigma: 0.2 });
    const altered = load.map((value, i) => (i >= 150 ? 3 * value : value));
    const [one, other] = [load, altered].map((values) => {
      const forecast = forecasting(forecaster)(hostOf(values, values), 505);
      return [forecast.secondsFor(100), forecast.peakWithin(100)];
    });
    expect(one).toEqual(other);
  },
);

test("a task waits for memory, is placed regardless when patience ends, and then counts as a violation", () => {
  const place = (memory, patience) =>
    dispatch(
      [{ submit: 0, work: 5, memory: 0.5 }],
      [
        hostOf(
          memory.map(() => 0),
          memory,
        ),
      ],
      { rule: "mct", forecastFor: forecasting("last") },
      { batch: 10, patience },
    )[0];
  expect(place([0.9, 0.9, 0.9, 0.1, 0.1, 0.1], 100)).toMatchObject({
    start: 20,
    isViolation: false,
  });
  expect(place([0.9, 0.9, 0.9, 0.9, 0.9, 0.9], 30)).toMatchObject({ start: 30, isViolation: true });
});

test("every task runs once, after it comes, alone on its host and for all its work", () => {
  const task = fc.record({
    submit: fc.nat(500),
    work: fc.integer({ min: 1, max: 300 }),
    memory: fc.constantFrom(0.1, 0.6),
  });
  const how = fc.constantFrom(
    ...RULES.map((rule) => ({ rule })),
    ...Object.values(simplePicks(seededRandom(1))).map((pick) => ({ pick })),
  );
  fc.assert(
    fc.property(fc.array(task, { minLength: 1, maxLength: 20 }), how, (tasks, way) => {
      const hosts = [1, 2, 3].map((seed) => {
        const load = firstOrder(60, { phi: 0.8, mean: 1, sigma: 0.3, seed }).map(Math.abs);
        return hostOf(
          load,
          load.map((value) => value / 3),
          seed,
        );
      });
      const placements = dispatch(
        tasks,
        hosts,
        { ...way, forecastFor: forecasting("autoregression") },
        { batch: 60, patience: 200 },
      );
      expect(placements.map((each) => tasks.indexOf(each.task)).sort((a, b) => a - b)).toEqual([
        ...tasks.keys(),
      ]);
      for (const { task, host, start, end } of placements) {
        expect(start).toBeGreaterThanOrEqual(task.submit);
        expect(hosts[host].suppliedBy(end) - hosts[host].suppliedBy(start)).toBeCloseTo(task.work);
      }
      for (const [, own] of groups(placements, ({ host }) => host))
        expect(pairs(own).every(([a, b]) => a.end <= b.start)).toBe(true);
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test("where the last reading is only noise, a forecast finds the host that is usually idler", () => {
  const hosts = [1, 2].map((level) =>
    hostOf(
      firstOrder(9000, { phi: 0, sigma: 1, seed: level }).map((noise) => level * Math.exp(noise)),
    ),
  );
  const tasks = range(50).map((i) => ({ submit: 1000 * i, work: 100, memory: 0 }));
  const [forecast, reading] = ["autoregression", "last"].map((forecaster) =>
    dispatch(
      tasks,
      hosts,
      { rule: "mct", forecastFor: forecasting(forecaster) },
      { batch: 1, patience: 0 },
    ),
  );
  const onBusier = (placements) => sum(placements, ({ host }) => host);
  expect(onBusier(forecast)).toBeLessThan(3);
  expect(onBusier(reading)).toBeGreaterThan(9);
  expect(metricsOf(forecast).meanResponse).toBeLessThan(metricsOf(reading).meanResponse);
});

test("a series too short for the hosts is named", async () => {
  const series = await seriesOf({ load: range(40) });
  await expect(
    run(new Workspace(sampleTrace(500)), "meta-scheduler", {}, [asInput(series, "usage")]),
  ).rejects.toThrow("40 samples, too few for 8 hosts");
});
