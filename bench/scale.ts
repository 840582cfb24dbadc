import { readFileSync } from "node:fs";
import { greatest, max, quantile } from "d3-array";
import { withLog } from "./browser";
import { brushTimes, timeBrush } from "./brush";
import { largeLog } from "./large-log";
import { elapsed, ms } from "./timing";
import { timeViews } from "./views";

const SETTLING_MS = 3000;

const megabytes = (count) => `${Math.round(count).toLocaleString("en-US")} MB`;
const idle = (page) => page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));

/** Of the tab's process, with its workers. The rest of what is resident is the browser's shared code. */
async function tabMemory(page) {
  await page.waitForTimeout(SETTLING_MS);
  if (process.platform !== "linux") return { own: NaN, text: "measured only on Linux" };
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const sizes = renderers.map(({ id }) => {
    const status = readFileSync(`/proc/${id}/status`, "utf8");
    const [resident, shared] = ["VmRSS", "RssFile"].map(
      (key) => (1024 * Number.parseInt(status.split(`${key}:`)[1], 10)) / 1e6,
    );
    return { own: resident - shared, resident };
  });
  const { own, resident } = greatest(sizes, (size) => size.own);
  return { own, text: `${megabytes(own)} of its own, ${megabytes(resident)} resident` };
}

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
  return withLog(largeLog(count), async (page, opening) => {
    const say = (line) => console.log(`  ${line}`);
    console.log(`${count.toLocaleString("en-US")} generated jobs`);
    say(`Drop to first linked charts: ${ms(opening)}`);
    const memory = await tabMemory(page);
    say(`Memory of the tab: ${memory.text}`);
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
