import { range } from "d3-array";
import { expect, test } from "vitest";
import { presentView } from "../../../project/presenting";
import { firstOrder, seriesOf, simulated } from "../../../testing/series";
import { run } from "../../../testing/traces";

async function forecast(load, parameters) {
  const workspace = await seriesOf({ load });
  const { result } = await run(workspace, "series-forecast", { epochs: 0, ...parameters });
  const rows = Object.fromEntries(result.tables.map(({ id, rows }) => [id, rows]));
  const findings = rows.findings.map(({ finding }) => finding).join(" ");
  return { ...result, ...rows, workspace, findings };
}
const daily = (length, sigma) =>
  simulated(length, (_, i, noise) => 9 + 5 * Math.sin((2 * Math.PI * i) / 288) + sigma * noise);

test("on a random walk, no model is said to beat the last value", async () => {
  for (const seed of range(5)) {
    const { findings } = await forecast(firstOrder(1500, { phi: 1, mean: 500, seed }));
    expect(findings).toMatch(/^(The simple method wins|No model clearly beats).*“last value”/);
  }
});

test("a model that wins is named, and its forecast goes on from the end of the data", async () => {
  const { findings, scores, values, ahead } = await forecast(daily(2000, 1), { horizon: "6h" });
  expect(findings).toMatch(
    /^(Holt–Winters|Wavelet) forecasts best.* below that of “same time yesterday”/,
  );
  expect(values).toMatchObject({ horizon: 21_600, rmse: scores[0].rmse });
  expect(values.coverage90).toBeCloseTo(0.9, 1);
  const truth = daily(2072, 0).slice(2000);
  expect(ahead.map(({ time }) => (time - 1_700_006_400) / 300)).toEqual(range(2000, 2072));
  expect(ahead.filter(({ low, high }, i) => low < truth[i] && truth[i] < high)).toHaveLength(72);
});

test("it is said when autoregression beats the network", async () => {
  const { findings } = await forecast(firstOrder(800, { phi: 0.3, mean: 9 }), { epochs: 1 });
  expect(findings).toContain("Plain autoregression beats the recurrent network.");
});

test("a constant needs no model", async () => {
  const { findings, values } = await forecast(new Array(400).fill(0.3), { epochs: 1 });
  expect(findings).toMatch(/^Last value is exact throughout the test/);
  expect(values).toMatchObject({ rmse: 0, skill: 0, coverage90: 1 });
});

test("a method that lacks history, or a fitting step, is left out by name", async () => {
  const { findings, scores } = await forecast(daily(40, 1), { epochs: 1 });
  expect(scores.map(({ method }) => method).sort()).toEqual([
    "Autoregression",
    "Holt–Winters",
    "Last value",
  ]);
  expect(findings).toContain("ARIMA is left out: it needs 50 steps to learn from, and has 28.");
  expect((await forecast(daily(3000, 1), { step: "7h" })).findings).toContain(
    "Same time yesterday is left out: it needs a step that divides a day.",
  );
});

test("too long a horizon is refused with the longest that will do", async () => {
  await expect(forecast(daily(120, 1), { horizon: "1d" })).rejects.toThrow(
    "at most 10 steps of 5 min",
  );
});

test("a figure is found on its method's page, and the whole series has its anomalies ringed", async () => {
  const { workspace, anomalies } = await forecast(daily(600, 0).with(400, 30));
  const { figures } = await presentView(workspace, "series-forecast", {}, [], {
    sizes: {},
    seek: "wavelet-test-far",
  });
  const layersOf = (wanted) => figures.find(({ id }) => id === wanted).layers;
  expect(layersOf("wavelet-test-far").map(({ name }) => name)).toEqual([
    "90% interval",
    "Actual",
    "Wavelet",
  ]);
  expect(anomalies).toHaveLength(1);
  expect(layersOf("history").at(-1).marks).toMatchObject([{ x: anomalies[0].from, y: 30 }]);
});
