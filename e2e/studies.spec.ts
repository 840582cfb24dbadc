import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { STUDIES } from "../src/project/catalogue";
import { DATA } from "../src/testing/reference";
import { busyHost, seriesCsv } from "../src/testing/series";
import { audit, auditPage } from "./audit";
import { queuelore, runWithOutputs } from "./command";
import { test } from "./dashboard";
import { firstRows, saved, scratch } from "./log";
import { holdWork } from "./workers";

const SHORT_LOG = firstRows(500);
const SERIES = [600, 900].map((length) => saved(`host${length}.csv`, seriesCsv(busyHost(length))));
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

async function openStudy(app, question) {
  await app.open(SHORT_LOG);
  await app.view("Studies");
  await app.view(question);
}

test("every study opens from the gallery, accessibly, with the command line's answer, its inputs and its figures @slow", async ({
  app,
  page,
}) => {
  await app.open(SHORT_LOG);
  await app.view("Studies");
  for (const { id, question } of STUDIES)
    await test.step(id, async () => {
      await app.view(question);
      const { findings } = runWithOutputs(id, SHORT_LOG).tables;
      expect(findings).not.toEqual([]);
      // The page calls parameters by their labels.
      for (const words of findings.flatMap(({ finding }) => finding.split(/`\w+`/)))
        await expect(app.card("Findings")).toContainText(words);
      await expect(app.card("Inputs")).toContainText(DATA ? "measured" : "synthetic");
      expect(await page.getByRole("application").count()).toBeGreaterThan(2);
      await auditPage(app, id);
      await app.view("All studies");
    });
});

test("an impossible setting is named, and a sweep keeps what it finished when cancelled @slow", async ({
  app,
  page,
}) => {
  await openStudy(app, "fixed allocations");
  await field(page, "CPU of a server").fill("2");
  await app.button("Run").click();
  await expect(page.getByRole("alert")).toContainText(
    /Job \d+ asks for \d+ of CPU, and a server has 2.* Raise “CPU of a server”/,
  );
  await expect(app.card("Findings")).toBeVisible();
  await expect(app.card("Assumptions")).toContainText(
    "These settings have changed since the last run.",
  );

  await field(page, "CPU of a server").fill("");
  await page.getByRole("combobox", { name: "Sweep" }).selectOption("Over-allocation");
  const cancel = await holdWork(app, { spared: 2 });
  await app.button("Run").click();
  await expect(app.card("Findings")).toContainText("from 2 of the 8 runs");
  await expect(app.card("Out-of-memory kills against over-allocation")).toBeVisible();
  await cancel();
  await expect(app.card("Findings")).toContainText("from 2 of the 8 runs");
  await app.button("Export Mean response time against over-allocation").click();
  expect(String(await app.exported("SVG"))).toContain("Over-allocation");
});

test("the checker judges a typed pair of SLAs", async ({ app, page }) => {
  await openStudy(app, "SLA rewrites");
  await expect(app.card("Counter-example").getByRole("application")).toBeVisible();
  await field(page, "Replacement SLA").fill("(1, 3)");
  await page.keyboard.press("Enter");
  await expect(app.card("Findings")).toContainText("(1, 3) safely replaces (2, 6).");
  await expect(app.card("Counter-example")).toContainText("There is no counter-example");
});

test("series dropped on a study join it, outlast a reload, replay from the project, and can be closed @slow", async ({
  app,
  page,
}) => {
  await openStudy(app, "choose better hosts");
  await field(page, "Hosts").fill("4");
  await app.button("Run").click();
  await app.settled();
  await app.drop(SERIES[0]);
  await expect(app.card("Inputs")).toContainText("Uses");
  await app.drop(SERIES[1]);
  await expect(app.card("Inputs")).toContainText(
    "2 series of host600.csv and host900.csv, cut into 4 hosts",
  );
  await app.settled();
  const rows = await app.rows("Method and baselines");
  await app.button("Pin Mean response time").click();
  await app.settled();

  await page.reload();
  await expect(app.card("Inputs")).toContainText("Uses 2 of 2");
  expect(await app.rows("Method and baselines")).toEqual(rows);
  await app.button("Export Mean response time").click();
  const svg = String(await app.exported("SVG"));
  await page.keyboard.press("Escape");
  const project = await app.saving(() => app.menu("Project", "Save project"));
  for (const path of [SHORT_LOG, ...SERIES])
    copyFileSync(path, join(dirname(project), path.split("/").at(-1)));
  const out = scratch();
  expect(queuelore(["replay", project, "--out", out]).status).toBe(0);
  expect(
    readFileSync(
      join(
        out,
        readdirSync(out).find((name) => name.endsWith(".svg")),
      ),
      "utf8",
    ),
  ).toBe(svg);

  await app.menu("Trace: short.swf", "Switch to host900.csv (900 samples)");
  await app.view("How much energy");
  await expect(app.card("Inputs")).toContainText("cut into 5 stretches");
  await app.menu("Trace: host900.csv", "Close this trace");
  await expect(app.button("Trace: short.swf")).toBeVisible();
  await app.view("All studies");
  await app.view("choose better hosts");
  await expect(app.card("Inputs")).toContainText("1 series of host600.csv, cut into 4 hosts");
});

