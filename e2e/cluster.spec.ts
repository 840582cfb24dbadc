import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { audit } from "./audit";
import { test } from "./dashboard";
import { saved } from "./log";

const FOLDER = "src/analyses/simulate/on-nodes/fixtures/partition-preemption";
const LOG = `${FOLDER}/sacct.txt.gz`;

async function openWithCluster(app) {
  const files = readdirSync(FOLDER).map((name) => `${FOLDER}/${name}`);
  await app.page.locator("input[type=file]").first().setInputFiles(files);
  await expect(app.button("Trace: sacct.txt.gz")).toBeVisible();
  await app.button("OK").click();
  await app.view("Simulate");
}

async function tab(app, name) {
  await app.page.getByRole("link", { name, exact: true }).click();
  await app.settled();
}

test("a log with its cluster opens beside the record, and a job's wait has Slurm's reasons", async ({
  app,
  page,
}) => {
  await openWithCluster(app);
  await expect(app.card("Findings")).toContainText("The replay is close to the record");
  for (const name of ["Mean wait by partition", "Mean wait by account", "Queue length over time"])
    await expect(app.card(name)).toBeVisible();
  await audit(app, "Beside the record");

  await page.getByRole("radio", { name: "Schedules" }).click();
  await app.filter('name == "j0362"');
  await expect(page.locator("main")).toContainText(/Priority|Resources/);
});

test("an inferred cluster is marked, and is corrected by a file or by hand", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await app.view("Simulate");
  await expect(app.card("Findings")).toContainText("The export that would help most");
  await tab(app, "Cluster");
  await expect(app.card("Nodes")).toContainText(/inferred from the log/i);
  await audit(app, "Cluster");

  await app.drop(saved("slurm.conf", "NodeName=c[01-08] CPUs=lots\n"));
  await expect(page.getByText('slurm.conf is wrong in line 1, which has "lots"')).toBeVisible();
  await app.drop(`${FOLDER}/slurm.conf`);
  await expect(app.card("Nodes")).toContainText("From slurm.conf");

  await app.button("Edit Nodes").click();
  await audit(app, "The cluster's editor");
  const cpus = page.getByRole("dialog").getByRole("textbox", { name: /CPUs/ }).first();
  await cpus.fill("many");
  await app.button("Save and run").click();
  await expect(page.getByRole("dialog")).toContainText('has "many" for CPUs');
  await cpus.fill("100");
  await app.button("Save and run").click();
  const firstCpus = async () => (await app.rows("Nodes"))[0][1];
  await expect.poll(firstCpus).toBe("100");
  await app.button("Undo").click();
  await expect.poll(firstCpus).toBe("24");
  await app.button("Redo").click();
  await expect.poll(firstCpus).toBe("100");
  await page.reload();
  await expect.poll(firstCpus).toBe("100");
  await expect(app.card("Nodes")).toContainText("your edits");
});

test("a change shows who gains and its configuration, and its export has the verdict", async ({
  app,
  page,
}) => {
  await openWithCluster(app);
  await tab(app, "Try a change");
  await page.getByRole("textbox", { name: "Changes" }).fill("add 2 like gv01");
  await app.button("Run").click();
  await expect(app.card("Findings")).toContainText('With "add 2 like gv01", the mean wait falls');
  await expect(app.card("The configuration that makes this change")).toContainText(
    "NodeName=gv[03-04] CPUs=24",
  );
  await audit(app, "Try a change");
  await app
    .card("Change in mean wait by partition")
    .getByRole("button", { name: "Export" })
    .click();
  await expect(page.getByRole("textbox", { name: "Caption" })).toHaveValue(
    /replay is close to the record/,
  );
  await page.keyboard.press("Escape");
  await app.button("Select Class gpu").click();
  expect(await app.selected()).toBeGreaterThan(50);

  await tab(app, "Packing");
  expect(await app.rows("GPUs allocated at the end")).toHaveLength(4);
  await audit(app, "Packing");
});
