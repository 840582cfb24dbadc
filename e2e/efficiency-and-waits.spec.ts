import { expect } from "@playwright/test";
import { test } from "./dashboard";
import { saved } from "./log";

const HOUR = 3600;
const at = (seconds) => new Date(Date.UTC(2024, 0, 1, 0, 0, seconds)).toISOString().slice(0, 19);
const job = (id, user, partition, start, gpus, cpuTime, gpuUse) =>
  [id, user, partition, at(id), at(start), at(start + HOUR), 8, gpus, cpuTime, gpuUse].join();

/** Ada's twelve serial jobs run in turn. Bo's three run at once, and leave their GPUs idle. */
const LOG = saved(
  "cluster.csv",
  [
    "id,user,partition,submit,start,end,processors,gpus,cpuTime,gpuUse",
    ...Array.from({ length: 12 }, (_, i) => job(i + 1, "ada", "cpu", 1 + i * HOUR, 0, HOUR, "")),
    ...[13, 14, 15].map((id) => job(id, "bo", "gpu", id + HOUR, 2, 8 * HOUR, 0)),
  ].join("\n"),
);

test("waste is ranked by the chosen resource, and a click selects its jobs", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await app.view("Operations");
  const resource = page.getByRole("combobox", { name: "Resource" });
  await resource.selectOption("cores");
  await expect(app.card("Findings")).toContainText("There were 84 idle core-hours");
  expect((await app.rows("Waste by user"))[0].slice(0, 2)).toEqual(["ada", "84"]);
  expect((await app.rows("Requests that would have served"))[0]).toContain("1 core, not 8 cores");

  await app.button("Select Pattern No GPU use").click();
  expect(await app.selected()).toBe(3);
  expect((await app.rows("Waste by user")).map(([user]) => user)).toEqual(["bo"]);
  await resource.selectOption("gpus");
  await expect(app.card("Findings")).toContainText("at least 6 idle GPU-hours");
  await app.button("Select Job 14").click();
  expect(await app.selected()).toBe(1);
});

test("waits are explained for all jobs, a class and another grouping", async ({ app, page }) => {
  await app.open(LOG);
  await app.view("Operations");
  await app.view("Waits");
  await expect(app.card("Findings")).toContainText("One user, ada, sent 12 jobs of 8 cores to cpu");
  await app.button("Select Partition gpu").click();
  expect(await app.selected()).toBe(3);
  await expect(app.card("Findings")).toContainText("mostly waited while use was below its peak");
  await page.getByRole("combobox", { name: "Group by" }).selectOption("user");
  expect((await app.rows("Waits by user")).map((row) => row.slice(0, 3))).toEqual([
    ["bo", "Below peak use", "3"],
  ]);
});
