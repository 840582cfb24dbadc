import { expect } from "@playwright/test";
import { swf } from "../src/testing/traces";
import { queuelore } from "./command";
import { test } from "./dashboard";
import { LOG, ROWS, saved, written } from "./log";

const jobsRow = async (app) => (await app.rows("Side by side"))[0].slice(1, 3);
const tiny = () =>
  saved(
    "tiny.swf",
    swf(Array.from({ length: 50 }, (_, i) => ({ submit: 60 * i, runtime: 9e6, processors: 1 }))),
  );

test.beforeEach(async ({ app }) => {
  await app.open(LOG);
  await app.view("Compare");
});

test("it opens on the log's halves, and follows a selection", async ({ app, page }) => {
  const halves = (await jobsRow(app)).map((text) => Number(text.replaceAll(",", "")));
  expect(halves[0] + halves[1]).toBe(ROWS.length);
  await expect(app.card("Largest differences")).toContainText("in the second half");

  await app.filter("runtime >= 1h");
  const long = ROWS.filter(({ runtime }) => runtime >= 3600).length;
  await expect(page.getByRole("radio", { name: "Selection and the rest" })).toBeChecked();
  expect(await jobsRow(app)).toEqual([long, ROWS.length - long].map(written));
  const rows = await app.rows("Largest differences");
  expect(rows[0].slice(0, 2)).toEqual(["Run time", "100%"]);
  const { tables } = JSON.parse(
    queuelore(["run", "compare", LOG, "--set", "selection=runtime >= 1h", "--json"]).stdout,
  );
  expect(rows.map((row) => row[2])).toEqual(tables.differences.map((row) => row.description));

  await app.filter("runtime < 0");
  await expect(app.card("Largest differences")).toContainText("no jobs in the selection");
});

test("periods are typed, and a wrong one is explained", async ({ app, page }) => {
  const first = page.getByRole("textbox", { name: "First period" });
  await first.fill("soon");
  await first.press("Enter");
  await expect(page.getByRole("alert")).toContainText('"soon" is not a period');
  await first.fill("all");
  await first.press("Enter");
  expect(await jobsRow(app)).toEqual([written(ROWS.length), "0"]);
});

test("another open trace is compared at once, and both are in an export", async ({ app, page }) => {
  const halves = await jobsRow(app);
  await app.button("Pin Wait time (CDF)").click();
  await app.open(tiny());
  expect(await jobsRow(app)).toEqual(["50", written(ROWS.length)]);
  expect((await app.rows("Largest differences"))[0][2]).toMatch(
    /^100% of jobs in tiny run for more than/,
  );
  await app.button("Export Run time (CDF)").click();
  expect(String(await app.exported("SVG"))).toMatch(/>tiny<.*>(KTH|generated)/s);
  await page.keyboard.press("Escape");

  await app.button("Figures (1)").click();
  await app.button("Reopen: Wait time (CDF)").click();
  await expect(page.getByRole("radio", { name: "Two periods" })).toBeChecked();
  expect(await jobsRow(app)).toEqual(halves);
});

test("Undo steps past the traces that Compare took by itself", async ({ app }) => {
  await app.open(tiny());
  await app.button("Undo").click();
  await expect(app.count).toHaveText(`${written(ROWS.length)} jobs`);
  await app.button("Redo").click();
  await expect.poll(() => jobsRow(app)).toEqual(["50", written(ROWS.length)]);
});
