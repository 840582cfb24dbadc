import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { WORKLOAD_VIEWS } from "./dashboard";
import { firstRows } from "./log";

const SHORT_LOG = firstRows(500);

/** Resolves once the whole build is stored, and the page is served from it. */
export const storedOffline = (page) =>
  page.evaluate(async () => {
    const { serviceWorker } = navigator;
    if (!serviceWorker.controller)
      await new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  });

/** Every view, the solver, the fonts, and each kind of export. */
export async function wholeVisit(app) {
  const { page } = app;
  const savedBy = async (button, item) =>
    readFileSync(await app.saving(() => app.menu(button, item)), "latin1");

  await app.open(SHORT_LOG);
  await app.button("Pin Jobs by wait time").click();
  expect(await savedBy("Export Jobs", "Excel")).toMatch(/^PK/);
  expect(await savedBy("Export Jobs", "LaTeX")).toContain("\\toprule");
  for (const view of [...WORKLOAD_VIEWS, "Forecast", "Simulate"]) {
    await app.view(view);
    await expect(page.getByRole("application").first(), view).toBeVisible();
    await expect(page.getByRole("alert"), view).toHaveCount(0);
  }

  await app.button("Export Queue length over time").click();
  await page.getByLabel("Font").selectOption("serif");
  const figures = { SVG: /<svg/, PDF: /^%PDF.*FontFile2/s, PNG: /^.PNG/, "CSV and script": /^PK/ };
  for (const [format, content] of Object.entries(figures))
    expect((await app.exported(format)).toString("latin1")).toMatch(content);
  await app.button("Close").click();

  await app.view("Explore");
  await app.view("Report");
  expect(await savedBy("Export the report", "PDF")).toMatch(/^%PDF/);
  expect(await savedBy("Export the report", "HTML page")).toContain("<svg");
  expect(await savedBy("Project", "Save project with its traces")).toMatch(/^PK/);

  await expectSolverAndFonts(app);
}

export async function expectSolverAndFonts(app) {
  const { page } = app;
  await app.view("Studies");
  await app.view("Which machines should be rented");
  await expect(app.card("Findings")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  // Loading rejects for a face that cannot be fetched. No view has used the Greek one.
  const faces = await page.evaluate(() =>
    document.fonts.load('1em "Inter Variable"', "aλ").then(({ length }) => length),
  );
  expect(faces).toBe(2);
}
