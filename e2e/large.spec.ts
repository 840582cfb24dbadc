import { expect } from "@playwright/test";
import { writeSwf } from "../src/formats/write/swf";
import { sampleTrace } from "../src/project/sample";
import { Jobs } from "../src/trace/jobs";
import { test } from "./dashboard";
import { saved, written } from "./log";

test("on a large log, slow parts follow a brush once it rests, and are marked until then", async ({
  app,
  page,
}) => {
  const { jobs, info } = sampleTrace(110_000);
  await app.open(saved("large.swf", [...writeSwf(new Jobs(jobs), info)].join("")));
  await app.view("Distributions");
  const fits = app.card("Fits to run time");
  const positive = new Jobs(jobs).numbers("runtime").filter((seconds) => Math.round(seconds) > 0);
  await expect(fits).toContainText(`Fitted to ${written(positive.length)} positive values`);

  await page.evaluate(() => {
    window.whilePending = new Set();
    new MutationObserver(() => {
      for (const card of document.querySelectorAll(".card.pending:has([inert])"))
        window.whilePending.add(card.ariaLabel);
    }).observe(document.body, { subtree: true, attributes: true });
  });
  await app.point("Run time (CDF)", [0.5, 0.5], [0.7, 0.5]);
  const selected = await app.selected();
  expect(selected).toBeLessThan(positive.length);
  await expect(fits).toContainText(`Fitted to ${written(selected)} positive values`);
  await expect(page.locator(".pending")).toHaveCount(0);
  expect(await page.evaluate(() => [...window.whilePending].sort())).toEqual([
    "Distributions fitted to run time",
    "Fits to run time",
    "Quantiles",
  ]);
});
