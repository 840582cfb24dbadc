import { describe, expect, test } from "vitest";
import { DATA, expected, filesIn, open } from "../../testing/reference";
import { run } from "../../testing/traces";

const LABELLED = "../checks/labelled-series";
const secondsOf = (text) => Date.parse(`${text}Z`) / 1000;
const overlap = (a, b) => a.from <= b.to && b.from <= a.to;

describe.skipIf(!DATA)("the real series in $REFERENCE_DATA", () => {
  // docs/methods.md gives these. Every other series, by name, was held out of the tuning.
  test.each([
    ["series/cloudwatch", "tuning", { windows: 3, hits: 3, falseAlarms: 1 }],
    ["series/cloudwatch", "held-out", { windows: 3, hits: 3, falseAlarms: 3 }],
    [LABELLED, "tuning", { windows: 25, hits: 21, falseAlarms: 13 }],
    [LABELLED, "held-out", { windows: 19, hits: 17, falseAlarms: 11 }],
  ])("markers on the Numenta Anomaly Benchmark: %s, %s", async (folder, set, wanted) => {
    const labels = [...expected("anomaly-windows.csv"), ...expected(`../${LABELLED}/windows.csv`)];
    const files = filesIn(folder)
      .filter((file) => !file.endsWith("windows.csv"))
      .sort()
      .filter((_, i) => i % 2 === Number(set === "held-out"));
    const counts = { windows: 0, hits: 0, falseAlarms: 0 };
    for (const file of files) {
      const windows = labels
        .filter((label) => file.endsWith(label.file))
        .map(({ from, to }) => ({ from: secondsOf(from), to: secondsOf(to) }));
      const workspace = await open(file);
      const times = workspace.jobs.numbers("time");
      const judgedFrom = times[Math.min(750, Math.floor(0.15 * times.length))];
      const { markers } = (await run(workspace, "series")).result.model;
      const judged = markers.filter(({ to }) => to >= judgedFrom);
      const touching = (some, others) => some.filter((a) => others.some((b) => overlap(a, b)));
      counts.windows += windows.length;
      counts.hits += touching(windows, judged).length;
      counts.falseAlarms += judged.length - touching(judged, windows).length;
    }
    expect(counts).toEqual(wanted);
  });

  test.each([
    ["series/azure-aggregate.csv", {}],
    ["series/bitbrains/1.csv.gz", {}],
    ["alibaba/machine_usage-excerpt.csv.gz", {}],
    ["swf/KTH-SP2-1996-2.1-cln.swf.gz", { measure: "arrivals" }],
    ["swf/KTH-SP2-1996-2.1-cln.swf.gz", { measure: "load" }],
    ["swf/KTH-SP2-1996-2.1-cln.swf.gz", { measure: "queue" }],
  ])("on %s %j a model beats the last value, and its intervals hold", async (file, parameters) => {
    const { result } = await run(await open(file), "series-forecast", { ...parameters, epochs: 0 });
    expect(result.values.skill).toBeGreaterThan(0.1);
    expect(Math.abs(result.values.coverage90 - 0.9)).toBeLessThan(0.05);
  });

  test.each(["825cc2", "ac20cd"])("CPU use is not forecast above 100 on %s", async (host) => {
    const workspace = await open(`series/cloudwatch/ec2_cpu_utilization_${host}.csv`);
    const { model } = (await run(workspace, "series-forecast", { epochs: 0 })).result;
    const highs = model.ranked.flatMap(({ ahead }) => ahead.map(({ high }) => high));
    expect(Math.max(...highs)).toBe(100);
  });
});
