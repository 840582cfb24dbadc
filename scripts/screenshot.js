// Remakes the manual's pictures from the production build, by going through its walk-throughs,
// and prints what their text quotes: node scripts/screenshot.js KTH_LOG [CURIE_LOG]
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.js";
import { serveBuild } from "./serve.js";

const [kth, curie = join(dirname(kth), "CEA-Curie-2011-2.1-cln.swf.gz")] = process.argv.slice(2);
const exportsFolder = mkdtempSync(join(tmpdir(), "queuelore-"));
const QUIET_MILLISECONDS = 600;

/** A fresh profile with a log open, and what a reader does there. */
async function visit(log, { hash = "", viewport = { width: 1280, height: 720 } } = {}) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(300_000);
  await page.goto(`${server.url}#${hash}`);
  await page.setInputFiles("input[type=file]", log);
  await page.waitForSelector(".overlay");

  async function settle() {
    const busy = page.locator('[aria-busy="true"], progress');
    do {
      await busy.first().waitFor({ state: "detached" });
      await page.waitForTimeout(QUIET_MILLISECONDS);
    } while ((await busy.count()) > 0);
  }
  async function click(role, name) {
    await page.getByRole(role, { name, exact: true }).last().click();
    await settle();
  }
  return {
    page,
    click,
    async type(name, text) {
      await page.getByLabel(name, { exact: true }).last().fill(text);
      await page.keyboard.press("Enter");
      await settle();
    },
    async save(role, name) {
      const [download] = await Promise.all([page.waitForEvent("download"), click(role, name)]);
      const path = join(exportsFolder, download.suggestedFilename());
      await download.saveAs(path);
      console.log(`Saved ${path}`);
      return path;
    },
    async quote(region) {
      console.log(await page.getByRole("region", { name: region, exact: true }).innerText());
    },
    async shoot(name) {
      await page.mouse.move(0, 0);
      await settle();
      await page.screenshot({ path: `docs/${name}.png` });
    },
  };
}

async function readme() {
  const hash = new URLSearchParams({
    "select.submit": 'submit >= "1997-01-01" && submit < "1997-05-01"',
    "select.runtime": "runtime >= 1min",
  });
  const { shoot } = await visit(kth, { hash, viewport: { width: 1440, height: 900 } });
  await shoot("explore");
}

async function paper() {
  const { page, click, save, quote, shoot } = await visit(kth);
  const panels = ["Run time", "Wait time", "Processor count", "Inter-arrival time"].map(
    (name) => `${name} (CDF)`,
  );
  await click("link", "Distributions");
  await shoot("images/paper-distributions");
  for (const name of panels) await click("button", `Pin ${name}`);
  await click("button", "Figures (4)");
  for (const name of panels) await click("checkbox", `Use ${name} as a panel`);
  await click("button", "Combine as panels");
  await page.getByLabel("Name", { exact: true }).fill("Workload");
  await shoot("images/paper-panels");
  await save("button", "Everything");
  await click("button", "Done");
  await click("button", "Close");

  await click("link", "Simulate");
  await page.getByLabel("Policy", { exact: true }).selectOption("tuned");
  await click("button", "Run");
  await click("radio", "Who gains");
  await shoot("images/paper-policies");
  await quote("Metrics");
  await quote("Change in wait from easy");
  await click("button", "Export Metrics");
  await save("menuitem", "LaTeX");
  await click("button", "Export Slowdown by job size");
  await page.getByLabel("Colours").selectOption("greyscale");
  await shoot("images/paper-comparison");
  await save("button", "PDF");
  await click("button", "Pin");

  await click("link", "Is it real?");
  await quote("Findings");
  await click("button", "Project");
  await save("menuitem", "Save project with its traces");
}

/** The log's groups are anonymous numbers, so their departments are made up. */
function departments() {
  const names = ["Physics", "Chemistry", "Climate", "Biology"];
  const rows = Array.from({ length: 423 }, (_, i) => `${i + 1},${names[i % names.length]}`);
  const buffer = Buffer.from(["group,department", ...rows].join("\n"));
  return { name: "departments.csv", mimeType: "text/csv", buffer };
}

async function report() {
  const { page, click, type, save, quote, shoot } = await visit(curie);
  await page.getByRole("button", { name: "rows read" }).click();
  await shoot("images/report-import");
  await click("button", "Close");
  await click("link", "Report");
  await type("Period", "last quarter");
  await quote("Summary");
  await page.setInputFiles("input[type=file]", departments());
  await page.getByLabel("Regroup by").waitFor();
  await type("Title", "Curie usage");
  await shoot("images/report-quarter");
  await click("button", "Save report");
  const files = [];
  for (const format of ["HTML page", "PDF", "Excel"]) {
    await click("button", "Export the report");
    files.push(await save("menuitem", format));
  }
  await page.goto(pathToFileURL(files[0]).href);
  await shoot("images/report-page");
}

const server = await serveBuild();
const browser = await chromium.launch(launchOptions());
try {
  for (const tour of [readme, paper, report]) await tour();
} finally {
  await browser.close();
  server.stop();
}