test("the command takes a study's series unmerged, first or beside a log", () => {
  const inputsOf = (...args) =>
    JSON.parse(queuelore(["run", ...args, "--set", "repeats=1", "--json"]).stdout).tables.inputs;
  expect(inputsOf("consolidation", ...SERIES)[0].detail).toMatch(/^2 series/);
  expect(inputsOf("sla-colocation", SHORT_LOG, "--input", `usage=${SERIES[0]}`)[0].detail).toMatch(
    /^1 series/,
  );
  const { status, stderr } = queuelore([
    "run",
    "consolidation",
    SHORT_LOG,
    "--input",
    `usage=${SHORT_LOG}`,
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("short.swf is not a series")]);
});

test("a table is edited or dropped in, shared among studies, and kept over a reload @slow", async ({
  app,
  page,
}) => {
  await openStudy(app, "How soon can a bag");
  await app.view("All studies");
  await app.view("What does speed cost");
  await app.button("Edit Machine types").click();
  await field(page, "Name, row 1").fill("<b>Old</b>");
  await field(page, "Speed, row 1").fill("slow");
  await app.button("Save and run").click();
  await expect(page.getByRole("dialog")).toContainText('<b>Old</b> has "slow" for Speed');
  await audit(app, "Table editor");
  await field(page, "Speed, row 1").fill("0.5");
  await app.button("Save and run").click();
  await expect(app.card("Inputs")).toContainText("<b>Old</b>, Standard");

  await app.drop(saved("models.csv", "Model,Count,Speed\n6148,3,1\n8380,5,2\n"));
  await expect(app.card("Inputs")).toContainText("6148, 8380; machines 3, 5");
  await app.drop(saved("nameless.csv", "Count,Speed\n7,1\n9,2\n"));
  await expect(app.card("Inputs")).toContainText("machine type 1, machine type 2; machines 7, 9");
  await app.drop(saved("fleet.csv", "Type;Count;Speed\nsmall;6;1\nlarge;2;2,5\n"));
  await expect(app.card("Inputs")).toContainText("small, large; machines 6, 2; speed 1, 2.5");
  await app.settled();
  await page.reload();
  await app.view("All studies");
  await app.view("How soon can a bag");
  await app.button("Run again").click();
  await expect(app.card("Inputs")).toContainText("small, large; machines 6, 2");
});

test("a click on a point of a front shows its schedule", async ({ app, page }) => {
  await openStudy(app, "each hour saved");
  const front = await app.rows("Pareto front");
  for (const [spot, [makespan, cost]] of [
    [[0.01, 0.01], front[0]],
    [[0.99, 0.99], front.at(-1)],
  ]) {
    await app.point("Cost against makespan", spot);
    await expect(app.card(`Schedule (${makespan} at ${cost})`)).toBeVisible();
  }
  await page.getByRole("button", { name: /^Export Schedule/ }).click();
  expect(String(await app.exported("SVG"))).toContain(`Schedule (${front.at(-1)[0]} at 0)`);
});

test("a matrix has the study of its makespan", async ({ app }) => {
  await app.open(saved("times.txt", "4 2 0\n9\n9\n5\n7\n2\n9\n2\n4\n"));
  await app.view("Studies");
  await app.view("How soon can a bag");
  await expect(app.card("Findings")).toContainText("The 4 tasks can finish in 9 ");
  expect(await app.rows("Assignment")).toEqual([
    ["0", "1"],
    ["1", "0"],
    ["2", "0"],
    ["3", "0"],
  ]);
});

test("the list says which studies can be answered, and a demonstration is marked until they can", async ({
  app,
  page,
}) => {
  await app.open(saved("bare.csv", "id,submit,runtime,processors\n1,0,900,1\n2,60,1200,2\n"));
  await app.view("Studies");
  const entry = page.getByRole("listitem").filter({ hasText: "temporary cloud cluster" });
  await expect(entry).toContainText("Demonstration only A finding needs your own prices.");
  await app.view("temporary cloud cluster");
  await expect(app.card("Findings")).toContainText("Demonstration with example prices: on demand");
  await app.button("Export Cost").first().click();
  expect(String(await app.exported("SVG"))).toContain("Demonstration, not a finding");
  await page.keyboard.press("Escape");

  await app.drop(saved("prices.csv", "Name,Cores,Price\nSmall,4,0.3\nLarge,8,0.7\n"));
  await expect(app.card("Findings")).toContainText("On demand, 2 jobs cost");
  await expect(app.card("Findings")).not.toContainText("emonstration");
  await app.view("All studies");
  await expect(entry).toContainText("Can be answered");
});
