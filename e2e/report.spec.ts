import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { SACCT } from "../src/testing/logs";
import { CAPACITY, DEPARTMENTS, EXPORTS, Q1, Q2, truth, ZONE } from "../src/testing/quarters";
import { unzipped } from "../src/testing/zips";
import { axeFaults } from "./audit";
import { queuelore } from "./command";
import { test } from "./dashboard";
import { LOG, ROWS, saved, scratch, written } from "./log";

const [FIRST, SECOND] = Object.entries(EXPORTS).map(([name, text]) => saved(name, text));
const PEOPLE = saved(
  "people.csv",
  `user,department\n${Object.entries({ ...DEPARTMENTS, zed: "Law" }).join("\n")}\n`,
);
const OLD_RULE = 'user == "eve" && submit < "2024-02-01"';

const hours = (...quarter) => written(Math.round(truth(...quarter).coreHours));
const inPhysics = ({ user }) => DEPARTMENTS[user] === "Physics";
const rowOf = async (app, table, name) => (await app.rows(table)).find(([first]) => first === name);

async function enter(app, label, text) {
  await app.card("About the report").getByLabel(label, { exact: true }).fill(text);
  await app.page.keyboard.press("Enter");
  await app.settled();
}

test("a saved report survives a reload and a project file, and serves the next quarter @slow", async ({
  app,
  page,
}) => {
  const about = app.card("About the report");
  await app.open(FIRST);
  await app.menu("Trace: q1.txt", "About this trace");
  await page.getByLabel("Time zone").fill(ZONE);
  await app.button("Read again").click();
  await app.settled();
  await app.view("Report");
  await expect(about).toContainText(`1 Jan 2024 – 31 Mar 2024, ${ZONE} time`);
  await expect(about).toContainText("For utilisation, enter the machine's processors");
  expect(await rowOf(app, "Summary", "Utilisation")).toBeUndefined();

  await enter(app, "Period", "last quarter");
  await enter(app, "Processors", `${CAPACITY}`);
  await enter(app, "Title", "Quarterly");
  await app.drop(PEOPLE);
  await expect(app.card("Usage by department")).toContainText(hours(Q1, inPhysics));
  expect((await app.rows("Unmatched keys")).map(([key]) => key)).toEqual(["eve", "zed"]);
  await app.filter(OLD_RULE);
  await app.button("Exclude").click();
  await expect(about).toContainText(/They remove [\d.]+% of the period's core-hours/);
  await expect(about).not.toContainText("tied to dates");
  await app.button("Save report").click();
  await app.settled();
  expect(await axeFaults(page)).toEqual([]);

  await page.reload();
  await expect(app.button("Apply Quarterly")).toBeVisible();
  const project = await app.saving(() => app.menu("Project", "Save project with its traces"));
  await app.menu("Project", "New project");
  await app.button("Discard it").click();
  await app.drop(project);
  await expect(app.button("Apply Quarterly")).toBeVisible();

  await app.open(SECOND);
  await app.button("Apply Quarterly").click();
  await expect(about).toContainText("is tied to dates before this period (1 Feb 2024)");
  await expect(about).toContainText(`1 Apr 2024 – 30 Jun 2024, ${ZONE} time`);
  expect(await rowOf(app, "Usage by department", "Physics")).toContain(hours(Q2, inPhysics));
  const utilisation = (100 * truth(Q2).coreHours) / CAPACITY / (91 * 24);
  expect(await rowOf(app, "Summary", "Utilisation")).toContain(
    `${Number(utilisation.toFixed(1))}%`,
  );

  await app
    .card("Usage by department")
    .getByRole("button", { name: "Select Department Physics" })
    .click();
  await expect(about).toContainText("A selection narrows this report");
  const exported = (format) => app.saving(() => app.menu("Export the report", format));
  expect(readFileSync(await exported("PDF"), "latin1")).toMatch(/^%PDF.*FontFile2/s);
  expect(await exported("Excel")).toMatch(/quarterly-2024-q2\.xlsx$/);
  const reader = await page.context().newPage();
  const fetched = [];
  reader.on("request", (request) => fetched.push(request.url()));
  const url = pathToFileURL(await exported("HTML page")).href;
  await reader.goto(url);
  for (const text of ["A selection narrows", "is tied to dates", hours(Q2, inPhysics)])
    await expect(reader.locator("main")).toContainText(text);
  expect(await reader.locator("svg").count()).toBe(8);
  expect(fetched).toEqual([url]);
});

test("a charge by two fields is saved, runs on a new log from the command line, and gives notices", async ({
  app,
  page,
}) => {
  const about = app.card("About the report");
  await app.open(FIRST);
  await app.view("Report");
  await app.drop(PEOPLE);
  await app.drop(saved("prices.csv", "account,price per GPU-hour\nalpha,2\nbeta,2\n"));
  await expect(about).toContainText("gives no rate, or more than one, for the account gamma");
  await enter(app, "Period", "last quarter");
  await about.getByLabel("Breakdown").selectOption("account");
  await app.settled();
  await about.getByLabel("Then by").selectOption("user");
  await page.getByLabel("Resource").selectOption("gpus");
  await expect(app.card("GPU-hours by account and user")).toBeVisible();
  await expect(app.card("Usage by account and user")).toContainText("Charge for GPU-hours");
  await expect(app.card("Usage by department")).toContainText("Charge for GPU-hours");
  const zip = await app.saving(() => app.menu("Export the report", "A notice for each user"));
  const notices = await unzipped(new Blob([readFileSync(zip)]));
  expect(String(notices["notices/ada.txt"])).toMatch(/for user ada.*Charge for GPU-hours/s);

  await app.button("Save report").click();
  await page.getByLabel("Resource").selectOption("cores");
  await app.button("Apply Usage report").click();
  await expect(page.getByLabel("Resource")).toHaveValue("gpus");
  const project = await app.saving(() => app.menu("Project", "Save project with its traces"));
  const out = scratch();
  const { status, stdout } = queuelore([
    ...["run", "report", project, SECOND, "--zone", ZONE],
    ...["--set", "notices=account", "--json", "--out", out],
  ]);
  expect(status).toBe(0);
  const { parameters, values } = JSON.parse(stdout);
  expect(parameters).toMatchObject({ resource: "gpus", by: "account+user" });
  const priced = truth(Q2, ({ account }) => account !== "gamma");
  expect(values.charge).toBeCloseTo(2 * priced.gpuHours, 6);
  expect(readdirSync(join(out, "notices"))).toContain("gamma.html");
});

test("a wrong period, one job and none leave the view usable", async ({ app }) => {
  await app.open(LOG);
  await app.view("Report");
  await enter(app, "Period", "lately");
  await expect(app.page.getByRole("alert")).toContainText('"lately" is not a period');
  await enter(app, "Period", "all");
  for (const [filter, jobs] of [
    [`id == ${ROWS[99].id}`, "1"],
    ["runtime < 0", "0"],
  ]) {
    await app.filter(filter);
    expect(await rowOf(app, "Summary", "Jobs submitted")).toEqual(["Jobs submitted", jobs]);
    await app.saving(() => app.menu("Export the report", "PDF"));
    await app.button("Clear").click();
  }
  await app.point("Core-hours by user", [0.05, 0.05]);
  await expect(app.selection).toContainText(/user \d+/);
  await app.button("Pin Core-hours over time").click();
  await expect(app.button("Figures (1)")).toBeVisible();
});

test("a saved rule that leaves no jobs is named", async ({ app }) => {
  await app.open(FIRST);
  await app.view("Report");
  await app.filter('submit < "2024-02-01"');
  await app.button("Keep only").click();
  await app.settled();
  await app.button("Save report").click();
  await app.open(SECOND);
  await app.button("Apply Usage report").click();
  await expect(app.card("About the report")).toContainText(/"Keep only .*" is tied to dates/);
});

test("the command line gives the same totals, and writes the three reports", () => {
  const out = scratch();
  const { status, stdout } = queuelore([
    ...["run", "report", FIRST, SECOND, "--zone", ZONE, "--input", `table=${PEOPLE}`],
    ...["--set", "period=last quarter", "--set", "by=account", "--json", "--out", out],
  ]);
  expect(status).toBe(0);
  const { values, tables } = JSON.parse(stdout);
  expect(values.coreHours).toBeCloseTo(truth(Q2).coreHours, 6);
  expect(values.utilisation).toBeNull();
  expect(tables.groups[0].coreHours).toBeCloseTo(truth(Q2, inPhysics).coreHours, 6);
  expect(readdirSync(out)).toEqual(
    expect.arrayContaining(["report.pdf", "report.xlsx", "groups.csv"]),
  );
  expect(readFileSync(join(out, "report.html"), "utf8")).toContain(hours(Q2, inPhysics));
});

test("the report asks for a time zone that the log lacks, until it has one", async ({
  app,
  page,
}) => {
  await app.open(saved("jobs.txt", SACCT));
  await app.view("Report");
  await app.button("Set the time zone").click();
  await page.getByLabel("Time zone").fill("Europe/Berlin");
  await app.button("Read again").click();
  await expect(app.card("About the report")).toContainText("Europe/Berlin time");
  await expect(app.button("Set the time zone")).toBeHidden();
});
