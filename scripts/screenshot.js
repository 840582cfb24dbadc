// Remakes the README's picture from the production build: node scripts/screenshot.js KTH_LOG
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.js";
import { serveBuild } from "./serve.js";

const selection = new URLSearchParams({
  "select.submit": 'submit >= "1997-01-01" && submit < "1997-05-01"',
  "select.runtime": "runtime >= 1min",
});

const server = await serveBuild();
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(`${server.url}#${selection}`);
await page.setInputFiles("input[type=file]", process.argv[2]);
await page.waitForSelector(".overlay");
await page.waitForTimeout(1000);
await page.screenshot({ path: "docs/explore.png" });
await browser.close();
server.stop();
