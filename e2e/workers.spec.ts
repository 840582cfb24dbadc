import { expect } from "@playwright/test";
import { test } from "./dashboard";
import { firstRows } from "./log";

test("the worker ends with its last trace, and another reads it again on Undo", async ({
  app,
  page,
}) => {
  await app.open(firstRows(200));
  const rows = await app.rows("Jobs");
  await app.menu("Trace: short.swf", "Close this trace");
  await expect.poll(() => page.workers().length).toBe(0);
  await page.keyboard.press("Control+z");
  await app.card("Jobs").waitFor();
  expect(await app.rows("Jobs")).toEqual(rows);
});
