import { expect } from "@playwright/test";
import { range } from "d3-array";
import { lines } from "../src/testing/logs";
import { test } from "./dashboard";
import { saved } from "./log";

// 400 jobs of an hour on ten nodes, with 4 cores and 2 GPUs each. Node g7 fails all of its jobs.
const LOG = saved(
  "gpus.csv",
  lines(
    "id,user,partition,submit,wait,runtime,processors,gpus,hosts,status",
    ...range(400).map((i) => {
      const submit = new Date(Date.UTC(2025, 2, 1) + 600_000 * i).toJSON();
      const status = i % 10 === 7 ? "failed" : "completed";
      return [
        i + 1,
        `u${i % 7}`,
        i % 2 ? "a100" : "v100",
        submit,
        5,
        3600,
        4,
        2,
        `g${i % 10}`,
        status,
      ].join();
    }),
  ),
);

test.beforeEach(({ app }) => app.open(LOG));

test("a GPU trace starts on GPUs, and one switch changes every view", async ({ app, page }) => {
  const resource = page.getByRole("combobox", { name: "Resource" });
  await expect(resource).toHaveValue("gpus");
  await expect(app.card("Jobs by GPU count")).toBeVisible();
  await app.card("GPU-hours by partition").getByRole("button", { name: /^Pin/ }).click();
  await page.getByRole("combobox", { name: "Weight" }).selectOption("GPU-hours");

  await resource.selectOption("cores");
  await expect(app.card("Core-hours by processor count")).toBeVisible();
  await app.view("Groups");
  await expect(app.card("Classes")).toContainText("Core-hours");
  await page.reload();
  await expect(resource).toHaveValue("cores");

  await app.button("Figures (1)").click();
  await page.getByRole("button", { name: /^Reopen/ }).click();
  await expect(resource).toHaveValue("gpus");
  await expect(app.card("GPU-hours by partition")).toBeVisible();
});

test("a capacity belongs to its resource", async ({ app, page }) => {
  await app.view("Over time");
  await page.getByRole("spinbutton", { name: "Capacity in GPUs" }).fill("24");
  await page.keyboard.press("Enter");
  await expect(app.card("Utilisation over time")).toContainText("as a share of 24 GPUs");
  await page.getByRole("combobox", { name: "Resource" }).selectOption("cores");
  await expect(app.card("Utilisation over time")).toContainText("in processors; set the capacity");
});

test("clusters that were found for another resource say so, and are found again", async ({
  app,
  page,
}) => {
  await app.view("Clusters");
  await page.getByRole("combobox", { name: "Resource" }).selectOption("cores");
  await expect(page.getByText("ran for another resource")).toBeVisible();
  await app.button("Run again").click();
  await app.settled();
  await expect(page.getByText("ran for another resource")).toHaveCount(0);
  await expect(page.getByRole("columnheader", { name: "Mean processors" })).toBeVisible();
});

test("the suspect node is named, and a click on the map selects a node's jobs", async ({ app }) => {
  await app.view("Operations");
  await app.view("Nodes");
  await expect(app.card("Findings")).toContainText("g7 fails more jobs than its users explain.");
  await app.point("Nodes over time", [0.5, 0.25]);
  await expect(app.selection).toContainText('"g2" in hosts');
  expect(await app.selected()).toBe(40);
  await app.button("Select Node g7").click();
  await expect(app.selection).toContainText('"g7" in hosts');
});

test("in a log with no users, classes are by the size that the switch names", async ({
  app,
  page,
}) => {
  const rows = range(60).map((i) => `${i + 1},${600 * i},3600,4,${1 + (i % 2)}`);
  await app.open(saved("pods.csv", lines("id,submit,runtime,processors,gpus", ...rows)));
  await app.view("Anomalies");
  await expect(app.card("2 GPUs")).toBeVisible();
  await page.getByRole("combobox", { name: "Resource" }).selectOption("cores");
  await app.button("Find shifts by processors").click();
  await expect(app.card("4 processors")).toBeVisible();
  await page.getByRole("combobox", { name: "Resource" }).selectOption("gpus");
  await app.view("Groups");
  await expect(app.card("2 GPUs")).toBeVisible();
  await expect(page.getByText("ran for another resource")).toBeHidden();
});
