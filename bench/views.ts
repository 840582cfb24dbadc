import { basename } from "node:path";
import { withLog } from "./browser";
import { logFile } from "./logs";
import { elapsed, ms } from "./timing";

const VIEWS = [
  "Distributions",
  "Over time",
  "Cycles",
  "Use and waste",
  "Chart builder",
  "Compare",
  "Report",
  "Groups",
  "Anomalies",
  "Clusters",
  "Forecast",
];

/** From a click on each view's link to its first chart, and to the end of any run that it starts. */
export function viewing() {
  const path = logFile("RICC-2010-2.swf.gz", 447_794);
  return withLog(path, async (page) => {
    console.log(`Opening each view of ${basename(path)} for the first time`);
    for (const name of VIEWS) {
      const earlier = await page.$(".overlay");
      const charted = await elapsed(async () => {
        await page.getByRole("link", { name }).dispatchEvent("click");
        await page.waitForFunction(
          (old) => !old.isConnected && document.querySelector(".overlay"),
          earlier,
        );
      });
      const rest = await elapsed(() =>
        page.waitForFunction(() => !document.querySelector('[aria-busy="true"], progress')),
      );
      console.log(`  ${name}: first chart ${ms(charted)}, finished ${ms(charted + rest)}`);
    }
  });
}
