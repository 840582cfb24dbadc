import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { STUDIES } from "../src/project/catalogue";
import { lines } from "../src/testing/logs";
import { busyHost, seriesCsv } from "../src/testing/series";
import { parseDuration } from "../src/trace/expression/parse";
import { audit, auditEveryPage, auditPage } from "./audit";
import { test } from "./dashboard";
import { firstRows, ROWS, saved } from "./log";

const JOBS = 500;
const DATASETS = {
  jobs: firstRows(JOBS),
  series: saved("host.csv", seriesCsv(busyHost(300))),
  matrix: saved("times.txt", "4 2 0\n9\n9\n5\n7\n2\n9\n2\n4\n"),
};

/** These need fields that SWF lacks. */
const BEYOND_SWF = ["gpus", "efficiency", "nodes"];
/** So do these, which cluster.spec.ts audits. */
const ON_NODES = ["cluster", "change", "packing"];

for (const [kind, file] of Object.entries(DATASETS)) {
  const tag = kind === "matrix" ? "" : " @slow";
  test(`every page for ${kind} is accessible and fits the window${tag}`, async ({ app }) => {
    await app.open(file);
    if (kind === "jobs") {
      await app.filter("runtime < 5s");
      await app.button("Exclude").click();
      await app.filter("runtime > 1min");
    }
    const studies = STUDIES.filter(({ takes = ["jobs"] }) => takes.includes(kind));
    const ids = studies.map(({ id }) => id);
    // studies.spec.ts audits the studies of a log, which it computes anyway.
    expect(
      await auditEveryPage(app, audit, kind === "jobs" ? [...ids, ...BEYOND_SWF, ...ON_NODES] : []),
    ).toEqual(expect.arrayContaining(["explore", ...ids]));
  });
}

test("so are the pages for GPUs, waste and nodes @slow", async ({ app, page }) => {
  await app.button("Try a synthetic sample").click();
  await app.button("Trace: Sample").waitFor();
  for (const view of BEYOND_SWF) {
    await page.evaluate((hash) => location.assign(hash), `#view=${view}`);
    await auditPage(app, view);
  }
});

test("so are the welcome page, the dialogs and the tray @slow", async ({ app, page }) => {
  const dialogs = page.getByRole("dialog");
  const click = (name) => () => page.getByRole("button", { name }).first().click();
  async function auditDialog(name, open) {
    await open();
    await page.getByRole("dialog", { name }).waitFor();
    await audit(app, name);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog", { name })).toBeHidden();
  }

  await audit(app, "Welcome");
  await auditDialog("How is this to be read?", () =>
    app.drop(saved("auftraege.csv", lines("Wer,Eingang,Dauer", "a,1.2.2024,3", "b,2.2.2024,4"))),
  );
  await app.open(DATASETS.jobs);
  await auditDialog("short.swf", click("rows read"));
  await auditDialog("Save the selected jobs", () =>
    app.menu("Trace: short.swf", "Save the selected jobs…"),
  );
  await auditDialog("Start a new project?", () => app.menu("Project", "New project"));
  await auditDialog("Computed columns", click("Compute a column"));
  await auditDialog("Job", click("Details"));
  await auditDialog("Jobs by wait time", click("Data of Jobs by wait time"));
  await auditDialog("Export", click("Export Jobs by wait time"));

  for (const name of ["Pin Jobs by wait time", "Pin Jobs by processor count"])
    await app.button(name).click();
  await auditDialog("Pinned figures", click("Figures (2)"));
  await click("Figures (2)")();
  for (const name of ["Jobs by wait time", "Jobs by processor count"])
    await dialogs.getByLabel(`Use ${name}`).check();
  await auditDialog("Export", click("Combine as panels"));
  await app.button("Close").click();

  await app.view("Simulate");
  await app.button("More").click();
  await audit(app, "Simulate, with all its parameters");
  await auditDialog("Your code", click("Write a policy"));
  await app.button("Pin the table Metrics").click();
  await auditDialog("Pinned figures", click(/^Figures/));
  await click(/^Figures/)();
  await auditDialog("Export", click("Edit and export: Metrics"));
  await app.button("Close").click();
  await app.drop(saved("people.csv", lines("user,department", "12,Physics", "13,Biology")));
  await expect(app.button("Trace: people.csv")).toBeVisible();
  await audit(app, "A side table");
});

test.describe("by keyboard alone", () => {
  test.beforeEach(({ app }) => app.open(DATASETS.jobs));

  async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }

  async function tabTo(target) {
    await target.waitFor();
    const hasFocus = () => target.evaluate((element) => element === document.activeElement);
    while (!(await hasFocus())) await press(target.page(), "Tab");
  }

  const chart = (app, name) => app.card(name).getByRole("application");

  test("a range is selected, as one step of the history", async ({ app, page }) => {
    await tabTo(chart(app, "Jobs by run time"));
    await press(page, "End", "PageUp", "PageUp", "PageUp");
    await page.keyboard.down("Shift");
    await press(page, "ArrowRight", "End");
    await page.keyboard.up("Shift");
    await expect(page).toHaveURL(/select.runtime/);
    const clause = new URLSearchParams(new URL(page.url()).hash.slice(1)).get("select.runtime");
    const least = parseDuration(/^runtime >= (\S+)$/.exec(clause)[1]);
    const expected = ROWS.slice(0, JOBS).filter(({ runtime }) => runtime >= least).length;
    expect(expected).toBeGreaterThan(0);
    expect(await app.selected()).toBe(expected);
    await page.goBack();
    expect(await app.selected()).toBe(JOBS);
  });

  test("a box is selected in a scatter", async ({ app, page }) => {
    await tabTo(chart(app, "Run time against submission time"));
    await press(page, "ArrowRight", "Shift+PageDown", "Shift+ArrowUp", "Shift+ArrowUp");
    await expect(page).toHaveURL(/=submit.*%26%26.*runtime/);
    expect(await app.selected()).toBeGreaterThan(0);
    await press(page, "Escape");
    expect(await app.selected()).toBe(JOBS);
  });

  test("a chart is zoomed about the cursor, and by its buttons @slow", async ({ app, page }) => {
    await tabTo(page.getByRole("link", { name: "Simulate" }));
    await press(page, "Enter");
    await app.settled();
    const shown = page.getByLabel("Time shown");
    const whole = await shown.textContent();
    await tabTo(chart(app, "Queue length over time"));
    await press(page, "Home", "+");
    await expect(shown).not.toHaveText(whole);
    await expect(shown).toContainText(whole.slice(0, "1996-09-30".length));
    await press(page, "-", "-");
    await expect(shown).toHaveText(whole);
    await tabTo(app.button("Zoom in"));
    await press(page, "Enter");
    await expect(shown).not.toHaveText(whole);
  });

  test("a figure is exported, and the focus comes back", async ({ app, page }) => {
    await tabTo(app.button("Export Jobs by wait time"));
    await press(page, "Enter");
    await tabTo(app.button("PDF"));
    const file = await app.saving(() => press(page, "Enter"));
    expect(readFileSync(file, "latin1")).toMatch(/^%PDF/);
    await press(page, "Escape");
    await expect(app.button("Export Jobs by wait time")).toBeFocused();
  });
});
