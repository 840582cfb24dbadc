import { expect } from "@playwright/test";
import { test } from "./dashboard";
import { firstRows } from "./log";

test("the worker ends with its last trace, and another reads it again on Undo", async ({
  app,
  page,
}) => {
  await app.open(firstRows(200));
  const rows = await app.rows("Jobs");
  await app.menu("Trace: short.swf", "Close this trace");
  await expect.poll(() => page.workers().length).toBe(0);
  await page.keyboard.press("Control+z");
  await app.card("Jobs").waitFor();
  expect(await app.rows("Jobs")).toEqual(rows);
});

test("the parts of a sweep take turns in a few workers, which end with it", async ({
  app,
  page,
}) => {
  await app.open(firstRows(200));
  await app.view("Simulate");
  let started = 0;
  page.on("worker", () => started++);
  await app.view("What if");
  const runs = await app.rows("Runs");
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  expect(runs.length).toBeGreaterThan(2);
  expect(started).toBeGreaterThan(0);
  expect(started).toBeLessThanOrEqual(Math.max(2, cores - 1));
  await expect.poll(() => page.workers().length).toBe(1);
});
