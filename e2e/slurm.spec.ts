import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { packParts, unpackParts } from "../src/project/stored-parts";
import { sacct } from "../src/testing/clusters";
import { projectWith, sampleSwf } from "../src/testing/projects";
import { queuelore } from "./command";
import { test } from "./dashboard";
import { scratch } from "./log";

const LOG = { name: "log.swf", content: sampleSwf(500) };
const jsonAt = (path) => JSON.parse(readFileSync(path));

/** The folder of an experiment whose two shares are done. */
function shared(analysis, project, ...settings) {
  const dir = scratch();
  const set = settings.map((each) => `--set=${each}`);
  for (const args of [
    ["plan", analysis, project, "--dir", dir, "--shares=2", ...set],
    ["share", dir, "0"],
    ["share", dir, "1"],
    ["merge", dir],
  ]) {
    const { status, stderr } = queuelore(["slurm", ...args]);
    expect(status, stderr).toBe(0);
  }
  return dir;
}

/** Every run that the dashboard computes starts a worker of this script. */
function analysisWorkers(page) {
  const started = [];
  page.context().on("request", (request) => {
    if (request.url().includes("analysis.worker")) started.push(request.url());
  });
  return started;
}

test("a merged sweep opens, reloads and is saved again with no run computed @slow", async ({
  app,
  page,
}) => {
  const { files } = projectWith([LOG]);
  await app.open(files[0]);
  await app.filter("runtime < 1min");
  await app.button("Exclude").click();
  await app.settled();
  const project = await app.saving(() => app.menu("Project", "Save project with its traces"));
  await app.menu("Project", "New project");
  await app.button("Discard it").click();
  const dir = shared("sweep", project, "policies=fcfs; easy", "values=0.8, 1, 1.2");

  const workers = analysisWorkers(page);
  await page.evaluate(() => location.assign("#view=sweep"));
  await app.drop(join(dir, "merged.zip"));
  await expect(app.card("Runs")).toBeVisible();
  const rows = await app.rows("Runs");
  expect(rows).toHaveLength(6);
  await app.button("Run").click();
  await app.button("Pin Mean wait against load").click();
  await app.settled();
  await page.reload();
  await expect(app.card("Runs")).toBeVisible();
  expect(await app.rows("Runs")).toEqual(rows);
  await app.button("Export Mean wait against load").click();
  expect(String(await app.exported("SVG"))).toContain("Mean wait");
  await page.keyboard.press("Escape");
  const again = await app.saving(() => app.menu("Project", "Save project"));
  expect(workers).toEqual([]);

  const merged = join(dir, "merged.json");
  queuelore(["slurm", "merge", dir, "--project", merged]);
  const saved = jsonAt(again);
  expect(saved.results).toEqual(jsonAt(merged).results);

  // A number that no simulation gives shows where replay takes its figures from.
  const [[digest, packed]] = Object.entries(saved.results);
  const parts = await unpackParts(packed);
  parts[0].meanWait = 987_654;
  writeFileSync(again, JSON.stringify({ ...saved, results: { [digest]: packParts(parts) } }));
  const out = scratch();
  queuelore(["replay", again, "--out", out, "--input", `${LOG.name}=${files[0]}`]);
  const data = readdirSync(out).find((name) => name.endsWith(".csv"));
  expect(readFileSync(join(out, data), "utf8")).toContain("987654");

  // The same sweep with one more value is computed, and its first runs are those of the cluster.
  await page.getByRole("textbox", { name: "Values" }).fill("0.8, 1, 1.2, 1.3");
  await app.button("Run").click();
  const here = await app.rows("Runs");
  expect(here).toHaveLength(8);
  expect(here).toEqual(expect.arrayContaining(rows));
  expect(workers).not.toEqual([]);
});

test("a merged study shows the figures that explain it with no run computed", async ({
  app,
  page,
}) => {
  const { project } = projectWith([LOG]);
  const dir = shared("carbon", project, "jobs=50", "repeats=2", "sweep=jobs", "values=20, 30");
  const workers = analysisWorkers(page);
  await page.evaluate(() => location.assign("#view=carbon"));
  await app.drop(join(dir, "merged.zip"));
  await expect(page.getByRole("heading", { name: "What explains it" })).toBeVisible();
  await app.settled();
  await expect(app.page.getByRole("main")).not.toContainText(/NaN|undefined|could not be shown/);
  expect(workers).toEqual([]);
});

test("an array sweeps a change to the project's cluster, and merges to what run gives", () => {
  const cluster = { nodes: [{ NodeName: "n1", CPUs: "4" }] };
  const content = sacct([0, 1, 2, 3].map((i) => ({ cpus: 4, wait: 600 * i })));
  const { project } = projectWith([{ name: "jobs.txt", content, cluster }]);
  const settings = ["changes=add ? like n1", "values=0, 3"];
  const merged = queuelore(["slurm", "merge", shared("sweep", project, ...settings), "--json"]);
  const set = settings.map((each) => `--set=${each}`);
  const { tables } = JSON.parse(queuelore(["run", "sweep", project, "--json", ...set]).stdout);
  expect(JSON.parse(merged.stdout).tables).toEqual(tables);
  expect(tables.runs.map(({ meanWait }) => Math.round(meanWait / 60))).toEqual([15, 0]);
});
