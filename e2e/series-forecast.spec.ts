import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { busyHost, seriesCsv, simulated } from "../src/testing/series";
import { axeFaults } from "./audit";
import { queuelore } from "./command";
import { test } from "./dashboard";
import { saved, scratch, WHOLE } from "./log";
import { holdWork } from "./workers";

const cpu = (length, seed) =>
  simulated(length, (_, i, noise) => 40 + 20 * Math.sin((2 * Math.PI * i) / 288) + noise, seed);
const SHORT = [1, 2].map((seed) => saved(`vm${seed}.csv`, seriesCsv({ cpu: cpu(250, seed) })));
const methodsOf = async (app) => (await app.rows("Methods")).map(([name]) => name);

test("the quick methods are shown while the network trains, and training can be cancelled", async ({
  app,
  page,
}) => {
  await app.open(saved("long.csv", seriesCsv({ cpu: cpu(8000, 1).with(7000, 99) })));
  expect(await app.rows("Anomalies")).toHaveLength(1);
  const cancel = await holdWork(app, { spared: 1 });
  await page.getByRole("link", { name: "Forecast" }).click();
  await expect(app.card("Findings")).toContainText("forecasts best");
  await app.partlyDone();
  await cancel();
  expect(await methodsOf(app)).toHaveLength(6);

  await app.card("Methods").getByText("Last value", { exact: true }).click();
  await expect(app.card("cpu, 2 h ahead")).toContainText("from the end of the data (Last value)");
  await app.card("Anomalies").getByText("99", { exact: true }).click();
  await expect(page.getByLabel("Time shown")).toHaveText("2023-12-08 07:20 to 2023-12-09 14:15");
  expect(await axeFaults(page)).toEqual([]);
});

test("two series are summed, and the page and the command agree @slow", async ({ app, page }) => {
  for (const path of SHORT) await app.open(path);
  await app.view("Forecast");
  await app.button("Merge, and forecast the sum").click();
  await expect(app.card("cpu, sum of 2, 50 min ahead")).toBeVisible();
  const out = scratch();
  const { stdout } = queuelore([
    "run",
    "series-forecast",
    ...SHORT,
    "--merge",
    "--json",
    "--out",
    out,
  ]);
  const ranked = JSON.parse(stdout).tables.scores.map(({ method }) => method);
  expect(ranked).toContain("Recurrent network");
  expect(await methodsOf(app)).toEqual(ranked);
  expect(readdirSync(out)).toContain("network-ahead.svg");

  await page.getByRole("combobox", { name: "Series" }).selectOption("vm1.csv");
  await app.button("Run").click();
  await app.button("Export cpu, vm1.csv, 50 min ahead").click();
  expect(String(await app.exported("SVG"))).toContain("90% interval");
});

test("a task's time and memory are told for a host", async ({ app, page }) => {
  await app.open(saved("host.csv", seriesCsv(busyHost(600))));
  await app.view("Task on this host");
  await page.getByRole("textbox", { name: "Time when alone" }).fill("20min");
  await page.getByRole("textbox", { name: "Task's memory" }).fill("30");
  await app.button("Run").click();
  await expect(app.card("Findings")).toContainText(/takes 20 min alone.*The task may not fit/);
  expect(await methodsOf(app)).toEqual(["Autoregression", "Window mean", "Last value"]);
});

test("a trace's queue is forecast @slow", async ({ app, page }) => {
  await app.open(WHOLE.LOG);
  await app.view("Forecast");
  const cancel = await holdWork(app, { spared: 1 });
  await page.getByRole("link", { name: "Load", exact: true }).click();
  await expect(app.card("Findings")).toBeVisible();
  await cancel();
  await page.getByRole("combobox", { name: "Measure" }).selectOption("Waiting jobs");
  await app.button("Run").click();
  await expect(app.card("Waiting jobs, 1 d ahead")).toBeVisible();
});

test("a sum holds when one series ends early, and a horizon with no unit is explained @slow", async ({
  app,
  page,
}) => {
  const steady = (name, level, steps) => saved(name, seriesCsv({ cpu: Array(steps).fill(level) }));
  await app.open(steady("whole.csv", 40, 400));
  await app.open(steady("early.csv", 30, 397));
  await app.view("Forecast");
  await app.button("Merge, and forecast the sum").click();
  await expect(app.card("cpu, sum of 2, 1.3 h ahead")).toBeVisible();
  const [[, forecast]] = await app.rows("cpu, sum of 2: the best method's forecast (Last value)");
  expect(forecast).toBe("70");

  await page.getByRole("textbox", { name: "Horizon" }).fill("12");
  await app.button("Run").click();
  await expect(page.getByText("horizon has no unit, so it means 12 s")).toBeVisible();
  await page.getByRole("textbox", { name: "Horizon" }).fill("3600");
  await app.button("Run").click();
  await expect(app.card("cpu, sum of 2, 1 h ahead")).toBeVisible();
});
