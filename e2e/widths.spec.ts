import { expect } from "@playwright/test";
import { STUDIES } from "../src/project/catalogue";
import { sampleTrace } from "../src/project/sample";
import { lines } from "../src/testing/logs";
import { busyHost, seriesCsv } from "../src/testing/series";
import { records } from "../src/testing/traces";
import { auditEveryPage, auditWidths } from "./audit";
import { test } from "./dashboard";
import { saved } from "./log";

const LONG = `n${"ame_of_many_letters_".repeat(15)}`;
/** No disk takes a longer name, so this much is looked for in all of them. */
const IN_A_FILE_NAME = LONG.slice(0, 240);
const FIELDS = ["id", "submit", "wait", "runtime", "requestedTime", "processors", "status"];

const log = saved(
  `${IN_A_FILE_NAME}.csv`,
  lines(
    [...FIELDS, "user", `${LONG}x`, "gpus", "cpuTime", "hosts", "partition"].join(),
    ...records(sampleTrace(300)).map((job, i) =>
      [
        ...FIELDS.map((field) => job[field]),
        i % 2 ? LONG : job.user,
        i % 7,
        i % 3,
        1,
        i % 2 ? LONG : "c1",
        i % 5 ? LONG : "cpu",
      ].join(),
    ),
  ),
);

/** Pages that are slow to compute, and laid out like one that is checked. */
const SKIPPED = [
  ...STUDIES.map(({ id }) => id).filter((id) => id !== "bag-of-tasks"),
  "leaderboard",
  "sizing",
  "repeats",
];

const check = (app, name) => auditWidths(app, name, IN_A_FILE_NAME);

test("pages and dialogs fit at 1024 and 390 px, with very long names @slow", async ({
  app,
  page,
}) => {
  const click = (name) => page.getByRole("button", { name }).first().click();
  async function checkDialog(name, opening) {
    await opening;
    await page.getByRole("dialog").last().waitFor();
    await check(app, name);
    await page.keyboard.press("Escape");
  }

  await check(app, "Welcome");
  await checkDialog(
    "Question",
    app.drop(saved("a.csv", lines(`Wer,Eingang,${LONG}`, "a,1.2.2024,3", "b,2.2.2024,4"))),
  );
  await app.open(log);
  await app.filter("runtime < 2s");
  await app.button("Exclude").click();
  await page.getByTitle("Rename:").click();
  await page.getByLabel("Name of the rule").fill(LONG);
  await page.keyboard.press("Enter");
  await checkDialog("Import report", click("rows read"));
  await checkDialog("Save", app.menu(`Trace: ${IN_A_FILE_NAME}.csv`, "Save the selected jobs…"));
  await checkDialog("New project", app.menu("Project", "New project"));
  await click("Compute a column");
  await page.getByRole("dialog").getByLabel("Name").fill(LONG);
  await page.getByLabel("Expression").fill("wait / 2");
  await checkDialog("Computed columns", app.button("Add").click());
  await checkDialog("Job", click("Details"));
  await checkDialog("Data", click("Data of Jobs by wait time"));
  await checkDialog("Export", click("Export Jobs by wait time"));
  await app.button("Pin Jobs by wait time").click();
  await click("Figures (1)");
  await page.getByLabel("Name of figure 1").fill(LONG);
  await checkDialog("Tray", page.keyboard.press("Enter"));
  await app.filter(`user == "${LONG}"`);
  await app.view("Report");
  await page.getByLabel("Title").fill(LONG);
  await page.keyboard.press("Enter");
  expect(await auditEveryPage(app, check, SKIPPED)).toContain("simulate");
});

test("so do those of a series @slow", async ({ app }) => {
  await app.open(saved("host.csv", seriesCsv(busyHost(300))));
  expect(await auditEveryPage(app, check, SKIPPED)).toContain("explore");
});
