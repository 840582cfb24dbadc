import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { unzipped } from "../src/testing/zips";
import { queuelore } from "./command";
import { newTab, test } from "./dashboard";
import { LOG, ROWS, saved, scratch, TEXT, WHOLE, written } from "./log";
import { LOADER_WORKER } from "./workers";

const NAME = basename(LOG);
const KEPT = `${written(ROWS.filter(({ runtime }) => runtime >= 60).length)} jobs`;
const CHANGED = (text = TEXT) => saved(NAME, gzipSync(`${text}; one more comment\n`));

/** A rule, two runs and two pins. */
async function work(app, log = LOG) {
  await app.open(log);
  await app.filter("runtime < 1min");
  await app.button("Exclude").click();
  await app.settled();
  await app.button("Pin Run time against submission time").click();
  await app.view("Simulate");
  await app.button("Pin Queue length over time").click();
  await app.settled();
}

async function expectWork(app) {
  await expect(app.count).toHaveText(KEPT);
  await expect(app.button("Figures (2)")).toBeVisible();
  await expect(app.card("Jobs")).toContainText("Simulated wait (easy)");
  await app.settled();
  await expect(app.page.getByRole("alert")).toHaveCount(0);
}

async function startAgain(app) {
  await app.menu("Project", "New project");
  await app.button("Discard it").click();
  await expect(app.button("Try a synthetic sample")).toBeVisible();
}

/** In the page: reads, and given a text first writes, the stored project. */
function stored(text) {
  return new Promise((resolve) => {
    indexedDB.open("queuelore").onsuccess = ({ target: { result } }) => {
      const store = result.transaction("work", "readwrite").objectStore("work");
      if (text) store.put({ revision: 7, text }, "project");
      store.get("project").onsuccess = ({ target }) => resolve(target.result.text);
    };
  });
}

test("work survives a reload, traces included", async ({ app, page }) => {
  await work(app);
  await page.reload();
  await expectWork(app);
  await expect(page.getByRole("main", { name: "Simulate" })).toBeVisible();
});

test("a saved project asks for a missing source, and names a changed one @slow", async ({
  app,
  page,
}) => {
  await work(app);
  const project = await app.saving(() => app.menu("Project", "Save project"));
  const bytes = readFileSync(LOG);
  expect(JSON.parse(readFileSync(project)).sources).toMatchObject([
    { name: NAME, size: bytes.length, sha256: createHash("sha256").update(bytes).digest("hex") },
  ]);
  const zip = await app.saving(() => app.menu("Project", "Save project with its traces"));

  await startAgain(app);
  await app.drop(project);
  await expect(page.getByRole("alert")).toContainText(`The project needs ${NAME}`);
  await app.settled();
  await page.reload();
  await expect(page.getByRole("alert")).toContainText(`The project needs ${NAME}`);
  await app.drop(LOG);
  await expectWork(app);

  await startAgain(app);
  await page.setInputFiles("input[type=file]", [CHANGED(), project]);
  await expect(page.getByRole("alert")).toContainText("has changed since");
  await app.button("Use the changed file").click();
  await expectWork(app);

  await startAgain(app);
  await app.drop(zip);
  await expectWork(app);
});

