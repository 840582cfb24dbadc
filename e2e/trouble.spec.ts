import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { test } from "./dashboard";
import { LOG, ROWS, saved, TEXT, written } from "./log";
import { ANALYSIS_WORKER, holdWork, LOADER_WORKER } from "./workers";

const ROW = "1 0 -1 5 1 -1 -1 -1 -1 -1 1 -1 -1 -1 -1 -1 -1 -1\n";

test("the sample is labelled synthetic, and a second trace does not replace it", async ({
  app,
  page,
}) => {
  await app.button("Try a synthetic sample").click();
  await expect(page.getByText("Synthetic", { exact: true })).toBeVisible();
  await app.filter("runtime > 1h");
  await app.button("Exclude").click();
  await app.open(saved("tiny.swf", ROW));
  await app.button("Trace: tiny.swf").click();
  await page.getByRole("menuitem", { name: "Close this trace" }).click();
  await expect(app.card("Rules")).toContainText("Exclude run time > 1 h");
});

test("bad files are refused by name and cause, and what was open stays open @slow", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await app.filter("runtime > 1h");
  const selected = await app.selected();
  for (const [name, content, cause] of [
    ["empty.swf", "", "is empty"],
    ["comments.swf", "; Version: 2.2\n", "has only comments"],
    ["<b>picture.swf", await page.screenshot(), "is a picture (PNG)"],
    ["cut.swf.gz", readFileSync(LOG).subarray(0, 10_000), "is a gzip file that is cut short"],
    [
      "line.gz",
      gzipSync(Buffer.alloc(17 * 2 ** 20, "7")),
      "has a line longer than the limit of 16 MiB",
    ],
    [
      "blank.gz",
      gzipSync(Buffer.alloc(70 * 2 ** 20, "; -------\n")),
      "has 64 MiB without a single job record",
    ],
    [
      "deep.gz",
      gzipSync(gzipSync(gzipSync(gzipSync(ROW)))),
      "has archives nested more than 3 deep",
    ],
  ]) {
    await app.drop(saved(name, content));
    await expect(page.getByRole("alert")).toContainText(`${name} ${cause}`);
    expect(await app.selected()).toBe(selected);
  }
});

test("a malformed row is left out and counted, with its line number", async ({ app, page }) => {
  await app.open(saved("scratched.swf", TEXT.split("\n").toSpliced(99, 0, "86 oops").join("\n")));
  await page
    .getByRole("button", { name: `${written(ROWS.length + 1)} rows read, 1 left out` })
    .click();
  await expect(page.getByRole("dialog")).toContainText(
    "malformed: fewer than 18 fields (line 100)",
  );
});

test("a view says which field the log lacks", async ({ app, page }) => {
  await app.open(saved("bare.swf", ROW));
  await expect(app.card("Jobs by wait time")).toContainText("No job has a value for wait");
  await app.view("Groups");
  await expect(page.getByRole("combobox", { name: "Group by" })).toHaveValue("processors");
  await app.view("Forecast");
  expect((await app.rows("Scores")).map(([name]) => name)).toEqual(["lastTwo", "similar"]);
  await page.getByRole("combobox", { name: "Predictor" }).selectOption("requested");
  await app.button("Run").click();
  await expect(page.getByRole("alert")).toContainText("No job has a value for requestedTime");
});

test("loading and analyses can be cancelled, and brushing stays live meanwhile", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  const cancelLoading = await holdWork(app, { script: LOADER_WORKER });
  await app.drop(saved("other.swf", ROW));
  await expect(page.getByRole("progressbar", { name: "Reading other.swf" })).toBeVisible();
  await cancelLoading();
  expect(await app.selected()).toBe(ROWS.length);

  const cancelRun = await holdWork(app);
  await page.getByRole("link", { name: "Simulate" }).click();
  await page.getByRole("textbox", { name: "Filter" }).fill("wait == 0");
  await page.keyboard.press("Enter");
  await expect(app.count).toContainText(
    `${written(ROWS.filter(({ wait }) => wait === 0).length)} of`,
  );
  await cancelRun();
  await expect(page.getByText("There is no result yet.")).toBeVisible();
  await app.button("Run").click();
  expect((await app.rows("Metrics")).map(([name]) => name)).toEqual(["recorded", "easy"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a worker that fails is reported, and the page goes on", async ({ app, page }) => {
  await app.open(LOG);
  const crash = (route) =>
    route.fulfill({ contentType: "text/javascript", body: "throw new Error('out of luck')" });
  await page.context().route(ANALYSIS_WORKER, crash);
  await app.view("Forecast");
  await expect(page.getByRole("alert")).toContainText("worker stopped: it met a fault");
  await page.context().unroute(ANALYSIS_WORKER);
  await app.button("Run").click();
  expect(await app.rows("Scores")).toHaveLength(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
