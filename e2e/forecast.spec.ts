import { expect } from "@playwright/test";
import { test } from "./dashboard";
import { LOG, ROWS, written } from "./log";
import { holdWork } from "./workers";

const SCORED = ROWS.filter(({ runtime }) => runtime > 0);

async function visit(app, name) {
  await app.view("Forecast");
  await app.view(name);
}

test("a class is chosen, a stretch of it is fitted, and one of its jobs is looked into @slow", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await visit(app, "One class");
  const [, [user, jobs]] = await app.rows("Accuracy by class");
  const theirs = SCORED.filter((row) => String(row.user) === user);
  expect(jobs).toBe(written(theirs.length));
  await app.button(`Select User ${user}`).click();
  await app.point(`Run times of user ${user}`, [0.2, 0.5], [0.7, 0.5]);
  const fitted = Number((await app.rows("Errors of the fit"))[0][1]);
  expect(fitted / theirs.length).toBeCloseTo(0.5, 0.5);
  await page.getByRole("textbox", { name: "Degree" }).fill("1");
  await app.button("Run").click();
  await expect(app.card("Polynomial fit to run times")).toContainText(
    `degree 1, fitted in hindsight to ${fitted} jobs of user ${user}, on a log scale`,
  );

  const { id } = theirs.at(-1);
  await app.filter(`id == ${id}`);
  await app.view("One job");
  expect((await app.rows(`Job ${id}, user ${user}`)).map(([name]) => name)).toEqual([
    "similar",
    "kalman",
    "mixture-network",
    "bayes",
  ]);
});

test("the detector's constants change its alarms @slow", async ({ app, page }) => {
  await app.open(LOG);
  await visit(app, "Alarms");
  const alarms = async () =>
    Number((await app.rows("Effect of the alarm response: all jobs"))[0][1]);
  const usual = await alarms();
  await page.getByRole("textbox", { name: "Run length" }).fill("6");
  await app.button("Run").click();
  await expect.poll(alarms).toBeLessThan(usual / 2);
  await app.filter("alarm == 1");
  expect(await app.selected()).toBe(await alarms());
});

test("training shows its progress and can be cancelled", async ({ app, page }) => {
  await app.open(LOG);
  await app.view("Forecast");
  await page.getByRole("combobox", { name: "Predictor" }).selectOption("mixture-network");
  const cancel = await holdWork(app);
  await app.button("Run").click();
  await app.partlyDone();
  await cancel();
  expect((await app.rows("Scores")).map(([name]) => name)).toEqual([
    "requested",
    "lastTwo",
    "similar",
  ]);
});
