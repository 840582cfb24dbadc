import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { copyOfCheckout, runIn } from "./checkout";
import { Dashboard } from "./dashboard";
import { firstRows } from "./log";
import { BUILD, staticHost } from "./servers";
import { storedOffline, wholeVisit } from "./visit";

const test = base.extend({
  serviceWorkers: "allow",
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  host: async ({}, provide) => {
    const host = await staticHost(BUILD);
    await provide(host);
    host.stop();
  },
  app: async ({ context, host }, provide) => provide(await newTab(context, host.url)),
});

async function newTab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await storedOffline(page);
  return new Dashboard(page);
}

test("under a sub-path, everything works offline after a visit to the empty page", async ({
  app,
  context,
  host,
}) => {
  await expect(app.page.getByRole("alert")).toHaveCount(0);
  await app.page.close();
  host.stop();
  await wholeVisit(await newTab(context, `${host.url}?from=bookmark`));
});

test("the first visit itself goes on when the host goes away", async ({ app, host }) => {
  host.stop();
  await wholeVisit(app);
});

test.describe("a new version", () => {
  const LOG = firstRows(1500);
  const assetsOf = (build) => readdirSync(join(build, "assets")).sort();
  const isNew = ({ page }) => page.evaluate(() => globalThis.isNextVersion === true);
  const offer = ({ page }) => page.getByText("A new version of Queuelore is ready");
  const returnTo = ({ page }) =>
    page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  const storedAssets = ({ page }) =>
    page.evaluate(async () => {
      const requests = await (await caches.open((await caches.keys())[0])).keys();
      return requests.flatMap(({ url }) => url.split("/assets/").slice(1)).sort();
    });
  const update = (app, button = "Update") =>
    Promise.all([app.page.waitForEvent("load"), app.button(button).click()]);
  let next = "";

  test.beforeAll(() => {
    const copy = copyOfCheckout();
    // The page and all its workers hold this module.
    appendFileSync(join(copy, "src/trace/errors.ts"), "globalThis.isNextVersion = true;\n");
    runIn(copy, "npx", "vite", "build");
    next = join(copy, BUILD);
    const workers = assetsOf(BUILD).filter((name) => name.includes(".worker-"));
    expect(workers).toHaveLength(3);
    for (const name of workers) expect(assetsOf(next)).not.toContain(name);
  });

  test("is offered, keeps the work, and leaves an old tab working", async ({
    app,
    context,
    host,
  }) => {
    await app.open(LOG);
    await app.filter("runtime < 1min");
    await app.button("Exclude").click();
    await app.view("Simulate");
    await expect.poll(() => app.rows("Metrics")).toHaveLength(3);
    const metrics = await app.rows("Metrics");

    host.folder = next;
    await returnTo(app);
    await expect(offer(app)).toBeVisible();
    await app.button("Not now").click();
    await expect(offer(app)).toBeHidden();
    expect(await isNew(app)).toBe(false);

    const other = await newTab(context, `${host.url}#view=simulate`);
    await expect(offer(other)).toBeVisible();
    expect(await isNew(other)).toBe(false);
    host.stop();
    await other.settled();
    await other.button("Pin Queue").click();
    await update(other);
    await expect(other.button("Figures (1)")).toBeVisible();
    expect(await isNew(other)).toBe(true);
    await expect.poll(() => other.rows("Metrics")).toEqual(metrics);
    await expect(other.page.getByRole("alert")).toHaveCount(0);

    await app.view("Forecast");
    await expect.poll(() => app.rows("Scores")).toHaveLength(3);
    await app.button("Export Forecast against actual (lastTwo)").click();
    expect(String(await app.exported("PDF"))).toMatch(/^%PDF/);
    expect(await isNew(app)).toBe(false);

    await app.page.close();
    expect(await storedAssets(other)).not.toEqual(assetsOf(next));
    await other.page.reload();
    await expect.poll(() => storedAssets(other)).toEqual(assetsOf(next));
  });

  test("is not offered until all of it has arrived, and outlasts a reload", async ({
    app,
    host,
  }) => {
    const { page } = app;
    Object.assign(host, { folder: next, refuses: (path) => path.includes("analysis.worker") });
    await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing?.state === "installing") await new Promise(requestAnimationFrame);
    });
    await app.open(LOG);
    await expect(offer(app)).toBeHidden();

    host.refuses = () => false;
    await returnTo(app);
    await expect(offer(app)).toBeVisible();
    host.stop();
    await page.reload();
    await expect(app.button("Figures (0)")).toBeVisible();
    expect(await isNew(app)).toBe(false);
    // Under a debugger, Chromium keeps the old version for minutes if a request meets the update.
    await app.settled();
    await update(app);
    await app.view("Forecast");
    await expect.poll(() => app.rows("Scores")).toHaveLength(3);
    expect(await isNew(app)).toBe(true);
  });

  for (const [cause, spoil] of Object.entries({
    "the store is full": async (app) => {
      await app.page.evaluate(() => {
        IDBObjectStore.prototype.put = () => {
          throw new DOMException("", "QuotaExceededError");
        };
      });
      await app.button("Pin Wait").click();
    },
    "another tab has stored other work": async (app) => {
      await app.button("Pin Wait").click();
      await app.settled();
      const other = await newTab(app.page.context(), app.page.url());
      await other.menu("Project", "New project");
      await other.button("Discard it").click();
      await other.button("Try a synthetic sample").click();
      await expect(other.button("Figures (0)")).toBeVisible();
      await other.settled();
    },
  })) {
    test(`waits for a second word when ${cause}`, async ({ app, host }) => {
      await app.open(LOG);
      await spoil(app);
      host.folder = next;
      await returnTo(app);
      await app.button("Update").click();
      await expect(app.page.getByText("updating would lose it")).toBeVisible();
      const project = await app.saving(() => app.menu("Project", "Save project"));
      expect(JSON.parse(readFileSync(project)).figures).toMatchObject([{ name: "Wait" }]);
      await update(app, "Update anyway");
      expect(await isNew(app)).toBe(true);
    });
  }
});
