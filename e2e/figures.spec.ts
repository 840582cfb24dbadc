import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { unzipped } from "../src/testing/zips";
import { test } from "./dashboard";
import { LOG, WHOLE } from "./log";

const { ROWS } = WHOLE;
const count = (holds) => ROWS.filter(holds).length;
const namesIn = async (zip) => Object.keys(await unzipped(zip));

/** In the page: the picture's size, its first pixel, and how many pixels are blue. */
async function inspect(base64) {
  const image = await createImageBitmap(
    base64
      ? new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))])
      : await (await navigator.clipboard.read())[0].getType("image/png"),
  );
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  const blue = data.filter((red, at) => at % 4 === 0 && data[at + 2] > red + 100).length;
  return { width: image.width, corner: [...data.slice(0, 4)], isBlue: blue > 10_000 };
}

test("the dialog previews at true size, and exports what was set", async ({
  app,
  page,
  context,
}) => {
  await app.open(WHOLE.LOG);
  await page.emulateMedia({ colorScheme: "dark" });
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.filter("runtime > 1h");
  await app.button("Export Run time against submission time").click();
  await page.getByLabel("Size", { exact: true }).selectOption("LNCS");
  await page.getByLabel("Font").selectOption("serif");
  await page.getByLabel("Title").fill("a_b & 50% <b>x</b> Zoë");
  await page.getByLabel("Series: Selected").fill("=1+1");
  await page.getByLabel("PNG (dpi)").fill("254");
  await app.settled();
  expect((await page.getByRole("dialog").getByRole("img").boundingBox()).width).toBeCloseTo(
    (122 / 25.4) * 96,
    0,
  );
  await expect(page.getByRole("textbox", { name: "Caption" })).toHaveValue(
    /^a_b & 50% <b>x<\/b> Zoë: .*Selected: run time > 1 h/,
  );

  const parsed = await page.evaluate(
    (text) => {
      const image = new DOMParser().parseFromString(text, "image/svg+xml");
      return [...image.querySelectorAll("parsererror, image, text")].map(
        (node) => node.textContent || node.tagName,
      );
    },
    String(await app.exported("SVG")),
  );
  expect(parsed).toEqual(
    expect.arrayContaining(["image", "a_b & 50% <b>x</b> Zoë", "=1+1", "Submitted", "1 h"]),
  );
  expect((await app.exported("PDF")).toString("latin1")).toMatch(
    /^%PDF.*MediaBox \[0 0 345\.8.*FontFile2/s,
  );

  const png = await app.exported("PNG");
  const picture = { width: 1220, corner: [255, 255, 255, 255], isBlue: true };
  expect(await page.evaluate(inspect, png.toString("base64"))).toEqual(picture);
  expect(png.readUInt32BE(png.indexOf("pHYs") + 4)).toBe(10_000);
  await app.button("Copy").click();
  await expect(app.button("Copied")).toBeVisible();
  expect(await page.evaluate(inspect)).toEqual(picture);

  const lines = String(await app.exported("CSV"))
    .trim()
    .split("\n");
  expect(lines[0]).toMatch(
    /^Series,Job,Submitted \(s\),Run time \(s\),Submitted \((UTC|Europe\/Stockholm)\)$/,
  );
  expect(lines.filter((line) => line.startsWith("Selected"))).toHaveLength(
    count(({ runtime }) => runtime > 3600),
  );
  expect(await namesIn(await app.exported("CSV and script"))).toEqual([
    "run-time-against-submission-time.csv",
    "run-time-against-submission-time-redraw.py",
  ]);

  await page.getByLabel("Title").fill("作業");
  await expect(page.getByRole("alert").first()).toContainText("lacks 作 業");
});

test("a chart shows its data, and tables export in four formats", async ({ app, page }) => {
  await app.open(WHOLE.LOG);
  await app.button("Data of Jobs by wait time").click();
  await expect(page.getByRole("dialog").getByRole("row").nth(1)).toContainText(
    count(({ wait }) => wait === 0).toLocaleString("en-US"),
  );
  await app.button("Close").click();

  await app.menu("Export Jobs", "LaTeX");
  await expect(page.getByRole("alert")).toContainText("the limit for LaTeX is 10,000");
  await app.button("Dismiss").click();
  await app.filter(`id == ${ROWS[0].id}`);
  const starts = {
    CSV: "id,submit",
    Excel: "PK",
    Markdown: "| Job | Submitted",
    LaTeX: "% Needs \\usepackage{booktabs,graphicx}",
  };
  for (const [format, start] of Object.entries(starts)) {
    expect(
      readFileSync(await app.saving(() => app.menu("Export Jobs", format)), "latin1").slice(
        0,
        start.length,
      ),
    ).toBe(start);
  }
});

test("pins are renamed, reordered, combined, exported and undone", async ({ app, page }) => {
  await app.open(LOG);
  for (const title of ["Jobs by wait time", "Jobs by run time", "Jobs by processor count"])
    await app.button(`Pin ${title}`).click();
  await app.button("Figures (3)").click();
  const names = () =>
    page
      .getByRole("dialog")
      .getByRole("textbox")
      .evaluateAll((boxes) => boxes.map(({ value }) => value));
  await page.getByLabel("Name of figure 1").fill("Zoë's <b>wait</b>");
  await page.keyboard.press("Enter");
  await app.button("Move up: Jobs by run time").click();
  await app.button("Remove: Jobs by processor count").click();
  expect(await names()).toEqual(["Jobs by run time", "Zoë's <b>wait</b>"]);
  const tray = page.getByRole("dialog", { name: "Pinned figures" });
  for (const step of ["Undo", "Undo", "Redo"])
    await tray.getByRole("button", { name: step }).click();
  expect(await names()).toEqual([
    "Jobs by run time",
    "Zoë's <b>wait</b>",
    "Jobs by processor count",
  ]);

  for (const name of ["Jobs by run time", "Jobs by processor count"])
    await page.getByLabel(`Use ${name} as a panel`).check();
  await app.button("Combine as panels").click();
  expect(String(await app.exported("SVG"))).toMatch(
    /\(a\) Jobs by run time.*\(b\) Jobs by processor count/s,
  );
  await app.button("Pin").click();
  await app.settled();
  expect(await namesIn(await app.exported("Export all"))).toEqual(
    expect.arrayContaining([
      "1-jobs-by-run-time.pdf",
      "2-zoe-s-b-wait-b.svg",
      "3-jobs-by-processor-count.tex",
      "4-jobs-by-run-time-jobs-by-processor-count-b.csv",
    ]),
  );
});

test("reopening a pin brings back its view, rules, runs, selection and page @slow", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await app.filter("runtime < 1min");
  await app.button("Exclude").click();
  await app.view("Groups");
  await app.button("Next").click();
  await app.settled();
  const title = await page
    .getByRole("region", { name: /^user \d+$/ })
    .last()
    .getAttribute("aria-label");
  await app.menu(`Pin or export ${title}`, "Pin");
  await app.view("Simulate");
  await app.button("Zoom in").click();
  await app.filter("simulatedWait > 1h");
  const state = async () => [
    await app.selected(),
    await app.rows("Metrics"),
    await page.getByLabel("Time shown").textContent(),
  ];
  const pinned = await state();
  await app.button("Pin Queue length over time").click();

  await app.button("Show all").click();
  await app.button("Remove the run easy").click();
  await page.getByRole("button", { name: "Remove the rule" }).click();
  await app.button("Clear").click();
  await app.view("Explore");
  await app.button("Figures (2)").click();
  await app.button("Reopen: Queue length over time").click();
  await expect(page.getByRole("main", { name: "Simulate" })).toBeVisible();
  expect(await state()).toEqual(pinned);
  await app.button("Figures (2)").click();
  await app.button(`Reopen: ${title}`).click();
  await expect(app.card(title)).toBeInViewport();
  await app.settled();
  await expect(page.getByText("Page 2 of")).toBeVisible();

  for (const _reopening of [1, 2]) await page.keyboard.press("Control+z");
  await expect(app.card("Rules")).toBeHidden();
  await page.keyboard.press("Control+Shift+z");
  await expect(app.card("Rules")).toContainText("Exclude run time < 1 min");
});

test("no edit is lost when the dialog is closed, or the page reloaded under it @slow", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  const retitle = async (from, to) => {
    await expect(page.getByLabel("Title").first()).toHaveValue(from);
    await page.getByLabel("Title").first().fill(to);
  };
  await app.button("Export Jobs by wait time").click();
  await retitle("Jobs by wait time", "Edited");
  await page.reload();
  await app.button("Export Jobs by wait time").click();
  await retitle("Edited", "Again");
  await page.keyboard.press("Escape");

  await app.button("Pin Jobs by processor count").dblclick();
  await app.button("Figures (2)").click();
  for (const name of ["Jobs by wait time", "Jobs by processor count"])
    await page.getByLabel(`Use ${name} as a panel`).check();
  await app.button("Combine as panels").click();
  await retitle("Again", "A panel");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("listitem")).toContainText([
    "Again: histogram with",
    "Jobs by processor count",
    "(a) A panel",
  ]);
});

test("the export dialog sets a series' colour", async ({ app, page }) => {
  await app.open(LOG);
  await app.button("Export Jobs by wait time").click();
  await page.getByLabel("Colour of Jobs").selectOption("wine");
  expect(String(await app.exported("SVG"))).toContain("#882255");
});
