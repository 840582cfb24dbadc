import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { queuelore } from "./command";
import { test } from "./dashboard";
import { firstRows, LOG, saved } from "./log";

const SHORT_LOG = firstRows(2000);
const namesIn = async (app, table) => (await app.rows(table)).map(([name]) => name);

test("a policy is typed, corrected, kept over a reload, and put to the test", async ({
  app,
  page,
}) => {
  await app.open(SHORT_LOG);
  await app.view("Simulate");
  await page.getByRole("textbox", { name: "Name" }).fill("mine");
  const order = page.getByRole("combobox", { name: "Queue order" });
  await order.fill("estimate * widht");
  await app.button("Run").click();
  await expect(page.getByRole("alert")).toContainText("character 12: estimate * ▶widht");
  await order.fill("estimate * max(width, 2)");
  await app.button("Run").click();
  expect(await namesIn(app, "Metrics")).toEqual(["recorded", "fcfs", "easy", "mine"]);

  await page.reload();
  await page.getByRole("button", { name: /^mine, order/ }).click();
  await expect(order).toHaveValue("estimate * max(width, 2)");

  await app.view("Machine size");
  await expect(page.getByRole("textbox", { name: "Under", exact: true })).toHaveValue("1 h");
  await app.button("Use my runs").click();
  await app.button("Run").click();
  expect(await namesIn(app, "On those machines")).toEqual(["fcfs", "easy", "mine"]);
});

test("a sweep shows its runs as they come, and keeps them when it is cancelled", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await app.view("Simulate");
  await page.getByRole("link", { name: "What if" }).click();
  await expect(app.card("Findings")).toContainText(/from \d+ of its 18 runs/);
  await app.button("Cancel").click();
  const kept = await app.rows("Runs");
  await expect(app.card("Findings")).toContainText(`from ${kept.length} of its 18 runs`);
  await app.button("Export Mean wait").click();
  expect(String(await app.exported("SVG"))).toContain("Mean wait");
});

test("a resampled workload is saved as the command writes it", async ({ app, page }) => {
  await app.open(LOG);
  await app.view("Simulate");
  await page.getByRole("link", { name: "Is it real?" }).click();
  await app.button("Cancel").click();
  const file = await app.saving(() => app.button("Save a resampled workload (seed 1)").click());
  const { stdout } = queuelore(["convert", LOG, "--to", "swf", "--resample", "1"]);
  expect(stdout).toContain("resampled, with the seed 1");
  expect(readFileSync(file, "utf8") === stdout).toBe(true);
});

test("a Batsim result stands beside the runs, on the page and on the command line", async ({
  app,
  page,
}) => {
  const { jobs } = JSON.parse(queuelore(["convert", SHORT_LOG, "--to", "batsim"]).stdout);
  const result = saved(
    "out_jobs.csv",
    [
      "job_id,submission_time,requested_number_of_resources,execution_time,waiting_time,allocated_resources",
      ...jobs.map(
        ({ id, subtime, res, profile }) => `${id},${subtime},${res},${profile},120,0-${res - 1}`,
      ),
    ].join("\n"),
  );
  await app.open(result);
  await app.open(SHORT_LOG);
  await app.view("Simulate");
  await page.getByRole("checkbox", { name: "Show out_jobs.csv beside the runs" }).check();
  const [name, , meanWait] = (await app.rows("Metrics")).at(-1);
  expect([name, meanWait]).toEqual(["out_jobs.csv", "2 min"]);
  const { stdout } = queuelore([
    "run",
    "simulate",
    SHORT_LOG,
    "--input",
    `beside=${result}`,
    "--json",
  ]);
  expect(JSON.parse(stdout).tables.metrics.at(-1).meanWait).toBe(120);
});
