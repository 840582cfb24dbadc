import { max, quantile } from "d3-array";
import { withLog } from "./browser";
import { brushTimes, timeBrush } from "./brush";
import { largeLog } from "./large-log";
import { tabMemory } from "./memory";
import { elapsed, ms } from "./timing";
import { timeViews } from "./views";

const idle = (page) =>
  page.waitForFunction(() => !document.querySelector('main [aria-busy="true"]'));

async function timeTable(page, count) {
  const rows = page.getByRole("region", { name: "Rows of Jobs" });
  const sorting = await elapsed(async () => {
    await rows.getByRole("button", { name: "Wait" }).click();
    await idle(page);
  });
  const scrolling = await elapsed(async () => {
    await rows.press("End");
    await rows.locator(`[aria-rowindex="${count + 1}"]`).waitFor();
  });
  return { sorting, scrolling };
}

function measure(count) {
  return withLog(largeLog(count), async (page, opening, peak) => {
    const say = (line) => console.log(`  ${line}`);
    console.log(`${count.toLocaleString("en-US")} generated jobs`);
    say(`Drop to first linked charts: ${ms(opening)}`);
    const memory = await tabMemory(page);
    say(`Memory of the tab: ${memory.text}; at the peak ${peak}`);
    const moves = [];
    // The first brush stays, so the second is timed with two clauses to combine.
    for (const chart of ["Submissions over time", "Jobs by run time"]) {
      const times = await timeBrush(page, chart);
      say(`Brush on ${chart}: ${brushTimes(times)}`);
      moves.push(...times);
    }
    await page.evaluate(() => (location.hash = ""));
    say(
      `Box on the scatter: ${brushTimes(await timeBrush(page, "Run time against submission time"))}`,
    );
    await page.evaluate(() => (location.hash = ""));
    const { sorting, scrolling } = await timeTable(page, count);
    say(`Table: sorted in ${ms(sorting)}, and scrolled to the last job in ${ms(scrolling)}`);
    const views = await timeViews(page, say);
    const longest = max(await page.evaluate(() => window.longTasks));
    say(`Longest task of the main thread: ${longest ? ms(longest) : "under 50 ms"}`);
    say(`Memory after all that: ${(await tabMemory(page)).text}`);
    await page.getByRole("button", { name: /^Trace:/ }).click();
    await page.getByRole("menuitem", { name: "Close this trace" }).click();
    say(`Memory after closing the trace: ${(await tabMemory(page)).text}`);
    return {
      opening,
      firstCharts: views.firstCharts,
      brushing: Math.max(views.brushing, quantile(moves, 0.95)),
      memory: memory.own,
    };
  });
}

export async function scale() {
  const [small, large] = [await measure(1e6), await measure(1e7)];
  const growth = Object.keys(small).map((key) => `${key} ×${(large[key] / small[key]).toFixed(1)}`);
  console.log(`Ten times the jobs: ${growth.join(", ")}`);
}
