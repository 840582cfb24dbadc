import { quantile } from "d3-array";
import { brushTimes, timeBrush } from "./brush";
import { elapsed, ms } from "./timing";

/** Each view, with the charts that are brushed in it. */
const VIEWS = {
  Distributions: ["Run time (CDF)"],
  "Over time": ["Submissions by user"],
  Cycles: ["Daily cycle"],
  "Use and waste": ["Run time against requested time"],
  "Chart builder": ["Jobs by run time"],
  Compare: ["Run time (CDF)"],
  Report: ["Core-hours over time"],
  Groups: ["Run time (CDF)", "user 1"],
};

export const untilComplete = (page) =>
  page.waitForFunction(
    () => !document.querySelector('[aria-busy="true"], [data-complete="false"]'),
    undefined,
    { timeout: 0 },
  );

/** In the page: from a click on a link until the new view's charts have been painted. */
async function timeOpening(name) {
  const [earlier, started] = [document.querySelector(".overlay"), performance.now()];
  [...document.querySelectorAll("a")].find(({ textContent }) => textContent === name).click();
  do await new Promise(requestAnimationFrame);
  while (
    earlier.isConnected ||
    !document.querySelector(".overlay") ||
    document.querySelector('[aria-busy="true"]:not(.pending)')
  );
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - started;
}

/** Opens each view for the first time and brushes it. Gives the worst figures. */
export async function timeViews(page, say) {
  const worst = { firstCharts: 0, brushing: 0 };
  for (const [name, charts] of Object.entries(VIEWS)) {
    const charted = await page.evaluate(timeOpening, name);
    const rest = await elapsed(() => untilComplete(page));
    say(`${name}: first charts ${ms(charted)}, complete ${ms(charted + rest)}`);
    worst.firstCharts = Math.max(worst.firstCharts, charted);
    // Groups starts a search for anomalies, which takes one of the cores.
    await page.locator("progress").waitFor({ state: "detached", timeout: 0 });
    await untilComplete(page);
    for (const chart of charts) {
      const times = await timeBrush(page, chart);
      const after = await elapsed(() => untilComplete(page));
      say(`  Brush on ${chart}: ${brushTimes(times)}; complete ${ms(after)} after the last`);
      worst.brushing = Math.max(worst.brushing, quantile(times, 0.95));
      await page.evaluate(() => (location.hash = location.hash.split("&")[0]));
      await page.waitForTimeout(100);
      await untilComplete(page);
    }
  }
  return worst;
}