test("replay makes the same figures as the browser, byte for byte @slow", async ({ app }) => {
  // So many dots are drawn as a picture.
  await work(app, WHOLE.LOG);
  const project = await app.saving(() => app.menu("Project", "Save project"));
  const zip = await app.saving(() => app.menu("Project", "Save project with its traces"));
  await app.button("Export Queue length over time").click();
  const inBrowser = String(await app.exported("SVG"));

  const replay = (file, ...more) => {
    const out = scratch();
    const { status, stderr } = queuelore(["replay", file, "--out", out, ...more]);
    const svgs = readdirSync(out).filter((name) => name.endsWith(".svg"));
    return {
      status,
      stderr,
      names: readdirSync(out),
      svgs: svgs.map((name) => readFileSync(join(out, name), "utf8")),
    };
  };
  const fromZip = replay(zip);
  expect(fromZip).toMatchObject({
    status: 0,
    stderr: "",
    svgs: [expect.stringContaining("<image"), inBrowser],
  });
  expect(fromZip.names).toEqual(
    expect.arrayContaining([
      "2-queue-length-over-time.pdf",
      "2-queue-length-over-time.csv",
      "2-queue-length-over-time-redraw.py",
      "2-queue-length-over-time.tex",
      "2-queue-length-over-time.bib",
    ]),
  );

  expect(replay(project)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`needs ${NAME}`),
  });
  copyFileSync(WHOLE.LOG, join(dirname(project), NAME));
  expect(replay(project)).toEqual(fromZip);
  copyFileSync(CHANGED(), join(dirname(project), NAME));
  expect(replay(project)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("has changed"),
    names: [],
  });
  expect(replay(project, "--input", `${NAME}=${CHANGED(WHOLE.TEXT)}`)).toMatchObject({
    status: 0,
    svgs: fromZip.svgs,
  });
});

test("a damaged or newer project is refused, and the open work is kept", async ({ app, page }) => {
  await work(app);
  const text = await page.evaluate(stored);
  for (const [content, cause] of [
    [text.slice(0, 500), "is a damaged project"],
    [text.replace(/"version": \d+/, '"version": 99'), "was saved by a newer Queuelore"],
  ]) {
    await app.drop(saved("p.json", content));
    await expect(page.getByRole("alert")).toContainText(`p.json ${cause}`);
    await app.button("Dismiss").click();
    await expectWork(app);
  }
});

test("work that a newer version stored is left untouched", async ({ app, page }) => {
  await app.open(LOG);
  const newer = (await page.evaluate(stored)).replace(/"version": \d+/, '"version": 99');
  await page.evaluate(stored, newer);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("newer Queuelore");
  await app.open(LOG);
  await app.button("Pin Jobs by wait time").click();
  await app.settled();
  expect(await page.evaluate(stored)).toBe(newer);
});

test("two tabs never overwrite each other silently", async ({
  app,
  page,
  context,
  url,
  faults,
}) => {
  await app.open(LOG);
  const other = await newTab(context, url, faults);
  await expect(other.button("Figures (0)")).toBeVisible();
  await other.settled();
  await app.button("Pin Jobs by wait time").click();
  await app.settled();
  await expect(page.getByRole("alert")).toHaveCount(0);

  const figures = async () =>
    JSON.parse(await page.evaluate(stored)).figures.map(({ name }) => name);
  await other.button("Pin Jobs by processor count").click();
  await expect(other.page.getByRole("alert")).toContainText("Another tab has saved");
  expect(await figures()).toEqual(["Jobs by wait time"]);
  await other.button("Store this tab's work").click();
  await expect.poll(figures).toEqual(["Jobs by processor count"]);
  await app.button("Pin Jobs by run time").click();
  await app.button("Load what is stored").click();
  await expect(app.button("Figures (1)")).toBeVisible();
});

for (const [state, sabotage] of Object.entries({
  unavailable: () => {
    indexedDB.open = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
  },
  full: () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value instanceof Blob) throw new DOMException("", "QuotaExceededError");
      return put.call(this, value, key);
    };
  },
})) {
  test(`a store that is ${state} gives a warning, and the work goes on`, async ({ app, page }) => {
    await page.addInitScript(sabotage);
    await page.reload();
    await app.open(LOG);
    await app.button("Pin Jobs by wait time").click();
    await expect(app.button("Figures (1)")).toBeVisible();
    await app.settled();
    await expect(page.getByRole("alert")).toContainText("cannot store your work");
  });
}

