import { readFileSync } from "node:fs";
import { run } from "../src/analyses/forecast/run";
import { planRun } from "../src/project/planning";
import { Workspace } from "../src/project/workspace";
import { read } from "../src/testing/traces";
import { withLog } from "./browser";
import { largeLog } from "./large-log";
import { elapsed, ms } from "./timing";

/** From a click on each view's link to its first chart, and to its last preview. Then it cancels. */
export function firstResults(path = largeLog(1e7)) {
  return withLog(path, async (page) => {
    console.log("First results on 10,000,000 generated jobs");
    const untimed = { timeout: 0 };
    for (const name of ["Clusters", "Forecast", "Simulate"]) {
      const banner = page.getByRole("status").filter({ hasText: "Preliminary:" });
      const first = await elapsed(async () => {
        await page.getByRole("link", { name }).dispatchEvent("click");
        await page.waitForFunction(
          () => document.querySelector(".preliminary") && document.querySelector(".overlay"),
          undefined,
          untimed,
        );
      });
      const rest = await elapsed(() => banner.getByText("first 1,000,000 of").waitFor(untimed));
      console.log(`  ${name}: first chart ${ms(first)}, a million jobs ${ms(first + rest)}`);
      await page.getByRole("button", { name: "Cancel", exact: true }).click();
      await banner.waitFor({ state: "detached" });
    }
  });
}

/** Once each, since the largest takes minutes. The time is the processor's, with the collector's. */
export async function forecastGrowth(paths = [1e6, 1e7].map(largeLog)) {
  const times = { requested: [], "last-two": [], similar: [] };
  for (const path of paths) {
    const trace = await read(readFileSync(path));
    for (const predictor of Object.keys(times)) {
      const workspace = new Workspace(trace);
      const { parameters } = planRun(workspace, "forecast", { predictor });
      const before = process.cpuUsage();
      run(workspace.jobs, parameters, {});
      const { user, system } = process.cpuUsage(before);
      times[predictor].push((user + system) / 1000);
    }
  }
  console.log("Forecasts of one and of ten million generated jobs");
  for (const [predictor, [small, large]] of Object.entries(times))
    console.log(`  ${predictor}: ${ms(small)} and ${ms(large)}, ×${(large / small).toFixed(1)}`);
}
