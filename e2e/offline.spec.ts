import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test as base, newTab } from "./dashboard";
import { firstRows } from "./log";
import { nextVersionOf } from "./next-version";
import { BUILD, staticHost } from "./servers";
import { expectSolverAndFonts, storedOffline } from "./visit";

// origin.spec.ts makes a whole visit offline.

const test = base.extend({
  serviceWorkers: "allow",
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  host: async ({}, provide) => {
    const host = await staticHost(BUILD);
    await provide(host);
    host.stop();
  },
  tabAt: ({ context, faults }, provide) =>
    provide(async (url) => {
      const app = await newTab(context, url, faults);
      await storedOffline(app.page);
      return app;
    }),
  app: async ({ tabAt, host }, provide) => provide(await tabAt(host.url)),
});

const LOG = firstRows(500);

test("the first visit itself goes on when the host goes away @slow", async ({ app, host }) => {
  host.stop();
  await app.open(LOG);
  await app.button("Export Jobs by wait time").click();
  expect((await app.exported("PDF")).toString("latin1")).toMatch(/^%PDF.*FontFile2/s);
  await app.button("Close").click();
  await expectSolverAndFonts(app);
});

/**
 * Clicks Update, and waits until the new service worker has taken over. A browser stops the old one
 * once it is idle, but under a debugger Chromium may leave it running for minutes.
 */
async function takeOver(app) {
  const session = await app.page.context().newCDPSession(app.page);
  const statuses = new Map();
  session.on("ServiceWorker.workerVersionUpdated", ({ versions }) => {
    for (const { versionId, status } of versions) statuses.set(versionId, status);
  });
  await session.send("ServiceWorker.enable");
  const active = () => [...statuses].find(([, status]) => status === "activated")?.[0];
  await expect.poll(active).toBeDefined();
  const versionId = active();
  await app.settled();
  await app.button("Update").click();
  await expect(async () => {
    if (active() === versionId) await session.send("ServiceWorker.stopWorker", { versionId });
    expect(statuses.get(versionId)).toBe("redundant");
  }).toPass();
}

test.describe("a new version", () => {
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
  const reloadedBy = ({ page }, action) => Promise.all([page.waitForEvent("load"), action]);
  const update = (app) => reloadedBy(app, takeOver(app));
  let next = "";

  test.beforeAll(() => {
    next = nextVersionOf(BUILD);
    const workers = assetsOf(BUILD).filter((name) => name.includes(".worker-"));
    expect(workers).toHaveLength(4);
    for (const name of workers) expect(assetsOf(next)).not.toContain(name);
  });

  test("is offered, keeps the work, and leaves an old tab working @slow", async ({
    app,
    tabAt,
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

    const other = await tabAt(`${host.url}#view=simulate`);
    await expect(offer(other)).toBeVisible();
    expect(await isNew(other)).toBe(false);
    host.stop();
    await other.settled();
    await other.button("Pin Queue length over time").click();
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

  test("is not offered until all of it has arrived, and outlasts a reload @slow", async ({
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
      await app.button("Pin Jobs by wait time").click();
    },
    "another tab has stored other work": async (app, tabAt) => {
      await app.button("Pin Jobs by wait time").click();
      await app.settled();
      const other = await tabAt(app.page.url());
      await other.menu("Project", "New project");
      await other.button("Discard it").click();
      await other.button("Try a synthetic sample").click();
      await expect(other.button("Figures (0)")).toBeVisible();
      await other.settled();
    },
  })) {
    test(`waits for a second word when ${cause} @slow`, async ({ app, tabAt, host }) => {
      await app.open(LOG);
      await spoil(app, tabAt);
      host.folder = next;
      await returnTo(app);
      await takeOver(app);
      await expect(app.page.getByText("updating would lose it")).toBeVisible();
      const project = await app.saving(() => app.menu("Project", "Save project"));
      expect(JSON.parse(readFileSync(project)).figures).toMatchObject([
        { name: "Jobs by wait time" },
      ]);
      await reloadedBy(app, app.button("Update anyway").click());
      expect(await isNew(app)).toBe(true);
    });
  }
});
