import { expect } from "@playwright/test";
import { swf } from "../src/testing/traces";
import { test } from "./dashboard";
import { saved } from "./log";

/** Two users take turns. Each has one shift, of 200 and of 300 jobs, and user 2's is the stronger. */
const LOG = saved(
  "shifts.swf",
  swf(
    Array.from({ length: 1200 }, (_, i) => {
      const runtime = i < (i % 2 ? 600 : 800) ? 10 : 1000;
      return { submit: 60 * i, wait: 0, runtime, processors: 1, user: 1 + (i % 2) };
    }),
    "; MaxProcs: 8\n",
  ),
);

test("Exclude takes every chosen anomaly, and switches on a rule that is off", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await app.view("Anomalies");
  await app.button("user 1").click();
  await expect(app.card("Close-up of the shift")).toContainText("user 1");
  await app.button("Exclude this shift").click();
  await expect(app.card("Rules")).toContainText("Rules keep 1,000 of");
  await app.card("Rules").getByRole("checkbox").click();
  await app.button("Clear").click();
  await app.button("Select Rank 1").click();
  await app.button("Select Rank 2").click({ modifiers: ["Shift"] });
  await app.button("Exclude these 2 anomalies").click();
  await expect(app.card("Rules")).toContainText("Rules keep 700 of");
  await expect(app.card("Rules").getByRole("checkbox")).toHaveCount(2);
  await expect(page).not.toHaveURL(/select/);
});

test("Forecast shows the class that is typed and the job that is clicked @slow", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await app.view("Forecast");
  await app.view("One job");
  await app.view("One class");
  await app.button("Select User 1").click();
  await page.getByRole("textbox", { name: "Class" }).fill("2");
  await app.button("Run").click();
  const plot = app.card("Run times of user 2").getByRole("application");
  await expect(plot).toBeVisible();
  // A quarter of the way along, among 600 dots, at the height of 10 s.
  const { width, height } = await plot.boundingBox();
  for (let y = height - 1; y > 0 && !page.url().includes("select"); y -= 4) {
    await plot.click({ position: { x: width / 4, y } });
    await app.settled();
  }
  const id = Number(/id\+%3D%3D\+(\d+)/.exec(page.url())[1]);
  expect(Math.abs(id - 300)).toBeLessThan(12);
  await app.view("One job");
  await expect(app.card(`Job ${id}, user 2`)).toBeVisible();
  await page.getByRole("textbox", { name: "Job" }).fill("7");
  await app.button("Run").click();
  await app.settled();
  await expect(app.card("Job 7, user 1")).toBeVisible();
});

test("Use my runs keeps their load, and a sweep of that says why it cannot run @slow", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await app.view("Simulate");
  await page.getByRole("textbox", { name: "Load" }).fill("2");
  await app.button("Run").click();
  await app.settled();
  await app.view("What if");
  await app.button("Use my runs").click();
  await expect(page.getByRole("textbox", { name: "Policies" })).toHaveValue(/load=2$/);
  await expect(page.getByRole("alert")).toContainText("differ in load");
  await page.getByRole("combobox", { name: "Vary" }).selectOption("tau");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
