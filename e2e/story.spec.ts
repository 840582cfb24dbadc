import { expect } from "@playwright/test";
import { test } from "./dashboard";
import { WHOLE, written } from "./log";

const { LOG, ROWS, TEXT } = WHOLE;
const count = (holds) => ROWS.filter(holds).length;
const number = (text) => Number(text.replaceAll(",", ""));

test.beforeEach(({ app }) => app.open(LOG));

test("a dropped log is accounted for, with its header and credit", async ({ app, page }) => {
  await expect(app.count).toHaveText(`${written(ROWS.length)} jobs`);
  await page.getByRole("button", { name: `${written(ROWS.length)} rows read, 0 left out` }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(`Credit: ${/Acknowledge: (.*)/.exec(TEXT)[1]}`);
  await expect(dialog.getByRole("row", { name: "MaxProcs" })).toContainText(
    /MaxProcs: (\d+)/.exec(TEXT)[1],
  );
});

test("a brush or click in any chart narrows the others, and Back undoes it", async ({
  app,
  page,
}) => {
  await app.point("Jobs by run time", [0.6, 0.5], [1.1, 0.5]);
  const [, amount, unit] = /run time ≥ ([\d.]+) (min|h)/.exec(await app.selection.textContent());
  const counts = [count(({ runtime }) => runtime >= amount * (unit === "h" ? 3600 : 60))];
  expect(await app.selected()).toBe(counts[0]);

  for (const [card, from, to] of [
    ["Submissions over time", [0.1, 0.5], [0.9, 0.5]],
    ["Jobs by wait time", [0.01, 0.5], [0.8, 0.5]],
    ["Jobs by processor count", [0.01, 0.5], [0.7, 0.5]],
    ["Jobs by hour and weekday", [0.3, 0.01], [0.9, 0.7]],
    ["Run time against submission time", [0.2, 0.01], [0.8, 0.9]],
    ["Core-hours by user", [0.05, 0.06]],
  ]) {
    await app.point(card, from, to);
    counts.unshift(await app.selected());
    expect(counts[0], card).toBeGreaterThan(0);
    expect(counts[0], card).toBeLessThan(counts[1]);
  }
  await expect(app.card("Jobs")).toContainText(`of ${written(counts[0])} jobs`);
  await expect(page.getByRole("definition").first()).toHaveText(/^1 all: \d+$/);
  await page.goBack();
  expect(await app.selected()).toBe(counts[1]);
});

test("filters, Keep only, Exclude and Undo", async ({ app, page }) => {
  await app.filter("wait = 5");
  await expect(page.getByRole("alert")).toContainText("Write ==");
  await app.filter('status == "completed" && wait > 2 * runtime');
  const kept = ({ status, wait, runtime }) => status === 1 && wait > 2 * runtime;
  expect(await app.selected()).toBe(count(kept));
  await app.button("Keep only").click();
  await expect(app.count).toHaveText(`${written(count(kept))} jobs`);

  await page.getByTitle("Rename").click();
  await page.getByLabel("Name of the rule").fill("Starved jobs");
  await page.keyboard.press("Enter");

  await app.filter("runtime < 1min");
  await app.button("Exclude").click();
  await expect(app.count).toHaveText(
    `${written(count((row) => kept(row) && row.runtime >= 60))} jobs`,
  );
  await page.getByRole("checkbox", { name: "Starved jobs" }).click();
  await expect(app.count).toHaveText(`${written(count(({ runtime }) => runtime >= 60))} jobs`);
  await app.button("Undo").click();
  await app.settled();
  await app.button("Undo").click();
  await expect(app.count).toHaveText(`${written(count(kept))} jobs`);
});

test("a link's selection waits for the trace @slow", async ({ app, page, url }) => {
  await page.goto("about:blank");
  await page.goto(`${url}#view=groups&select.filter=runtime>1h`);
  await app.open(LOG);
  await expect(page.getByRole("main", { name: "Groups" })).toBeVisible();
  expect(await app.selected()).toBe(count(({ runtime }) => runtime > 3600));
});

test("the job table sorts, scrolls to the last job, and selects", async ({ app, page }) => {
  const byWait = ROWS.toSorted((a, b) => b.wait - a.wait);
  await app.card("Jobs").getByRole("button", { name: "Wait", exact: true }).click();
  expect((await app.rows("Jobs")).map(([id]) => Number(id))).toEqual(
    byWait.slice(0, 10).map(({ id }) => id),
  );
  await app.card("Rows of Jobs").evaluate((rows) => rows.scrollTo(0, rows.scrollHeight));
  const last = byWait.at(-1);
  expect((await app.rows("Jobs")).at(-1)[0]).toBe(String(last.id));
  for (const [key, fromEnd] of [
    ["ArrowUp", 2],
    ["PageUp", 12],
    ["PageDown", 2],
    ["PageDown", 1],
  ]) {
    await app.card("Rows of Jobs").press(key);
    expect((await app.rows("Jobs")).at(-1)[0]).toBe(String(byWait.at(-fromEnd).id));
  }
  await page.getByTitle(`Select user == "${last.user}"`).last().click();
  expect(await app.selected()).toBe(count(({ user }) => user === last.user));
  await expect(app.card("Jobs")).toContainText("1–");
});

test("a chart can be worked by keyboard", async ({ app, page }) => {
  await app.card("Jobs by wait time").getByRole("application").focus();
  await page.keyboard.press("ArrowRight");
  await expect(app.card("Jobs by wait time").getByRole("status")).toContainText(
    written(count(({ wait }) => wait === 0)),
  );
  await page.keyboard.press("Enter");
  expect(await app.selected()).toBe(count(({ wait }) => wait === 0));
  await page.keyboard.press("Escape");
  expect(await app.selected()).toBe(ROWS.length);
});

test("groups, and their shifts", async ({ app, page }) => {
  await app.view("Groups");
  const first = page.getByRole("region", { name: /^user \d+$/ }).first();
  const user = Number((await first.getAttribute("aria-label")).slice(5));
  await expect(first.getByRole("application")).toHaveCount(2);
  await first.getByRole("button", { name: `user ${user}`, exact: true }).click();
  expect(await app.selected()).toBe(count((row) => row.user === user));
  await app.button("Clear").click();

  await app.view("Anomalies");
  expect((await app.rows("Anomalies")).length).toBeLessThanOrEqual(5);
  await page.getByRole("combobox", { name: "Kind" }).selectOption("");
  await expect(app.button("Select Rank 6")).toBeVisible();
  const [, , sentence, jobs] = (await app.rows("Anomalies"))[4];
  await app.button("Select Rank 5").click();
  expect(await app.selected()).toBe(number(jobs));
  await expect(page.getByRole("region", { name: /^Close-up/ })).toContainText(sentence);

  await page.getByRole("combobox", { name: "Group by" }).selectOption("group");
  await expect(page.getByRole("region", { name: /^group \d+$/ }).first()).toBeVisible();
});

test("clusters: the elbow sets k, and a click selects a cluster's jobs", async ({ app }) => {
  await app.view("Clusters");
  await app.point("Elbow curve", [0.04, 0.5]);
  const centres = await app.rows("Cluster centres");
  expect(centres).toHaveLength(4);
  await app.button("Select Cluster 2").click();
  expect(await app.selected()).toBe(number(centres[1][2]));
  await app.button("Clear").click();
  await app.card("Mean run time vs mean processors").getByRole("application").focus();
  for (const key of ["ArrowRight", "Enter"]) await app.page.keyboard.press(key);
  expect(await app.selected()).toBe(number(centres[0][2]));
});

test("forecasts are scored, and marked out of date by a new rule", async ({ app, page }) => {
  await app.view("Forecast");
  const jobs = written(count(({ runtime }) => runtime > 0));
  expect((await app.rows("Scores")).map((row) => row.slice(0, 2))).toEqual([
    ["requested", jobs],
    ["lastTwo", jobs],
    ["similar", jobs],
  ]);
  await expect(app.card("Forecast against actual (lastTwo)")).toBeVisible();
  await app.filter("runtime >= 1h");
  await app.button("Keep only").click();
  await expect(page.getByText("Out of date: requested, lastTwo")).toBeVisible();
  await app.button("Run again").click();
  await expect(page.getByText("Out of date")).toBeHidden();
  expect((await app.rows("Scores"))[1][1]).toBe(written(count(({ runtime }) => runtime >= 3600)));
});

test("replays stand beside the recorded schedule, zoom, and give a column to brush", async ({
  app,
  page,
}) => {
  await app.view("Simulate");
  const [recorded, fcfs, easy] = await app.rows("Metrics");
  expect([recorded[0], fcfs[0], easy[0], recorded[1]]).toEqual([
    "recorded",
    "fcfs",
    "easy",
    easy[1],
  ]);
  expect(number(easy[6])).toBeLessThan(number(fcfs[6]));

  await app.point("Jobs by simulated wait (easy)", [0.8, 0.5], [1.1, 0.5]);
  const [, amount, unit] = /\(easy\) ≥ ([\d.]+) (\w+)/.exec(await app.selection.textContent());
  const brushed = await app.selected();
  await app.button("Clear").click();
  await app.filter(`simulatedWait >= ${amount}${unit}`);
  expect(await app.selected()).toBe(brushed);
  await app.button("Clear").click();

  const whole = await page.getByLabel("Time shown").textContent();
  await app.point("Gantt chart (easy)", [0.4, 0.5], [0.41, 0.5]);
  await expect(app.card("Gantt chart (fcfs)")).toContainText("Click one to select it");
  await app.card("Gantt chart (easy)").getByRole("application").focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  expect(await app.selected()).toBe(1);
  await expect(app.card("Why it waited (easy)")).toContainText(
    /easy: Job \d+.* (waited|started at once)/,
  );
  await app.button("Show all").click();
  await expect(page.getByLabel("Time shown")).toHaveText(whole);
});
