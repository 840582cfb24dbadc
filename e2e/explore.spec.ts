import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { queuelore } from "./command";
import { test, WORKLOAD_VIEWS } from "./dashboard";
import { LOG, ROWS, scratch, WHOLE, written } from "./log";

const count = (holds) => ROWS.filter(holds).length;

async function choose(app, choices) {
  for (const [name, value] of Object.entries(choices))
    await app.page.getByRole("combobox", { name, exact: true }).selectOption(value);
  await app.settled();
}

test("a distribution reads out, and a brush on it narrows the other pages", async ({ app }) => {
  await app.open(LOG);
  await app.view("Distributions");
  await app.card("Wait time (CDF)").getByRole("application").hover();
  await expect(app.card("Wait time (CDF)").getByRole("status")).toContainText(
    /^[\d.]+% wait at most \d/,
  );
  await app.point("Wait time (CDF)", [0.6, 0.5], [1.1, 0.5]);
  const selected = await app.selected();
  expect(selected).toBeLessThan(ROWS.length);
  expect(selected).toBeGreaterThan(0);
  await app.view("Over time");
  await expect(app.page.getByRole("definition").first()).toContainText("all:");
});

test("a computed column is charted, kept through a reload, and replayed @slow", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await app.view("Chart builder");
  await app.button("Compute a column").first().click();
  const define = async (name, expression) => {
    await page.getByLabel("Name", { exact: true }).fill(name);
    await page.getByLabel("Expression").fill(expression);
    await app.button("Add").click();
  };
  await define("starved", "wiat > runtime");
  await expect(page.getByRole("alert")).toContainText("no field called wiat");
  await define("starved", "wait > runtime");
  await expect(app.button("Remove the column starved")).toBeVisible();
  await app.button("Close").click();
  await choose(app, { Chart: "box", "Split by": "starved" });
  await app.button("Pin Run time (box plot), split by starved").click();
  await expect(app.button("Figures (1)")).toBeVisible();
  await app.settled();

  await page.reload();
  await app.point("Run time (box plot), split by starved", [0.5, 0.75]);
  const starved = count(({ wait, runtime }) => runtime >= 0 && wait > runtime);
  expect(await app.selected()).toBe(Math.min(starved, ROWS.length - starved));

  const project = await app.saving(() => app.menu("Project", "Save project"));
  const out = scratch();
  const name = LOG.split("/").at(-1);
  expect(queuelore(["replay", project, "--out", out, "--input", `${name}=${LOG}`]).status).toBe(0);
  expect(readFileSync(join(out, "1-run-time-box-plot-split-by-starved.txt"), "utf8")).toContain(
    "The column starved is wait > runtime.",
  );
});

test("a job's details show the fields that the table hides", async ({ app, page }) => {
  await app.open(LOG);
  await app.button("Details").nth(2).click();
  const details = page.getByRole("dialog", { name: `Job ${ROWS[2].id}` });
  await expect(details.getByRole("row", { name: "Core-hours" })).toBeVisible();
});

test("classes sort, and a ranked grouping can be chosen @slow", async ({ app, page }) => {
  await app.open(LOG);
  await app.view("Groups");
  await app.card("Classes").getByRole("button", { name: "Core-hours" }).click();
  const rows = await app.rows("Classes");
  const hours = rows.map((row) => Number(row[2].replaceAll(",", ""))).filter(Number.isFinite);
  expect(hours.length).toBeGreaterThan(5);
  expect(hours).toEqual(hours.toSorted((a, b) => b - a));
  await app.button(`Select User ${rows[0][0]}`).click();
  expect(await app.selected()).toBe(count(({ user }) => String(user) === rows[0][0]));
  await expect(app.card("Wait time (CDF)")).toContainText(`Of user ${rows[0][0]},`);
  await app.button("Select Grouping Time of day").click();
  await expect(page.getByRole("combobox", { name: "Group by" })).toHaveValue("timeOfDay");
  await choose(app, { "And by": "weekday" });
  await expect(app.card("Classes")).toContainText("Time of day and weekday");
});

test("excluding an anomaly makes a rule with the effect that was shown", async ({ app, page }) => {
  await app.open(WHOLE.LOG);
  await app.view("Anomalies");
  const usual = await page.getByRole("combobox", { name: "Kind" }).textContent();
  await choose(app, { Sensitivity: "1" });
  await expect(page.getByRole("combobox", { name: "Kind" })).not.toHaveText(usual);
  const [before, after] = (await app.rows("Effect of excluding the anomaly")).map((row) => row[1]);
  expect(before).toBe(written(WHOLE.ROWS.length));
  await page.getByRole("button", { name: /^Exclude this/ }).click();
  await expect(app.card("Rules")).toContainText(`Rules keep ${after} of`);
  await app.view("Explore");
  await expect(app.card("Run time against submission time")).toContainText("Anomaly");
});

async function visit(app, views, check) {
  const main = app.page.getByRole("main");
  for (const view of views) {
    await app.view(view);
    await expect(main.getByRole("alert"), view).toHaveCount(0);
    await expect(main, view).not.toContainText(/NaN|undefined|Infinity|could not be shown/);
    await check?.(main, view);
  }
}

test("every view copes with one job selected, or none @slow", async ({ app }) => {
  await app.open(LOG);
  for (const selection of [`id == ${ROWS[9].id}`, "false"]) {
    await app.filter(selection);
    await visit(app, WORKLOAD_VIEWS);
  }
});

const logs = process.env.REFERENCE_DATA && join(process.env.REFERENCE_DATA, "swf");

for (const name of logs ? readdirSync(logs).filter((file) => file !== "README.md") : []) {
  test(`every view has charts of ${name}`, async ({ app, page }) => {
    await page.locator("input[type=file]").first().setInputFiles(join(logs, name));
    await expect(app.button(`Trace: ${name}`)).toBeVisible();
    await visit(app, WORKLOAD_VIEWS, (main, view) =>
      expect(main.getByRole("application").first(), view).toBeVisible(),
    );
  });
}
