import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { queuelore } from "./command";
import { newTab, test } from "./dashboard";
import { firstRows, LOG, ROWS, saved, scratch } from "./log";
import { escapeAttempt } from "./sandbox";
import { storedOffline } from "./visit";

const FCFS = `export default () => ({ free, waiting }) => {
  console.warn("mine.js is running");
  return waiting.slice(0, 1).filter((job) => job.processors <= free);
};
`;

const editor = ({ page }) => page.getByRole("dialog", { name: "Your code" });
const runInEditor = (app) => editor(app).getByRole("button", { name: "Run", exact: true }).click();
const meanWaits = async (app) =>
  Object.fromEntries((await app.rows("Metrics")).map(([name, , wait]) => [name, wait]));

async function type(app, text) {
  await editor(app).getByRole("textbox", { name: "Code" }).click();
  await app.page.keyboard.press("ControlOrMeta+a");
  await app.page.keyboard.insertText(text);
}

async function runModule(app, text, name = "mine.js") {
  await app.drop(saved(name, text));
  await runInEditor(app);
  await expect(editor(app)).toHaveCount(0);
  await app.settled();
}

test("the editor starts from EASY, and a fault shows its line and leaves the page alive", async ({
  app,
}) => {
  const { page } = app;
  await app.open(LOG);
  await app.view("Simulate");
  await app.button("Write a policy").click();
  await runInEditor(app);
  await expect(editor(app)).toHaveCount(0);
  const waits = await meanWaits(app);
  expect(waits.mine).toBe(waits.easy);
  await expect(app.card("Gantt chart (mine)")).toBeVisible();

  await app.button("Edit your policy").click();
  await type(app, "export default () => () => {\n  let turns = 0;\n  while (true) turns++;\n};");
  await runInEditor(app);
  await expect(editor(app).getByRole("alert")).toContainText(
    /^mine.js, line 3, at .*, after job \d+ was submitted: it gave no answer in 10 s/,
  );
  expect(await page.evaluate(() => `${getSelection()}`)).toBe("  while (true) turns++;");
  await type(app, FCFS);
  await app.settled();
  await page.reload();
  await expect(page.getByText("Out of date: mine ran with other code")).toBeVisible();
  await app.button("Run again").click();
  await expect.poll(async () => (await meanWaits(app)).mine).toBe(waits.fcfs);
  await expect(page.locator("iframe")).toHaveCount(0);
});

test("a module reaches neither the network nor stored work, and runs offline", async ({
  browser,
}) => {
  const { url, module, expectFailed } = await escapeAttempt();
  const context = await browser.newContext({ serviceWorkers: "allow" });
  const app = await newTab(context, url, []);
  await storedOffline(app.page);
  await app.open(firstRows(200));
  await app.drop(module);
  await runInEditor(app);
  await expectFailed(app.page, await editor(app).getByRole("alert").textContent());

  await app.button("Close").click();
  await runModule(app, FCFS);
  const waits = await meanWaits(app);
  expect(waits.mine).toBe(waits.fcfs);
  await context.close();
});

test("a project's code runs only once it has been seen and agreed to, and no link carries any", async ({
  app,
  browser,
  url,
}) => {
  await app.open(firstRows(300));
  await runModule(app, FCFS);
  await app.button("Pin the table Metrics").click();
  expect(app.page.url()).toMatch(/#view=simulate$/);
  const project = await app.saving(() => app.menu("Project", "Save project with its traces"));
  const waits = await meanWaits(app);

  const context = await browser.newContext({ serviceWorkers: "block" });
  const link = `${url}#view=simulate&policy=mine.js&code=${encodeURIComponent(FCFS)}`;
  const other = await newTab(context, link, []);
  let hasRun = false;
  other.page.on("console", (message) => {
    hasRun ||= message.text().includes("is running");
  });
  await other.open(firstRows(100));
  expect(Object.keys(await meanWaits(other))).toEqual(["recorded", "fcfs", "easy"]);
  await other.drop(project);
  const question = other.page.getByRole("dialog", { name: "Run this project's code?" });
  await expect(question.locator("pre")).toHaveText(FCFS);
  await other.button("Do not run it").click();
  await other.view("Simulate");
  await expect(other.page.getByText("You have not agreed to run mine.js.")).toBeVisible();
  await other.button("Figures (1)").click();
  await expect(other.page.getByRole("dialog")).toContainText("You have not agreed to run mine.js.");
  await other.page.reload();
  await question.waitFor();
  await other.page.keyboard.press("Escape");
  await other.settled();
  expect(hasRun).toBe(false);

  await other.button("Read the code").click();
  await other.button("Run this code").click();
  await expect.poll(() => meanWaits(other)).toEqual(waits);
  expect(hasRun).toBe(true);
  await context.close();

  const out = scratch();
  const refused = queuelore(["replay", project, "--out", out]);
  expect([refused.status, refused.stderr.includes("is running")]).toEqual([2, false]);
  expect(refused.stderr).toMatch(/runs code of its own: mine.js.*--allow-code/);
  expect(queuelore(["replay", project, "--out", out, "--allow-code"]).stdout).toMatch(
    /Wrote 1 table/,
  );
  expect(readFileSync(`${out}/1-metrics.tex`, "utf8")).toMatch(
    /& recorded & .*mine.*\n.*\n\s+Jobs & /,
  );
});

test("a dropped table's column is a predictor and an estimate, and a new table replaces it", async ({
  app,
}) => {
  const { page } = app;
  const table = (of) =>
    saved(
      "predictions.csv",
      `job_id,guess\n${ROWS.slice(100)
        .map((row) => `${row.id},${of(row)}\n`)
        .join("")}999999,5\n`,
    );
  await app.open(LOG);
  await app.view("Forecast");
  await app.drop(table(() => 600));
  await expect(
    page.getByText(
      /gives guess to 2,900 of the 3,000 jobs.*Not matched to any job: 1 row, such as 999999/,
    ),
  ).toBeVisible();
  await page.getByRole("combobox", { name: "Predictor" }).selectOption("column:guess");
  await app.button("Run").click();
  await expect(app.card("Findings")).toContainText(
    "cannot know whether the column guess looked ahead",
  );
  expect(new Set((await app.rows("Scores")).map(([, jobs]) => jobs)).size).toBe(1);

  await app.drop(table(({ runtime }) => runtime));
  await expect(app.card("Findings")).toContainText("guess is suspiciously exact");
  await page.reload();
  await expect(app.card("Findings")).toContainText("guess is suspiciously exact");
  await app.view("Simulate");
  await page.getByRole("combobox", { name: "Estimate", exact: true }).selectOption("column:guess");
  await app.button("Run").click();
  await expect(app.card("Findings")).toContainText("guess has no value for 100 jobs");
});

test("a pinned table has the rows that were chosen, each in one unit", async ({ app }) => {
  const { page } = app;
  await app.open(LOG);
  await app.view("Simulate");
  await app.button("Pin the table Metrics").click();
  await app.button("Figures (1)").click();
  await app.button("Edit and export: Metrics").click();
  await page.getByRole("checkbox", { name: "Median wait" }).uncheck();
  await page.getByRole("checkbox", { name: "recorded" }).uncheck();
  await app.settled();
  await page.getByRole("tab", { name: "LaTeX" }).click();
  const latex = await page.getByRole("textbox", { name: "LaTeX" }).inputValue();
  expect(latex).toMatch(/ & fcfs & easy \\\\/);
  expect(latex).toMatch(/Mean wait & [\d.,]+ (\w+) & [\d.,]+ \1 \\\\/);
  expect(latex).not.toContain("Median wait");
});
