import { expect } from "@playwright/test";
import { test } from "./dashboard";
import { LOG, ROWS, written } from "./log";

const SPACE = "Clusters in 3-D";
const number = (text) => Number(text.replaceAll(",", ""));

test.beforeEach(async ({ app }) => {
  await app.open(LOG);
  await app.view("Clusters");
});

async function runWith(app, fields) {
  for (const [name, value] of Object.entries(fields))
    await app.page.getByRole("textbox", { name, exact: true }).fill(value);
  await app.button("Run").click();
  await app.settled();
}

async function kind(app, name) {
  await app.page.getByRole("radio", { name }).click();
  await app.settled();
}

test("the 3-D scatter turns by pointer and keyboard, and is exported as it is seen @slow", async ({
  app,
  page,
}) => {
  async function titlePlace() {
    await app.button(`Export ${SPACE}`).click();
    const svg = String(await app.exported("SVG"));
    await page.keyboard.press("Escape");
    return Number(/<text x="([\d.]+)"[^>]*>Submissions</.exec(svg)[1]);
  }
  const picture = () =>
    app
      .card(SPACE)
      .locator("canvas")
      .last()
      .evaluate((canvas) => canvas.toDataURL());
  const placeBefore = await titlePlace();
  // A chart that is out of sight is drawn late, so its picture is taken after the export.
  const before = await picture();
  await app.point(SPACE, [0.3, 0.5], [0.7, 0.5]);
  await expect(app.count).toHaveText(`${written(ROWS.length)} jobs`);
  const dragged = await picture();
  expect(dragged).not.toBe(before);
  expect(await titlePlace()).toBeGreaterThan(placeBefore + 20);

  const plot = app.card(SPACE).getByRole("application");
  await plot.press("ArrowDown");
  await expect.poll(picture).not.toBe(dragged);
  await plot.press("ArrowUp");
  await expect.poll(picture).toBe(dragged);

  const [first] = await app.rows("Cluster centres");
  await plot.press("Shift+ArrowRight");
  await expect(page.locator(".tooltip")).toContainText(first.at(-1));
  await plot.press("Enter");
  expect(await app.selected()).toBe(number(first[2]));
});

test("one click keeps the completed jobs and clusters them again @slow", async ({ app, page }) => {
  await app.button("Keep only completed jobs").click();
  const completed = ROWS.filter(({ status }) => status === 1).length;
  await expect(app.card("Rules")).toContainText(`Rules keep ${written(completed)} of`);
  const rows = await app.rows("Cluster centres");
  const [, leftOut = 0] =
    /Left out (\d+) job/.exec(await app.card("Submission bursts settings").textContent()) ?? [];
  expect(rows.reduce((sum, row) => sum + number(row[2]), 0)).toBe(completed - leftOut);
  await expect(page.getByText("Out of date")).toBeHidden();
});

test("beyond ten clusters, a chosen one gets a colour that no other has @slow", async ({ app }) => {
  await runWith(app, { Clusters: "15" });
  const colours = () =>
    app
      .card("Cluster centres")
      .locator(".swatch")
      .evaluateAll((all) => all.map(({ style }) => style.color));
  expect(new Set((await colours()).slice(10)).size).toBe(1);
  await app.button("Select Cluster 14").click();
  await app.settled();
  const after = await colours();
  expect(after.filter((colour) => colour === after[13])).toHaveLength(1);
});

test("a brush on the cumulative curve selects the jobs of large bursts", async ({ app }) => {
  await app.point("Submissions per window (CDF)", [0.5, 0.5], [1, 0.5]);
  await expect(app.selection).toContainText("burst size ≥");
  const rows = await app.rows("Cluster centres");
  expect(rows.reduce((sum, row) => sum + number(row[3]), 0)).toBe(await app.selected());
});

test("jobs are clustered on chosen features, and users on their habits @slow", async ({
  app,
  page,
}) => {
  await kind(app, "Jobs");
  await page.getByRole("button", { name: "Features: Run time, Processors, Wait" }).click();
  for (const name of ["Wait", "Requested time"])
    await page.getByRole("menuitemcheckbox", { name, exact: true }).click();
  await page.mouse.click(1, 1);
  await runWith(app, { Clusters: "3" });
  const rows = await app.rows("Cluster centres");
  expect(rows.map((row) => row.at(-1))).toEqual(
    Array(3).fill(expect.stringContaining("requested time")),
  );
  await app.button(`Pin ${SPACE}`).click();

  await kind(app, "Users");
  const [first] = await app.rows("Cluster members");
  await app.button(`Select User ${first[0]}`).click();
  const own = ROWS.filter(({ user }) => user === Number(first[0])).length;
  expect([await app.selected(), number(first[2])]).toEqual([own, own]);

  await app.button("Figures (1)").click();
  await app.button(`Reopen: ${SPACE}`).click();
  await expect(page.getByRole("radio", { name: "Jobs" })).toBeChecked();
  expect(await app.rows("Cluster centres")).toEqual(rows);
});
