import { describe, expect, test } from "vitest";
import { findShifts, segmentsOf } from "../engines/detection/shifts";
import { gather } from "../math/order";
import { classesOf } from "../trace/classes";
import { DATA, expected, expectWithin, open } from "./reference";
import { cells, rule, run } from "./traces";

const [KTH, CTC] = ["KTH-SP2-1996-2.1-cln", "CTC-SP2-1996-3.1-cln"];

describe.skipIf(!DATA)("analyses of the real logs in $REFERENCE_DATA", () => {
  test.each(expected("forecast.csv"))(
    "$predictor on $file",
    async ({ file, predictor, ...wanted }) => {
      const { values } = (await run(await open(file), "forecast", { predictor })).result;
      expect(values.jobs).toBe(wanted.jobs);
      expect(Math.abs(values.accuracy - wanted.accuracy)).toBeLessThanOrEqual(0.001);
      expectWithin(values.meanAbsoluteError, wanted.meanAbsoluteError, 0.005, "the error");
    },
  );

  test.each([
    [KTH, 0.618, 3482],
    [CTC, 0.613, 6280],
    ["CEA-Curie-2011-2.1-cln", 0.562, 4317],
    ["RICC-2010-2", 0.574, 10_579],
  ])("similar jobs on %s", async (log, accuracy, error) => {
    const workspace = await open(`swf/${log}.swf.gz`);
    const scores = async (predictor) =>
      (await run(workspace, "forecast", { predictor })).result.values;
    const [lastTwo, fixed, usual] = [
      await scores("last-two"),
      await scores("similar-fixed"),
      await scores(),
    ];
    expect(Math.abs(fixed.accuracy - accuracy)).toBeLessThanOrEqual(0.001);
    expectWithin(fixed.meanAbsoluteError, error, 0.005, "the error with fixed weights");
    expect(usual.accuracy).toBeGreaterThanOrEqual(lastTwo.accuracy + 0.04);
    expect(usual.meanAbsoluteError).toBeLessThanOrEqual(lastTwo.meanAbsoluteError * 0.88);
    expect(Math.abs(usual.coverage90 - 0.9)).toBeLessThanOrEqual(0.03);
  });

  test.each([KTH, CTC])("two smoothers raise about 55 alarms in 1,000 jobs of %s", async (log) => {
    const workspace = await open(`swf/${log}.swf.gz`);
    const { alarms } = (await run(workspace, "forecast-alarms")).result.values;
    expectWithin((1000 * alarms) / workspace.jobs.count, 55, 0.1, "the rate");
  });

  describe.each([KTH, CTC])("%s", (log) => {
    const file = `swf/${log}.swf.gz`;

    test.each([
      ["fcfs", { policy: "fcfs" }],
      ["easy", { policy: "easy" }],
      ["sjbf", { policy: "sjbf" }],
      ["conservative", { policy: "conservative" }],
      ["easy-exact", { policy: "easy", estimate: "exact" }],
      ["sjbf-exact", { policy: "sjbf", estimate: "exact" }],
      ["easy++", { policy: "sjbf", estimate: "last-two" }],
      ["easy++-request", { policy: "easy++", correction: "request" }],
    ])("every job's wait under %s", async (column, parameters) => {
      const workspace = await open(file);
      const { values } = (await run(workspace, "simulate", parameters)).result;
      const wanted = new Map(expected(`waits-${log}.csv.gz`).map((row) => [row.id, row[column]]));
      const waits = cells(workspace.jobs, "simulatedWait");
      const wrong = cells(workspace.jobs, "id").filter(
        (id, job) => waits[job] !== (wanted.get(id) ?? null),
      );
      expect(wrong).toEqual([]);
      const totals = expected("simulate.csv").find(
        (row) => row.file === file && row.run === column,
      );
      expect(values.jobs).toBe(totals.jobs);
      expectWithin(values.meanBoundedSlowdown, totals.meanBoundedSlowdown, 1e-5, "the slowdown");
    });

    test("tuned beats the published learned predictor, within twice EASY's longest wait", async () => {
      const workspace = await open(file);
      const [easy, tuned] = await Promise.all(
        ["easy", "tuned"].map(
          async (policy) => (await run(workspace, "simulate", { policy })).result.values,
        ),
      );
      expect(tuned.meanBoundedSlowdown).toBeLessThan(log === KTH ? 51.4 : 20.6);
      expect(tuned.maxWait).toBeLessThanOrEqual(2 * easy.maxWait);
    });

    test.each([1, 2])("bursts with seed %i", async (seed) => {
      const workspace = await open(file);
      workspace.setRules([rule('status == "completed"')]);
      const { values, tables } = (await run(workspace, "bursts", { scale: "none", seed })).result;
      const wanted = expected("bursts.csv").filter((row) => row.file === file);
      expect(values).toMatchObject({ windows: wanted[0].windows, largest: wanted[0].largest });
      for (const { k, wss } of wanted)
        expect(tables[0].rows[k - 1].wss / wss, `k = ${k}`).toBeLessThanOrEqual(1.04);
    });

    test("three in four planted shifts are found, with at most 10 markers in 1,000 jobs", async () => {
      const workspace = await open(file);
      const { jobs } = workspace;
      const found = classesOf(jobs, "user")
        .members.map((rows) =>
          gather(jobs.numbers("runtime"), rows).filter((seconds) => seconds > 0),
        )
        .filter((runtimes) => runtimes.length >= 100)
        .map((runtimes) => {
          const half = runtimes.length >> 1;
          const planted = runtimes.map((seconds, i) => (i < half ? seconds : 20 * seconds));
          return findShifts(segmentsOf(planted)).some(({ from }) => Math.abs(from - half) <= 10);
        });
      expect(found.filter(Boolean).length / found.length).toBeGreaterThanOrEqual(0.75);
      const markers = (await run(workspace, "anomalies")).result.model;
      expect(markers.length / jobs.count).toBeLessThanOrEqual(0.01);
    });
  });
});
