import { resolve } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../scripts/browser.js";
import { serveBuild } from "../scripts/serve.js";
import { watchMemory } from "./memory";
import { AIMING_MS, elapsed } from "./timing";

/** In the page. The browser reports the tasks of 50 ms and more. */
function recordLongTasks() {
  window.longTasks = [];
  new PerformanceObserver((list) =>
    window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({ type: "longtask" });
}

/** In the page. A scatter is filled only once it has been laid out, so a short lull is not the end. */
export async function untilCharted() {
  const isBusy = () =>
    !document.querySelector(".overlay") ||
    document.querySelector('main [aria-busy="true"]:not(.pending)');
  for (let calmFrames = 0; calmFrames < 2; calmFrames = isBusy() ? 0 : calmFrames + 1)
    await new Promise(requestAnimationFrame);
}

/** Drops a log on the production build, and hands over the page with the time and the most memory that this took. */
export async function withLog(path, work) {
  const server = await serveBuild();
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({
      viewport: { width: 1440, height: 900 },
      serviceWorkers: "block",
    });
    await page.goto(server.url, { waitUntil: "networkidle" });
    await page.evaluate(recordLongTasks);
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [resolve(path)], dragOperationsMask: 1 };
    const drag = (type) => session.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
    await drag("dragEnter");
    await drag("dragOver");
    await page.waitForTimeout(AIMING_MS);
    const peakMemory = await watchMemory(page);
    const opening = await elapsed(async () => {
      await drag("drop");
      await page.evaluate(untilCharted);
    });
    const peak = peakMemory();
    await page.waitForTimeout(1000);
    return await work(page, opening, peak);
  } finally {
    await browser.close();
    server.stop();
  }
}
