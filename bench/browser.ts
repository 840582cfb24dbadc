import { chromium } from "@playwright/test";
import { launchOptions } from "../scripts/browser.js";
import { serveBuild } from "../scripts/serve.js";
import { elapsed } from "./timing";

/** Opens a log in the production build, and hands over the page with the time that this took. */
export async function withLog(path, work) {
  const server = await serveBuild();
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(server.url, { waitUntil: "networkidle" });
    const opening = await elapsed(async () => {
      await page.setInputFiles("input[type=file]", path);
      await page.waitForSelector(".overlay");
    });
    await page.waitForTimeout(1000);
    await work(page, opening);
  } finally {
    await browser.close();
    server.stop();
  }
}
