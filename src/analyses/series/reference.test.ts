import { groups } from "d3-array";
import { describe, expect, test } from "vitest";
import { DATA, expected, open } from "../../testing/reference";
import { run } from "../../testing/traces";

const secondsOf = (text) => Date.parse(`${text}Z`) / 1000;
const overlap = (a, b) => a.from <= b.to && b.from <= a.to;

describe.skipIf(!DATA)("the real series in $REFERENCE_DATA", () => {
  test("markers hit every window of the Numenta Anomaly Benchmark, with few false alarms", async () => {
    const counts = [];
    for (const [file, rows] of groups(expected("anomaly-windows.csv"), ({ file }) => file)) {
      const windows = rows.map(({ from, to }) => ({ from: secondsOf(from), to: secondsOf(to) }));
      const { markers } = (await run(await open(file), "series")).result.model;
      counts.push({
        series: /(\w{6})\.csv$/.exec(file)[1],
        windows: windows.length,
        hits: windows.filter((each) => markers.some((marker) => overlap(marker, each))).length,
        markers: markers.length,
        falseAlarms: markers.filter((marker) => !windows.some((each) => overlap(marker, each)))
          .length,
      });
    }
    // docs/methods.md gives these.
    expect(counts).toEqual([
      { series: "5f5533", windows: 2, hits: 2, markers: 3, falseAlarms: 0 },
      { series: "825cc2", windows: 1, hits: 1, markers: 4, falseAlarms: 1 },
      { series: "ac20cd", windows: 1, hits: 1, markers: 4, falseAlarms: 2 },
      { series: "cc0c53", windows: 2, hits: 2, markers: 3, falseAlarms: 1 },
    ]);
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
