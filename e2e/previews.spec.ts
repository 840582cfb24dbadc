import { expect } from "@playwright/test";
import { test } from "./dashboard";
import { saved } from "./log";
import { holdWork } from "./workers";

/** The fewest jobs that get a preview. Every other one is wide. */
const rows = Array.from({ length: 100_000 }, (_, i) => {
  const [runtime, width] = [10 + (i % 97), 1 + 3 * (i % 2)];
  return `${i + 1} ${40 * i} 0 ${runtime} ${width} -1 -1 ${width} 200 -1 1 ${i % 5} -1 -1 -1 -1 -1 -1`;
});

test("a long run shows a preview that cannot be kept, until it is cancelled or finished", async ({
  app,
  page,
}) => {
  const banner = page.getByRole("status").filter({ hasText: "Preliminary:" });
  const scored = () => app.card("Metrics").locator("tbody tr > :nth-child(2)").allTextContents();
  await app.open(saved("long.swf", ["; MaxProcs: 8", ...rows].join("\n")));
  // The previews of both policies finish.
  const cancel = await holdWork(app, { spared: 2 });
  await page.getByRole("link", { name: "Simulate" }).click();
  await expect(banner).toContainText("Preliminary: the first 10,000 of 100,000 jobs.");
  await expect.poll(scored).toEqual(["10,000", "10,000", "10,000"]);
  await app.partlyDone();
  await expect(app.button("Preliminary, so Metrics cannot be exported yet")).toBeDisabled();
  await expect(
    page.locator(".view").getByRole("button", { name: /^(Pin|Export|Data) / }),
  ).toHaveCount(0);

  const filter = page.getByRole("textbox", { name: "Filter" });
  await filter.fill("processors > 1");
  await filter.press("Enter");
  await expect.poll(scored).toEqual(["5,000", "5,000", "5,000"]);
  await expect(app.button("Keep only")).toBeEnabled();
  await page.evaluate(() => {
    location.hash += `&select.wait=${encodeURIComponent("easy.simulatedWait >= 0")}`;
  });
  await expect(app.selection).toContainText("Preliminary charts only");
  await expect(app.button("Keep only")).toBeDisabled();

  await cancel();
  await expect(banner).toHaveCount(0);
  await expect(page.getByText("There is no result yet.")).toBeVisible();
  await expect(app.button("Keep only")).toBeEnabled();
  await expect(app.selection).not.toContainText("Not applied");

  await app.button("Run").click();
  await expect(app.button("Export Metrics")).toBeVisible();
  await expect(banner).toHaveCount(0);
  expect(await scored()).toEqual(["50,000", "50,000"]);
});
