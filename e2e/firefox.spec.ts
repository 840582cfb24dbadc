import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { findFirefox } from "../scripts/browser.js";
import { serveBuild } from "../scripts/serve.js";
import { queuelore } from "./command";
import { test as base } from "./dashboard";
import { FirefoxDashboard, launchFirefox, PATIENCE_MILLISECONDS } from "./firefox";
import { firstRows, LOG, ROWS, saved, scratch, written } from "./log";
import { escapeAttempt } from "./sandbox";
import { BUILD, recordingProxy, staticHost } from "./servers";
import { storedOffline } from "./visit";
import { noteCalls } from "./workers";

const count = (holds) => ROWS.filter(holds).length;
const number = (text) => Number(text.replaceAll(",", ""));

const test = base.extend({
  // Each test has an origin of its own, so they can share the browser, which is slow to start.
  firefox: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const [downloads, proxy] = [scratch(), await recordingProxy()];
      const browser = await launchFirefox(downloads, proxy.origin);
      await provide({ browser, downloads });
      await browser.close();
      proxy.stop();
    },
    { scope: "worker" },
  ],
  app: async ({ firefox, faults }, provide) => {
    const page = await firefox.browser.newPage();
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => faults.push(error.message));
    await page.evaluateOnNewDocument(noteCalls);
    await provide(new FirefoxDashboard(page, firefox.downloads));
    await page.close();
  },
});

test.describe.configure({ mode: "default" });
test.skip(!findFirefox(), "Firefox is not installed.");

test("in Firefox: open, brush, find patterns, forecast, replay, export and reload @slow", async ({
  app,
  url,
}) => {
  await app.page.goto(url);
  await app.open(LOG);
  expect(await app.selected()).toBe(ROWS.length);
  await app.brush("Jobs by run time", 0.6, 1.02);
  const [selection] = await app.texts('[aria-label="Selection"]');
  const [, amount, unit] = /run time ≥ ([\d.]+) (min|h)/.exec(selection);
  const least = amount * (unit === "h" ? 3600 : 60);
  expect(await app.selected()).toBe(count(({ runtime }) => runtime >= least));
  await app.click("Clear");
  await app.filter("runtime < 1min");
  await app.click("Exclude");
  const kept = count(({ runtime }) => runtime >= 60);
  expect(await app.selected()).toBe(kept);

  await app.view("Groups");
  await app.page.waitForSelector('[aria-label^="user "] [role="application"]');
  for (const [view, table, button, row, column] of [
    ["Anomalies", "Anomalies", "Select Rank 1", 0, 3],
    ["Clusters", "Cluster centres", "Select Cluster 2", 1, 2],
  ]) {
    await app.view(view);
    const jobs = (await app.rows(table))[row][column];
    await app.click(button);
    expect(await app.selected(), view).toBe(number(jobs));
    await app.click("Clear");
  }

  await app.view("Forecast");
  expect((await app.rows("Scores")).map(([, jobs]) => jobs)).toEqual(Array(3).fill(written(kept)));
  await app.view("Simulate");
  const metrics = await app.rows("Metrics");
  expect(metrics.map(([policy]) => policy)).toEqual(["recorded", "fcfs", "easy"]);

  await app.click("Pin Queue length over time");
  await app.click("Export Queue length over time");
  const svg = String(await app.saved("SVG"));
  expect((await app.saved("PDF")).toString("latin1")).toMatch(/^%PDF.*FontFile2/s);
  expect((await app.saved("PNG")).toString("latin1")).toMatch(/^.PNG.*pHYs/s);
  await app.click("Close");
  await app.click("Project");
  const project = saved(
    "project.zip",
    await app.saved("Save project with its traces", '*[@role="menuitem"]'),
  );
  const out = scratch();
  expect(queuelore(["replay", project, "--out", out]).stderr).toBe("");
  expect(readFileSync(join(out, "1-queue-length-over-time.svg"), "utf8")).toBe(svg);

  await app.page.reload();
  expect(await app.rows("Metrics")).toEqual(metrics);
  expect(await app.texts('[role="alert"]')).toEqual([]);
});

/** Uses every worker, a font and the solver. */
async function expectWorking(app) {
  await app.open(firstRows(500));
  await app.click("Export Jobs by wait time");
  expect((await app.saved("PDF")).toString("latin1")).toMatch(/^%PDF.*FontFile2/s);
  await app.click("Close");
  await app.view("Studies");
  await app.page.locator("a ::-p-text(Which machines should be rented)").click();
  expect(await app.rows("Method and baselines")).not.toEqual([]);
  expect(await app.texts('[role="alert"]')).toEqual([]);
}

test("in Firefox, a second visit works offline under a sub-path @slow", async ({ app }) => {
  const host = await staticHost(BUILD);
  await app.page
    .goto(host.url)
    .then(() => storedOffline(app.page))
    .finally(host.stop);
  await app.page.goto("about:blank");
  await app.page.goto(host.url);
  await expectWorking(app);
});

test("in Firefox, the first visit goes on when queuelore is stopped @slow", async ({ app }) => {
  const server = await serveBuild();
  await app.page
    .goto(server.url)
    .then(() => storedOffline(app.page))
    .finally(server.stop);
  await expectWorking(app);
});

test("in Firefox, a worker that cannot start is reported, and many can follow it @slow", async ({
  app,
}) => {
  const host = await staticHost(BUILD);
  host.refuses = (path) => /analysis\.worker|sw\.js/.test(path);
  try {
    await app.page.goto(host.url);
    await app.open(firstRows(300));
    await app.view("Forecast");
    await expect
      .poll(() => app.texts('[role="alert"]'))
      .toEqual([expect.stringContaining("A background worker stopped")]);
    host.refuses = (path) => path.endsWith("sw.js");
    const predictors = await app.page.$$eval("form select option", (all) =>
      all.slice(0, 8).map(({ value }) => value),
    );
    for (const predictor of predictors) {
      await app.page.select("form select", predictor);
      await app.click("Run");
    }
    expect(await app.rows("Scores")).toHaveLength(8);
  } finally {
    host.stop();
  }
});

test("in Firefox, a module runs, and reaches neither the network nor stored work @slow", async ({
  app,
  faults,
}) => {
  const { url, module, expectFailed } = await escapeAttempt();
  await app.page.goto(url);
  await app.open(firstRows(200));
  await app.open(module);
  await app.click("Run");
  const alert = await app.page.waitForSelector('[role="dialog"] [role="alert"]');
  await expectFailed(app.page, await alert.evaluate(({ textContent }) => textContent));
  // Firefox reports each blocked request as an error of the page.
  expect(faults.splice(0).filter((fault) => !/blocked .*\/leak /.test(fault))).toEqual([]);
});
