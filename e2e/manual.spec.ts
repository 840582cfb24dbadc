import { expect } from "@playwright/test";
import { test } from "./dashboard";

test("Help opens the manual at the view in place, in wide and narrow windows", async ({
  app,
  page,
}) => {
  await expect(page.getByRole("link", { name: "the manual" })).toHaveAttribute(
    "href",
    "manual/index.html",
  );
  await app.button("Try a synthetic sample").click();
  await app.view("Groups");
  const help = page.getByRole("link", { name: "Help" });
  for (const width of [1280, 400]) {
    await page.setViewportSize({ width, height: 720 });
    await help.scrollIntoViewIfNeeded();
    await expect(help).toBeInViewport({ ratio: 1 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }

  const [manual] = await Promise.all([page.waitForEvent("popup"), help.click()]);
  await expect(manual.getByRole("heading", { name: "Groups" })).toBeInViewport();
  await expect(manual.locator('meta[http-equiv="Content-Security-Policy"]')).toHaveCount(1);

  await manual.setViewportSize({ width: 400, height: 720 });
  await manual.getByRole("navigation").getByRole("link", { name: "Getting started" }).click();
  await expect
    .poll(() => manual.getByRole("img").evaluate((img) => img.naturalWidth))
    .toBeGreaterThan(0);
  expect(await manual.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
});