test("a closed trace's figures are named when left out, and their removal can be undone", async ({
  app,
  page,
}) => {
  await app.button("Try a synthetic sample").click();
  await app.button("Pin Jobs by processor count").click();
  await app.open(LOG);
  await app.button("Pin Jobs by wait time").click();
  await app.menu(`Trace: ${NAME}`, "Close this trace");
  await app.button("Figures (2)").click();
  const zip = await app.exported("Export all");
  expect(Object.keys(await unzipped(zip)).filter((name) => name.endsWith(".pdf"))).toEqual([
    "1-jobs-by-processor-count.pdf",
  ]);
  await expect(page.getByText('"Jobs by wait time" is left out')).toBeVisible();
  await app.button("Close").click();
  await app.button("Remove it and 1 figure").click();
  await expect(app.button("Figures (1)")).toBeVisible();
  await app.button("Undo").click();
  await expect(app.button("Figures (2)")).toBeVisible();
  await expect(page.getByText(`The project needs ${NAME}`)).toBeVisible();
});

test("a project opened over other work says so, and one Undo takes it back @slow", async ({
  app,
  page,
}) => {
  await work(app);
  const project = await app.saving(() => app.menu("Project", "Save project"));
  await startAgain(app);
  await app.open(LOG);
  await app.filter("processors > 16");
  await app.button("Keep only").click();
  await app.drop(project);
  await expect(page.getByText("was added to the open work")).toBeVisible();
  await expectWork(app);
  await app.button("Undo").click();
  await expect(app.card("Rules")).toContainText("Keep only processors > 16");
  await expect(app.button("Figures (0)")).toBeVisible();
});

test("a reload keeps Simulate's zoom, page and baseline, and computes no run again @slow", async ({
  app,
  page,
}) => {
  await work(app);
  await app.button("Zoom in").click();
  await app.settled();
  const time = await page.getByLabel("Time shown").textContent();
  await page.getByText("Who gains").click();
  await page.getByLabel("Against", { exact: true }).selectOption("easy");
  await app.settled();

  const started = [];
  page.on(
    "request",
    (request) => request.url().includes("analysis.worker") && started.push(request),
  );
  await page.reload();
  await expect(page.getByLabel("Against", { exact: true })).toHaveValue("easy");
  await page.getByText("Schedules", { exact: true }).click();
  await expect(page.getByLabel("Time shown")).toHaveText(time);
  await expect.poll(() => app.rows("Metrics")).toHaveLength(3);
  expect(started).toEqual([]);
  await app.view("Forecast");
  await expect.poll(() => started.length).toBeGreaterThan(0);
});

test("Run again clears Out of date, though a rule uses the run @slow", async ({ app, page }) => {
  await app.open(LOG);
  await app.view("Simulate");
  await app.filter("simulatedWait > 1h");
  await app.button("Exclude").click();
  await app.button("Run again").click();
  await app.settled();
  await expect(page.getByText("Out of date")).toBeHidden();
  expect((await app.rows("Metrics")).map(([name]) => name)).toEqual(["recorded", "fcfs", "easy2"]);
});

test("a log that crashed the tab waits until it is asked for", async ({
  app,
  context,
  url,
  faults,
}) => {
  await app.open(LOG);
  const doomed = await context.newPage();
  await app.page.close();
  await doomed.route(LOADER_WORKER, () => {});
  await doomed.goto(url);
  await expect(doomed.getByText(`Opening ${NAME}`)).toBeVisible();
  const session = await context.newCDPSession(doomed);
  await Promise.all([
    doomed.waitForEvent("crash"),
    void session.send("Page.crash").catch(() => {}),
  ]);

  const next = await newTab(context, url, faults);
  await expect(next.page.getByRole("alert")).toContainText("the tab stopped");
  await next.button("Open it").click();
  await expect(next.count).toHaveText(`${written(ROWS.length)} jobs`);
});

test("fourteen missing files are one message", async ({ app, page }) => {
  const sources = Array.from({ length: 14 }, (_, i) => ({
    name: `${i}.swf`,
    size: 1,
    sha256: i.toString(16).repeat(64),
    rules: [],
    runs: [],
  }));
  const project = { format: "queuelore-project", version: 1, madeWith: "", sources, figures: [] };
  await app.drop(saved("p.json", JSON.stringify(project)));
  await expect(page.getByRole("alert")).toContainText("3.swf (1 byte) and 10 more");
});
