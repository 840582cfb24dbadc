import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { launchOptions } from "../scripts/browser.js";
import { Dashboard } from "./dashboard";
import { firstRows, scratch } from "./log";
import { BUILD, recordingProxy, staticHost } from "./servers";
import { storedOffline, wholeVisit } from "./visit";

// Left to itself, Chromium asks its maker about the form fields of every page.
const { args, executablePath } = launchOptions();
test.use({
  launchOptions: {
    executablePath,
    args: [...args, "--disable-features=AutofillServerCommunication"],
  },
});

/** A proxy sees what leaves the browser, whichever thread asks and whether or not it is answered. */
async function watch(browser, build, visit) {
  const host = await staticHost(build);
  const proxy = await recordingProxy(host.origin);
  const context = await browser.newContext({
    serviceWorkers: "allow",
    proxy: { server: proxy.origin, bypass: "<-loopback>" },
  });
  try {
    const page = await context.newPage();
    await page.goto(host.url);
    await storedOffline(page);
    await visit(new Dashboard(page));
  } finally {
    await context.close();
    proxy.stop();
    host.stop();
  }
  return { asked: proxy.asked, foreign: proxy.asked.filter((url) => !url.startsWith(host.url)) };
}

test("a whole visit, exports included, contacts no other origin", async ({ browser }) => {
  const { asked, foreign } = await watch(browser, BUILD, wholeVisit);
  expect(foreign).toEqual([]);
  expect(asked).toContainEqual(expect.stringMatching(/\.wasm$/));
});

test("that watch catches the page, each worker and the service worker", async ({ browser }) => {
  const other = await staticHost(scratch());
  const build = scratch();
  cpSync(BUILD, build, { recursive: true });
  const index = join(build, "index.html");
  const html = readFileSync(index, "utf8");
  writeFileSync(index, html.replace(/<meta http-equiv="Content-Security-Policy".*?>/, ""));
  const workers = readdirSync(join(build, "assets")).filter((name) => name.includes(".worker-"));
  const scripts = [
    /assets\/.*?\.js/.exec(html)[0],
    "sw.js",
    ...workers.map((name) => `assets/${name}`),
  ];
  for (const script of scripts)
    appendFileSync(join(build, script), `\nfetch("${other.url}${script}").catch(() => {});`);

  const { foreign } = await watch(browser, build, async (app) => {
    await app.open(firstRows(1500));
    await app.view("Forecast");
  }).finally(other.stop);
  expect(scripts).toHaveLength(5);
  expect(new Set(foreign)).toEqual(new Set(scripts.map((script) => other.url + script)));
});
