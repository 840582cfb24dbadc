import { chromium } from "@playwright/test";
import { launchOptions } from "../scripts/browser.js";
import { serveBuild } from "../scripts/serve.js";
import { elapsed } from "./timing";

/** In the page. The browser reports the tasks of 50 ms and more. */
function recordLongTasks() {
  window.longTasks = [];
  new PerformanceObserver((list) =>
    window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({ type: "longtask" });
}

/** Opens a log in the production build, and hands over the page with the time that this took. */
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
    const opening = await elapsed(async () => {
      await page.setInputFiles("input[type=file]", path);
      await page.waitForSelector(".overlay", { timeout: 0 });
    });
    await page.waitForTimeout(1000);
    return await work(page, opening);
  } finally {
    await browser.close();
    server.stop();
  }
}
