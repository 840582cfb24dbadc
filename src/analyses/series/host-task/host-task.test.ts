import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { busyHost, seriesOf } from "../../../testing/series";
import { run, SEEDED } from "../../../testing/traces";

async function task(measures, parameters) {
  const { result } = await run(await seriesOf(measures), "host-task", parameters);
  const [findings, scores] = result.tables.map(({ rows }) => rows);
  return { ...result, scores, findings: findings.map(({ finding }) => finding).join(" ") };
}
const steady = (value) => new Array(100).fill(value);

test.each([
  [{ load: steady(3) }, {}, 2400, "give their number as the full load"],
  [{ load: steady(3) }, { full: 4 }, 1050, "with 4 as one competing task"],
  [{ "cpu %": steady(0.5) }, {}, 603, "only a proxy"],
  [{ cpu: steady(0.5) }, {}, 900, "only a proxy"],
  [{ cpu: steady(50) }, {}, 900, "only a proxy"],
])("a steady load stretches ten minutes exactly", async (measures, given, seconds, reading) => {
  const { values, findings } = await task(measures, { runtime: "10min", ...given });
  const time = expect.closeTo(seconds, 6);
  expect(values).toMatchObject({ expected: time, low: time, high: time, coverage: 1 });
  expect(findings).toContain(reading);
  expect(findings).not.toContain("simple method wins");
});

test("on a first-order load, the autoregression beats both baselines and keeps its promise", async () => {
  const { scores, values } = await task(busyHost(8000));
  const [own, ...baselines] = scores;
  expect(baselines.map(({ method }) => method)).toEqual(["Window mean", "Last value"]);
  for (const { error } of baselines) expect(own.error).toBeLessThan(error);
  expect(values.coverage).toBeCloseTo(0.95, 1);
  expect(own.held).toBeGreaterThan(0.95);
});

test("a baseline that wins is named, and so is an interval that fails", async () => {
  const { findings } = await task({
    load: range(600).map((i) => (i < 450 ? 1 : 1 + (i - 450) / 9)),
  });
  expect(findings).toContain("The simple method wins: the last value");
  expect(findings).toContain("well short of the 95% promised");
});

test("no sample after a task's start changes what was predicted for it", async () => {
  const predicted = async (measures, origin) =>
    (await task(measures)).model.outcomes.map(({ times }) =>
      times.filter(({ known }) => known <= origin).map(({ actual, ...forecast }) => forecast),
    );
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 280, max: 330 }), fc.nat(3), async (origin, level) => {
      const { load } = busyHost(400);
      const before = await predicted({ load }, origin);
      expect(before[0]).toHaveLength(origin - 279);
      const changed = load.map((value, i) => (i < origin ? value : level));
      expect(await predicted({ load: changed }, origin)).toEqual(before);
    }),
    { ...SEEDED, numRuns: 8 },
  );
});

const USED = { mem_free: steady(1), mem_used: steady(40) };
test.each([
  [{ ...USED, mem_total: steady(64) }, { demand: 24 }, "The task fits, with 0 to spare"],
  [{ ...USED, mem_total: steady(64) }, { demand: 25 }, "The task may not fit, by 1"],
  [{ ...USED, mem_total: steady(64).with(99, 0) }, {}, "A task fits if it needs at most 24"],
  [{ "mem %": steady(40) }, {}, "A task fits if it needs at most 60"],
  [USED, {}, "Give the capacity"],
  [{ other: steady(5) }, { memory: "other", capacity: 8 }, "needs at most 3"],
  [{}, {}, "No measure is named as memory"],
  [{ memory: steady("").with(0, 4) }, {}, "memory has no sample in 99 of 100 steps"],
])("memory: case %#", async (measures, parameters, finding) => {
  expect((await task({ load: steady(1), ...measures }, parameters)).findings).toContain(finding);
});

test("of several hosts, the task runs on one", async () => {
  const measures = {
    timestamp: [...range(100), ...range(100)],
    host: [...steady("oak"), ...steady("elm")],
    load: [...steady(1), ...steady(4)],
  };
  const first = await task(measures, { runtime: 2 });
  expect(first.findings).toContain("The host is oak, one of 2 series.");
  expect(first.values.expected).toBeCloseTo(4);
  expect((await task(measures, { runtime: 2, series: "elm" })).values.expected).toBeCloseTo(10);
});

test.each([
  [{ load: steady(-1) }, {}, "has negative values"],
  [{ load: steady(1) }, { runtime: "2d" }, "its forecast cannot be tested. Choose a shorter task"],
])("what cannot be forecast is refused with the reason", async (measures, parameters, message) => {
  await expect(task(measures, parameters)).rejects.toThrow(message);
});
