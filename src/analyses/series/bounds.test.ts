import { max, min, range } from "d3-array";
import { expect, test } from "vitest";
import { restore } from "../../project/recipes";
import { computeHere } from "../../project/workspace";
import { firstOrder, seriesOf } from "../../testing/series";
import { run, workspaceOf } from "../../testing/traces";

/** A use that often meets its limit, and ends there. */
const busy = (most) =>
  firstOrder(600, { phi: 0.8, mean: 0.9, sigma: 0.1 }).map(
    (use, i) => most * (i > 595 ? 1 : Math.min(1, use)),
  );

async function forecastsOf(workspace, parameters) {
  const { result } = await run(workspace, "series-forecast", { epochs: 0, ...parameters });
  return result.model.ranked.flatMap(({ ahead, tracks }) => [
    ...ahead.flatMap(Object.values),
    ...tracks.flatMap(({ value, low, high }) => [...value, ...low, ...high]),
  ]);
}

test.each([
  ["CPU use %", 100],
  ["gpu_utilization", 100],
  ["value", 100],
  ["utilisation", 1],
])("no method forecasts %s above %d, or below 0", async (name, most) => {
  const forecasts = await forecastsOf(await seriesOf({ [name]: busy(most) }));
  expect(max(forecasts)).toBe(most);
  expect(min(forecasts)).toBeGreaterThanOrEqual(0);
});

test.each([
  ["CPU use %", busy(130), 130],
  ["requests", busy(100), 100],
  ["value", range(600).map((i) => i / 6), 100],
])("%s may be forecast higher than it has been", async (name, values, most) => {
  expect(max(await forecastsOf(await seriesOf({ [name]: values })))).toBeGreaterThan(most);
});

test("a sum of two percentages may reach 200", async () => {
  const timestamp = range(1200).map((i) => 1_700_006_400 + 300 * (i % 600));
  const host = range(1200).map((i) => (i < 600 ? "a" : "b"));
  const workspace = await seriesOf({ timestamp, host, "cpu %": [...busy(100), ...busy(100)] });
  expect(max(await forecastsOf(workspace))).toBe(200);
});

test("busy processors stay within the machine", async () => {
  const jobs = Array.from(busy(64), (use, i) => ({
    submit: 3600 * i,
    wait: 0,
    runtime: 3600,
    processors: Math.round(use),
  }));
  const workspace = await workspaceOf(jobs, "; MaxProcs: 64\n");
  expect(max(await forecastsOf(workspace, { measure: "load" }))).toBe(64);
});

test("on a host, percentages of CPU and memory stay within 100", async () => {
  const workspace = await seriesOf({ "cpu %": busy(100), "memory %": busy(100) });
  const { values } = (await run(workspace, "host-task")).result;
  expect(values.peak).toBe(100);
  expect(values.high).toBeLessThanOrEqual(2 * values.runtime);
});

test.each([
  [
    "series-forecast",
    { horizon: "12" },
    "12 s, which is less than one step of 5 min. Write 12min, 12h or 12d, or 3600s for 12 steps.",
  ],
  ["series-forecast", { horizon: 288 }, "less than one step"],
  ["series-forecast", { horizon: "350" }, "not a whole number of steps"],
  ["series-forecast", { step: "15" }, "the samples are 5 min apart"],
  ["host-task", { step: "15" }, "step has no unit"],
  ["host-task", { runtime: "2" }, "runtime has no unit"],
])("%s refuses %j, which makes no sense in seconds", async (analysis, parameters, message) => {
  const workspace = await seriesOf({ load: busy(1) });
  await expect(async () => run(workspace, analysis, parameters)).rejects.toThrow(message);
});

test.each([
  ["3600", 3600],
  [1000, 900],
  ["2h", 7200],
  ["12s", 300],
])("a horizon of %j is %d seconds", async (horizon, seconds) => {
  const workspace = await seriesOf({ load: busy(1) });
  const { result } = await run(workspace, "series-forecast", { horizon, epochs: 0 });
  expect(result.values.horizon).toBe(seconds);
});

test("a stored run with a horizon of 12 seconds still opens", async () => {
  const workspace = await seriesOf({ load: busy(1) });
  const parameters = { horizon: 12, epochs: 0 };
  const stored = { label: "a", colour: 0, analysis: "series-forecast", parameters };
  await restore(workspace, { rules: [], runs: [{ ...stored, rules: [], needs: [] }] }, computeHere);
  expect(workspace.state.runs).toMatchObject([stored]);
});
