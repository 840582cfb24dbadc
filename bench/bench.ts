// Prints measured figures. docs/performance.md says how they are taken.
import { readFileSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";
import { run as forecast } from "../src/analyses/forecast/run";
import { planRun } from "../src/project/planning";
import { Workspace } from "../src/project/workspace";
import { read } from "../src/testing/traces";
import { aggregates } from "./aggregates";
import { withLog } from "./browser";
import { brushTimes, timeBrush } from "./brush";
import { clustering } from "./clustering";
import { crossfiltering } from "./crossfilter";
import { firstResults, forecastGrowth } from "./first-results";
import { logFile, scratch } from "./logs";
import { onNodes } from "./on-nodes";
import { daily, reading, sacct, slicing, slurmInTab } from "./reading";
import { arrays, ownPolicies, panning, replaying } from "./replaying";
import { rules } from "./rules";
import { scale } from "./scale";
import { millionTasks, studies } from "./studies";
import { elapsed, ms, timed } from "./timing";

async function forecasting() {
  const path = logFile("RICC-2010-2.swf.gz", 447_794);
  const workspace = new Workspace(await read(readFileSync(path)));
  const by = (predictor) => () =>
    forecast(workspace.jobs, planRun(workspace, "forecast", { predictor }).parameters, {});
  const [similar, lastTwo] = await timed(by("similar"), by("last-two"));
  const rate = Math.round(workspace.jobs.count / similar);
  console.log(
    `similar on ${basename(path)}, with intervals and scores: ${ms(similar)}, ${rate},000 jobs a second, ${(similar / lastTwo).toFixed(1)} times last-two`,
  );
}

function brushing() {
  const path = logFile("RICC-2010-2.swf.gz", 447_794);
  return withLog(path, async (page, opening) => {
    console.log(`Opening ${basename(path)} to its first charts: ${ms(opening)}`);
    for (const chart of ["Submissions over time", "Jobs by run time"])
      console.log(`  Brush on ${chart}: ${brushTimes(await timeBrush(page, chart))}`);
  });
}

function exporting() {
  const path = logFile("KTH-SP2-1996-2.1-cln.swf.gz", 28_476);
  return withLog(path, async (page) => {
    const click = (name) => page.getByRole("button", { name, exact: true }).dispatchEvent("click");
    console.log(
      `Exporting from ${basename(path)}; the first figure also loads the font and the PDF writer`,
    );
    for (const chart of ["Jobs by wait time", "Run time against submission time"]) {
      const previewed = () => page.waitForFunction(() => document.querySelector(".paper img"));
      const times = [
        `preview ${ms(await elapsed(() => click(`Export ${chart}`).then(previewed)))}`,
      ];
      for (const format of ["PDF", "SVG", "PNG"]) {
        times.push(
          `${format} ${ms(await elapsed(() => Promise.all([page.waitForEvent("download"), click(format)])))}`,
        );
      }
      console.log(`  ${chart}: ${times.join(", ")}`);
      await page.keyboard.press("Escape");
    }
  });
}

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}`);
const parts = {
  scale,
  brushing,
  crossfiltering,
  aggregates,
  rules,
  exporting,
  forecasting,
  forecastGrowth,
  firstResults,
  replaying,
  arrays,
  ownPolicies,
  onNodes,
  panning,
  studies,
  millionTasks,
  clustering,
  reading,
  sacct,
  slurmInTab,
  daily,
  slicing,
};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts))
  await parts[name]();
rmSync(scratch, { recursive: true });
