import { quantile } from "d3-array";
import { untilCharted } from "./browser";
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

/** Those that need the fields of a Slurm export. */
export const SLURM_VIEWS = {
  GPUs: [],
  Operations: ["Idle core-hours by time of submission"],
  Nodes: [],
  Waits: ["Hours waited, by time of submission and cause"],
};

export const untilComplete = (page) =>
  page.waitForFunction(
    () => !document.querySelector('main [aria-busy="true"], [data-complete="false"]'),
    undefined,
    { timeout: 0 },
  );

/** In the page: clicks a link, and waits until the last view has gone. */
async function leaveFor(name) {
  const earlier = document.querySelector(".overlay");
  [...document.querySelectorAll("a")].find(({ textContent }) => textContent === name).click();
  while (earlier.isConnected) await new Promise(requestAnimationFrame);
}

export const timeOpening = (page, name) =>
  elapsed(() => page.evaluate(leaveFor, name).then(() => page.evaluate(untilCharted)));

/** Opens each view for the first time and brushes it. Gives the worst figures. */
export async function timeViews(page, say, views = VIEWS) {
  const worst = { firstCharts: 0, brushing: 0 };
  for (const [name, charts] of Object.entries(views)) {
    const charted = await timeOpening(page, name);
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
