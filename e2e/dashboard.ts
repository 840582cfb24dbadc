import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { serveBuild } from "../scripts/serve.js";
import { scratch } from "./log";
import { noteBlocked } from "./policy";
import { noteCalls } from "./workers";

/** In an order in which each one's link is on the page. */
export const WORKLOAD_VIEWS = [
  "Explore",
  "Distributions",
  "Over time",
  "Cycles",
  "Use and waste",
  "Chart builder",
  "Groups",
  "Anomalies",
  "Clusters",
  "Compare",
  "Report",
];

/** What a user does on the page. */
export class Dashboard {
  constructor(page) {
    this.page = page;
    this.selection = page.getByRole("region", { name: "Selection" });
    this.count = this.selection.getByRole("status");
  }

  card(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** The texts of a table's rows, without its head. */
  async rows(name) {
    await this.settled();
    const rows = this.card(name).locator("tbody tr");
    return rows.evaluateAll((all) =>
      all.map((row) => [...row.children].map((cell) => cell.textContent)),
    );
  }

  async drop(path) {
    const file = { name: basename(path), content: readFileSync(path).toString("base64") };
    const dataTransfer = await this.page.evaluateHandle(({ name, content }) => {
      const transfer = new DataTransfer();
      transfer.items.add(
        new File([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))], name),
      );
      return transfer;
    }, file);
    await this.page.locator("main").dispatchEvent("drop", { dataTransfer });
  }

  async open(path) {
    await this.drop(path);
    await expect(this.button(`Trace: ${basename(path)}`)).toBeVisible();
    await this.settled();
  }

  /** For several frames on end, nothing has been busy and no worker has owed an answer. */
  settled() {
    return this.page.evaluate(async () => {
      const isBusy = () =>
        unansweredCalls.size > 0 || document.querySelector('[aria-busy="true"], progress');
      for (let quiet = 0; quiet < 4; quiet++) {
        await new Promise(requestAnimationFrame);
        while (isBusy()) {
          quiet = 0;
          await new Promise((resolve) => setTimeout(resolve, 20));
        }
      }
    });
  }

  /** A task's bar stands between its ends. */
  async partlyDone() {
    await expect(this.page.getByRole("progressbar")).toHaveAttribute("value", /^0\.[1-9]/);
  }

  async view(name) {
    await this.page.getByRole("link", { name }).click();
    await this.settled();
  }

  async filter(expression) {
    await this.page.getByRole("textbox", { name: "Filter" }).fill(expression);
    await this.page.keyboard.press("Enter");
    await this.settled();
  }

  async selected() {
    await this.settled();
    return Number((await this.count.textContent()).split(" ")[0].replaceAll(",", ""));
  }

  /** Drags between two spots, given as shares of the plot from its top left. One spot is a click. */
  async point(card, from, to = from) {
    const plot = this.card(card).getByRole("application").first();
    await plot.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const { x, y, width, height } = await plot.boundingBox();
    const { mouse } = this.page;
    await mouse.move(x + from[0] * width, y + from[1] * height);
    await mouse.down();
    await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
    await mouse.up();
    await this.settled();
  }

  /** Waits for a stored trace, whose arrival would close the menu. */
  async menu(button, item) {
    await this.button(button).waitFor();
    await expect(this.page.locator('main[aria-busy="true"]')).toHaveCount(0);
    await this.button(button).click();
    await this.page.getByRole("menuitem", { name: item, exact: true }).click();
  }

  /** The path of the file that an action saves. */
  async saving(action) {
    const started = this.page.waitForEvent("download");
    await action();
    const download = await started;
    const path = join(scratch(), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** From the export dialog. */
  async exported(format) {
    await this.settled();
    return readFileSync(await this.saving(() => this.button(format).click()));
  }
}

/** A new tab. Its uncaught errors, and the requests that its policy blocks, are added to `faults`. */
export async function newTab(context, url, faults) {
  return watched(await context.newPage(), url, faults);
}

async function watched(page, url, faults) {
  page.on("pageerror", (error) => faults.push(error.message));
  await noteBlocked(page, faults);
  await page.addInitScript(noteCalls);
  await page.goto(url);
  return new Dashboard(page);
}

export const test = base.extend({
  skipIfSlow: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    ({}, provide, { tags }) => {
      const isWanted = process.env.ALL_TESTS || process.env.REFERENCE_DATA;
      base.skip(tags.includes("@slow") && !isWanted, "Needs $ALL_TESTS or $REFERENCE_DATA");
      return provide();
    },
    { auto: true },
  ],

  url: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const { url, stop } = await serveBuild();
      await provide(url);
      stop();
    },
    { scope: "worker" },
  ],

  /** Whatever is added to these fails the test. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  faults: async ({}, provide) => {
    const faults = [];
    await provide(faults);
    expect(faults).toEqual([]);
  },

  /** Fails the test on any uncaught error, and on any request to another origin, answered or not. */
  app: async ({ page, url, faults }, provide) => {
    // The sandbox's worker starts from a blob that has no origin.
    const isOwn = (address) => address.includes(url) || address.startsWith("blob:null/");
    page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    await provide(await watched(page, url, faults));
  },
});
