import { readFileSync } from "node:fs";
import { run } from "../src/analyses/forecast/run";
import { trimCache } from "../src/math/cache";
import { allIndices } from "../src/math/order";
import { planRun } from "../src/project/planning";
import { Workspace } from "../src/project/workspace";
import { read } from "../src/testing/traces";
import { withLog } from "./browser";
import { largeLog } from "./large-log";
import { elapsed, ms } from "./timing";

const FORECAST_PAGES = ["One class", "One job", "Alarms", "Load"];

/** From a click on each view's link to its first chart, and to its last preview. Then it cancels. */
export function firstResults(path = largeLog(1e7)) {
  return withLog(path, async (page) => {
    console.log("First results on 10,000,000 generated jobs");
    const untimed = { timeout: 0 };
    for (const name of ["Clusters", "Simulate", "Forecast", ...FORECAST_PAGES]) {
      const banner = page.getByRole("status").filter({ hasText: "Preliminary:" });
      const first = await elapsed(async () => {
        const link = page.getByRole("link", { name, exact: true });
        await link.dispatchEvent("click");
        await link.and(page.locator("[aria-current]")).waitFor();
        await page.waitForFunction(() => document.querySelector(".overlay"), undefined, untimed);
      });
      console.log(`  ${name}: first chart ${ms(first)}`);
      if (!FORECAST_PAGES.includes(name)) {
        const rest = await elapsed(() => banner.getByText("first 1,000,000 of").waitFor(untimed));
        console.log(`    A million jobs: ${ms(first + rest)}`);
      }
      await page.getByRole("button", { name: "Cancel", exact: true }).click();
      await banner.waitFor({ state: "detached" });
    }
  });
}

/**
 * Once each, since the largest takes minutes, and in processor time. The two logs span the same
 * years, so the larger is also ten times as busy. Its first million jobs are as busy as the rest.
 */
export async function forecastGrowth(paths = [1e6, 1e7].map(largeLog)) {
  const [small, large] = [await read(readFileSync(paths[0])), await read(readFileSync(paths[1]))];
  console.log("Forecasts of ten million generated jobs");
  for (const predictor of ["requested", "last-two", "similar"]) {
    const timeOn = (trace, count) => {
      const workspace = new Workspace(trace);
      const { parameters } = planRun(workspace, "forecast", { predictor });
      const jobs = workspace.jobs.subset(allIndices(count));
      const before = process.cpuUsage();
      run(jobs, parameters, {});
      const { user, system } = process.cpuUsage(before);
      trimCache(0);
      return (user + system) / 1000;
    };
    const [other, start, all] = [timeOn(small, 1e6), timeOn(large, 1e6), timeOn(large, 1e7)];
    console.log(
      `  ${predictor}: ${ms(all)}, ×${(all / start).toFixed(1)} their first million, ×${(all / other).toFixed(1)} the log of one million`,
    );
  }
}
