import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { test } from "./dashboard";
import { firstRows, ROWS } from "./log";

const COUNT = 400;
const LOG = firstRows(COUNT);

/** What a user does to one table. */
function tableIn(page, card) {
  const button = (name) => card.locator("thead").getByRole("button", { name, exact: true });
  const heading = (name) => card.getByRole("columnheader", { name, exact: true });
  return {
    button,
    heading,
    headings: () => card.getByRole("columnheader").allTextContents(),
    box: (name) => heading(name).boundingBox(),
    scrollToEnd: () =>
      card.locator("section").evaluate((rows) => rows.scrollTo(rows.scrollWidth, rows.scrollTop)),
    async widen(name, pixels) {
      await heading(name).hover();
      const { x, y, width } = await heading(name).boundingBox();
      await page.mouse.move(x + width - 2, y + 10);
      await page.mouse.down();
      await page.mouse.move(x + width - 2 + pixels, y + 10, { steps: 2 });
      await page.mouse.up();
    },
    /** By keyboard alone. */
    async choose(name, label) {
      await button(name).press("Enter");
      const items = await page.getByRole("menuitem", { disabled: false }).allTextContents();
      for (const _ of items.slice(0, items.indexOf(label))) await page.keyboard.press("ArrowDown");
      await expect(page.getByRole("menuitem", { name: label, exact: true })).toBeFocused();
      await page.keyboard.press("Enter");
      if (/Wider|Narrower/.test(label)) await page.keyboard.press("Escape");
      await expect(button(name)).toBeFocused();
    },
  };
}

test("the job table's layout is set by mouse, is exported, and outlasts a reload", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  const table = tableIn(page, app.card("Jobs"));
  await table.button("User").click();
  await table.button("Wait").click({ modifiers: ["Shift"] });
  await table.heading("Wait").dragTo(table.heading("Submitted"));
  const { width } = await table.box("User");
  await table.widen("User", 60);
  await table.heading("Status").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Pin column" }).click();
  await app.button("Columns").click();
  await page.getByRole("menuitemcheckbox", { name: "Run time runtime", exact: true }).click();
  await page.keyboard.press("Escape");

  const sorted = ROWS.slice(0, COUNT)
    .sort((a, b) => a.user - b.user || b.wait - a.wait)
    .map(({ id }) => String(id));
  const [head, ...lines] = readFileSync(await app.saving(() => app.menu("Export Jobs", "CSV")))
    .toString()
    .trim()
    .split("\n");
  expect(head).toMatch(/^status,id,wait,submit,/);
  expect(head).not.toContain("runtime");
  expect(lines.map((line) => line.split(",")[1])).toEqual(sorted);

  async function expectLayout() {
    expect((await app.rows("Jobs")).map(([, id]) => id)).toEqual(sorted.slice(0, 10));
    const headings = await table.headings();
    expect(headings.slice(0, 4)).toEqual(["Status", "Job", "Wait", "Submitted"]);
    expect(headings).not.toContain("Run time");
    expect(Math.abs((await table.box("User")).width - width - 60)).toBeLessThan(2);
    await expect(table.heading("Wait")).toHaveAttribute("aria-sort", "descending");
    await expect(table.button("Wait")).toHaveAttribute("data-rank", "2");
  }
  await expectLayout();
  await app.view("Distributions");
  await expectLayout();
  await page.reload();
  await table.heading("Wait").waitFor();
  await expectLayout();

  await page.setViewportSize({ width: 400, height: 720 });
  await app.settled();
  const [pinned, loose] = [await table.box("Status"), await table.box("Job")];
  await table.scrollToEnd();
  expect((await table.box("Status")).x).toBe(pinned.x);
  expect((await table.box("Job")).x).toBeLessThan(loose.x);
});

test("the keyboard sorts, moves, pins, resizes and resets, and axe finds nothing", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  const table = tableIn(page, app.card("Jobs"));
  const [headings, rows] = [await table.headings(), await app.rows("Jobs")];
  await table.choose("User", "Sort descending");
  await table.choose("Wait", "Then sort ascending");
  const [first] = ROWS.slice(0, COUNT).sort((a, b) => b.user - a.user || a.wait - b.wait);
  expect((await app.rows("Jobs"))[0][0]).toBe(String(first.id));
  await table.choose("Job", "Move right");
  await table.choose("Wait", "Pin column");
  expect((await table.headings()).slice(0, 3)).toEqual(["Wait", "Submitted", "Job"]);
  const { width } = await table.box("Wait");
  await table.choose("Wait", "Wider");
  expect((await table.box("Wait")).width).toBe(Math.ceil(width) + 20);

  const axe = async (part) =>
    (await new AxeBuilder({ page }).setLegacyMode().include(part).analyze()).violations;
  expect(await axe(".job-rows")).toEqual([]);
  await table.button("Wait").press("Enter");
  expect(await axe(".popover")).toEqual([]);
  await page.keyboard.press("Escape");

  await table.choose("Wait", "Reset the table");
  expect([await table.headings(), await app.rows("Jobs")]).toEqual([headings, rows]);
});

test("a result table keeps each row whole when sorted, and its layout under a new selection", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await app.view("Groups");
  const card = page.locator(".card", { has: page.locator(".spark") }).first();
  const table = tableIn(page, card);
  const rows = () => card.locator("tbody tr").evaluateAll((all) => all.map((tr) => tr.innerHTML));
  const before = await rows();
  const [name, second, third] = await table.headings();
  await table.button(name).click();
  const after = await rows();
  expect(after).not.toEqual(before);
  expect(after.toSorted()).toEqual(before.toSorted());

  await table.heading(third).dragTo(table.heading(name));
  const { width } = await table.box(second);
  await table.widen(second, 30);
  const user = await card.getByRole("rowheader").first().textContent();
  await card.getByRole("rowheader").first().getByRole("button").click();
  expect(await app.selected()).toBe(
    ROWS.slice(0, COUNT).filter((job) => job.user === +user).length,
  );
  await expect(card.locator(".picked th")).toHaveText(user);
  expect((await table.headings()).slice(0, 3)).toEqual([third, name, second]);
  expect(Math.abs((await table.box(second)).width - width - 30)).toBeLessThan(2);
});
