import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { findFirefox } from "../scripts/browser.js";
import { Dashboard } from "./dashboard";

export const PATIENCE_MILLISECONDS = 120_000;

/** Playwright drives only its own build of Firefox. Firefox's own traffic ends at the proxy. */
export function launchFirefox(downloads, proxy) {
  const { hostname, port } = new URL(proxy);
  return puppeteer.launch({
    browser: "firefox",
    timeout: PATIENCE_MILLISECONDS,
    executablePath: findFirefox(),
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.open_pdf_attachments_inline": false,
      "pdfjs.disabled": true,
      "network.proxy.type": 1,
      "network.proxy.http": hostname,
      "network.proxy.http_port": Number(port),
      "network.proxy.ssl": hostname,
      "network.proxy.ssl_port": Number(port),
    },
  });
}

/** What a user does on the page, as in `Dashboard`, through Puppeteer. */
export class FirefoxDashboard {
  constructor(page, downloads) {
    this.page = page;
    this.downloads = downloads;
  }

  settled = Dashboard.prototype.settled;

  /** By XPath, because Puppeteer's search by accessible name takes seconds in Firefox. */
  async click(name, element = "button") {
    const named = `[@aria-label="${name}" or normalize-space()="${name}"]`;
    await this.page.locator(`xpath///${element}${named}`).click();
    await this.settled();
  }

  view(name) {
    return this.click(name, "a");
  }

  async texts(selector) {
    await this.settled();
    return this.page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));
  }

  async rows(card) {
    await this.page.waitForSelector(`[aria-label="${card}"] tbody tr`);
    await this.settled();
    return this.page.$$eval(`[aria-label="${card}"] tbody tr`, (all) =>
      all.map((row) => [...row.children].map((cell) => cell.textContent)),
    );
  }

  async selected() {
    await this.page.waitForSelector('[aria-label="Selection"]');
    const [count] = await this.texts('[aria-label="Selection"] output');
    return Number(count.split(" ")[0].replaceAll(",", ""));
  }

  async open(path) {
    await (await this.page.waitForSelector("input[type=file]")).uploadFile(path);
    await this.page.waitForSelector('[role="application"]');
  }

  async filter(expression) {
    await this.page.type('input[aria-label="Filter"]', `${expression}\n`);
    await this.settled();
  }

  /** Drags across a plot, between two shares of its width. */
  async brush(card, from, to) {
    const plot = await this.page.waitForSelector(`[aria-label="${card}"] [role="application"]`);
    await plot.scrollIntoView();
    const { x, y, width, height } = await plot.boundingBox();
    const { mouse } = this.page;
    await mouse.move(x + from * width, y + height / 2);
    await mouse.down();
    await mouse.move(x + to * width, y + height / 2, { steps: 4 });
    await mouse.up();
    await this.settled();
  }

  /** The content of the file that a click saves. */
  async saved(name, element) {
    await this.click(name, element);
    // Firefox makes an empty file, and a second one to download into.
    const finished = () => {
      const [path, other] = readdirSync(this.downloads).map((file) => join(this.downloads, file));
      const isAlone = path && !other && !path.endsWith(".part");
      return isAlone && statSync(path, { throwIfNoEntry: false })?.size > 0 && path;
    };
    await expect.poll(finished).toBeTruthy();
    const path = finished();
    const content = readFileSync(path);
    rmSync(path);
    return content;
  }
}
