import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { testLaunchOptions } from "../scripts/browser.js";
import { newTab, test } from "./dashboard";
import { headOf, LOG, saved, scratch, unpacked } from "./log";
import { BUILD, recordingProxy, staticHost } from "./servers";
import { storedOffline, wholeVisit } from "./visit";

// Left to itself, Chromium asks its maker about the form fields of every page.
const { args, executablePath } = testLaunchOptions();
test.use({
  launchOptions: {
    executablePath,
    args: [...args, "--disable-features=AutofillServerCommunication"],
  },
});

const POLICY = /<meta http-equiv="Content-Security-Policy".*?>/;

/**
 * Opens the host's page. A proxy sees what leaves the browser, whichever thread asks and whether or
 * not it is answered. What the policy keeps from leaving is among the faults.
 */
async function watch(browser, host, visit) {
  const proxy = await recordingProxy(host.origin);
  const context = await browser.newContext({
    serviceWorkers: "allow",
    proxy: { server: proxy.origin, bypass: "<-loopback>" },
  });
  const faults = [];
  const open = (url) => newTab(context, url, faults);
  const foreign = () => proxy.asked.filter((url) => !url.startsWith(host.url));
  try {
    const app = await open(host.url);
    await storedOffline(app.page);
    await visit(app, { open, faults, foreign });
  } finally {
    await context.close();
    proxy.stop();
    host.stop();
  }
  return { asked: proxy.asked, foreign: foreign(), faults };
}

test("under a sub-path, a whole second visit works offline, and tries no other origin", async ({
  browser,
}) => {
  const host = await staticHost(BUILD);
  const { asked, foreign, faults } = await watch(browser, host, async ({ page }, { open }) => {
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page.close();
    host.stop();
    await wholeVisit(await open(`${host.url}?from=bookmark`));
  });
  expect({ foreign, faults }).toEqual({ foreign: [], faults: [] });
  expect(asked).toContainEqual(expect.stringMatching(/\.wasm$/));
});

test.describe("when the page, each worker and the service worker ask another origin", () => {
  async function leakyBuild() {
    const [other, build] = [await staticHost(scratch()), scratch()];
    cpSync(BUILD, build, { recursive: true });
    const workers = readdirSync(join(build, "assets")).filter((name) => name.includes(".worker-"));
    const scripts = [
      /assets\/.*?\.js/.exec(readFileSync(join(build, "index.html"), "utf8"))[0],
      "sw.js",
      ...workers.map((name) => `assets/${name}`),
    ];
    expect(scripts).toHaveLength(6);
    for (const script of scripts)
      appendFileSync(join(build, script), `\nfetch("${other.url}${script}").catch(() => {});`);
    return { other, build, addresses: scripts.map((script) => other.url + script) };
  }

  async function startEveryWorker(app) {
    // Only a long file starts a scanner, and the reading may end before that has loaded.
    await app.page.evaluate(() => (Worker.prototype.terminate = () => {}));
    const padding = `;${" ".repeat(1000)}\n`.repeat(20_000);
    await app.open(saved("padded.swf", `${headOf(unpacked(LOG), 300)}\n${padding}`));
    await app.view("Clusters");
  }

  test("the policy blocks them, and the watch catches them all the same", async ({ browser }) => {
    const { other, build, addresses } = await leakyBuild();
    const host = await staticHost(build);
    // The page's policy does not bind a service worker. Only a header from the host can.
    host.headers = (path) =>
      path.endsWith("/sw.js") ? { "Content-Security-Policy": "default-src 'self'" } : {};
    const { foreign } = await watch(browser, host, async (app, { faults }) => {
      await startEveryWorker(app);
      for (const address of addresses) await expect.poll(() => faults.join()).toContain(address);
    }).finally(other.stop);
    expect(foreign).toEqual([]);
  });

  test("without the policy, the watch sees them leave @slow", async ({ browser }) => {
    const { other, build, addresses } = await leakyBuild();
    const index = join(build, "index.html");
    writeFileSync(index, readFileSync(index, "utf8").replace(POLICY, ""));
    await watch(browser, await staticHost(build), async (app, { foreign }) => {
      await startEveryWorker(app);
      await expect.poll(() => new Set(foreign())).toEqual(new Set(addresses));
    }).finally(other.stop);
  });
});
