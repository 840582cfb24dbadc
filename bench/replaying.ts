import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { median, quantile } from "d3-array";
import { run as simulate } from "../src/analyses/simulate/run";
import { planRun } from "../src/project/planning";
import { Workspace } from "../src/project/workspace";
import { read } from "../src/testing/traces";
import { withLog } from "./browser";
import { logFile } from "./logs";
import { elapsed, ms, timed } from "./timing";

const PANS = 20;
const RICC = ["RICC-2010-2.swf.gz", 447_794];

async function replayer(name, count) {
  const path = logFile(name, count);
  const workspace = new Workspace(await read(readFileSync(path)));
  console.log(`Replaying ${basename(path)}, with metrics and Gantt layout`);
  return (parameters) => () =>
    simulate(workspace.jobs, planRun(workspace, "simulate", parameters).parameters, {});
}

/** The slow ones are timed once. */
async function againstEasy(under, policies, more = {}) {
  const easy = await elapsed(under(more));
  console.log(`  easy: ${ms(easy)}`);
  for (const policy of policies) {
    const time = await elapsed(under({ policy, ...more }));
    console.log(`  ${policy}: ${ms(time)}, ${(time / easy).toFixed(1)} times easy`);
  }
}

export async function replaying() {
  const onCtc = await replayer("CTC-SP2-1996-3.1-cln.swf.gz", 77_222);
  const [easy, conservative] = await timed(onCtc({}), onCtc({ policy: "conservative" }));
  console.log(
    `  easy: ${ms(easy)}; conservative: ${ms(conservative)}, ${(conservative / easy).toFixed(1)} times easy`,
  );
  await againstEasy(await replayer(...RICC), ["fcfs", "sjbf", "tuned"]);
  await againstEasy(await replayer("CEA-Curie-2011-2.1-cln.swf.gz", 312_826), ["conservative"]);
  const onKth = await replayer("KTH-SP2-1996-2.1-cln.swf.gz", 28_476);
  console.log("  at load 1.5");
  await againstEasy(onKth, ["conservative"], { load: 1.5 });
}

/** In the page: from a click on a button until the new stretch of time has been painted. */
async function timeClick(name) {
  const shown = () => document.querySelector('[aria-label="Time shown"]').textContent;
  const [before, started] = [shown(), performance.now()];
  [...document.querySelectorAll("button")].find(({ textContent }) => textContent === name).click();
  do await new Promise(requestAnimationFrame);
  while (shown() === before || document.querySelector('[aria-busy="true"]'));
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - started;
}

export function panning() {
  const path = logFile(...RICC);
  return withLog(path, async (page) => {
    await page.getByRole("link", { name: "Simulate" }).click();
    await page
      .getByRole("region", { name: "Gantt chart (easy)" })
      .scrollIntoViewIfNeeded({ timeout: 120_000 });
    console.log(`Panning three Gantt charts of ${basename(path)}, with utilisation and queue`);
    for (let zoom = 4; zoom <= 4096; zoom *= 4) {
      await page.evaluate(timeClick, "Zoom in");
      const times = [];
      for (let pan = 0; pan < PANS; pan++)
        times.push(await page.evaluate(timeClick, pan % 2 ? "Earlier" : "Later"));
      console.log(
        `  1/${zoom} of the log: median ${ms(median(times))}, 95th percentile ${ms(quantile(times, 0.95))}`,
      );
    }
  });
}
