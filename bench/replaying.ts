import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { median, quantile, range, sort } from "d3-array";
import { run as simulate } from "../src/analyses/simulate/run";
import { HOUR } from "../src/math/calendar";
import { seededRandom } from "../src/math/random";
import { readCode } from "../src/project/own-code";
import { planRun } from "../src/project/planning";
import { Workspace } from "../src/project/workspace";
import { read } from "../src/testing/traces";
import { withLog } from "./browser";
import { logFile } from "./logs";
import { against, elapsed, ms, timed } from "./timing";
import { untilComplete } from "./views";

const PANS = 20;
const KTH = ["KTH-SP2-1996-2.1-cln.swf.gz", 28_476];
const CTC = ["CTC-SP2-1996-3.1-cln.swf.gz", 77_222];
const CURIE = ["CEA-Curie-2011-2.1-cln.swf.gz", 312_826];
const RICC = ["RICC-2010-2.swf.gz", 447_794];

const ARRAYS = {
  "equal run times": { scatter: 0, others: 0 },
  "scattered run times": { scatter: 300, others: 0 },
  "scattered, with 20 other jobs": { scatter: 300, others: 20 },
};

async function replayerOf(bytes) {
  const workspace = new Workspace(await read(bytes));
  return (parameters) => () =>
    simulate(workspace.jobs, planRun(workspace, "simulate", parameters).parameters, {});
}

function replayer(name, count) {
  const path = logFile(name, count);
  console.log(`Replaying ${basename(path)}, with metrics and Gantt layout`);
  return replayerOf(readFileSync(path));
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
  const onCtc = await replayer(...CTC);
  const [easy, conservative] = await timed(onCtc({}), onCtc({ policy: "conservative" }));
  console.log(
    `  easy: ${ms(easy)}; conservative: ${ms(conservative)}, ${(conservative / easy).toFixed(1)} times easy`,
  );
  const onRicc = await replayer(...RICC);
  await againstEasy(onRicc, ["fcfs", "sjbf", "tuned"]);
  for (const order of ["wfp3", "fair-share"])
    console.log(`  easy in the order ${order}: ${ms(await elapsed(onRicc({ order })))}`);
  await againstEasy(await replayer(...CURIE), ["conservative"]);
  const onKth = await replayer(...KTH);
  console.log("  at load 1.5");
  await againstEasy(onKth, ["conservative"], { load: 1.5 });
}

export async function ownPolicies() {
  const [module, program] = ["./examples/easy.js", "./examples/easy.py"];
  const code = await readCode([module, program]);
  for (const [i, log] of [KTH, CTC, CURIE].entries()) {
    const under = await replayer(...log);
    const [ours, own] = await timed(under({}), under({ policy: module, code }));
    console.log(
      `  easy: ${ms(ours)}; as a module: ${ms(own)}, ${(own / ours).toFixed(1)} times that`,
    );
    if (i > 0) continue;
    const time = await elapsed(under({ policy: program, code }));
    console.log(`  as a program in Python: ${ms(time)}, ${(time / ours).toFixed(0)} times that`);
  }
}

/** One array of identical tasks, which end early, with wider jobs before it, within it and after it. */
function arrayLog(tasks, processors, { scatter, others }) {
  let random = seededRandom(1);
  const upTo = (most) => 1 + Math.floor(random() * most);
  const jobs = range(tasks).map(() => [0, 600 - scatter + upTo(2 * scatter), 1, HOUR]);
  // Afresh, so that an array of any size has the same other jobs, at the same shares of its length.
  random = seededRandom(2);
  for (let other = 0; other < others; other++) {
    const isLater = other % 2 === 1;
    const limit = upTo(4) * HOUR;
    const job = [
      isLater ? upTo((600 * tasks) / processors) : 0,
      upTo(limit),
      upTo(processors / 4),
      limit,
    ];
    jobs.splice(upTo(tasks), 0, job);
  }
  const lines = sort(jobs, ([submit]) => submit).map(
    ([submit, runtime, width, limit], i) =>
      `${i + 1} ${submit} -1 ${runtime} ${width} -1 -1 ${width} ${limit} -1 1 1 1 1 1 1 -1 -1\n`,
  );
  return Buffer.from(`; MaxProcs: ${processors}\n${lines.join("")}`);
}

export async function arrays() {
  console.log("Conservative backfilling on one array of 40,000 tasks, and of twice as many");
  for (const processors of [64, 1024])
    for (const [name, shape] of Object.entries(ARRAYS)) {
      const runs = [];
      for (const tasks of [40_000, 80_000])
        runs.push(
          (await replayerOf(arrayLog(tasks, processors, shape)))({ policy: "conservative" }),
        );
      const [once, twice] = await timed(...runs);
      console.log(`  ${processors} processors, ${name}: ${ms(once)}; ${against(once, twice)}`);
    }
}

/** In the page: from a click on a button until the new stretch of time has been painted. */
async function timeClick(name) {
  const shown = () => document.querySelector('[aria-label="Time shown"]').textContent;
  const [before, started] = [shown(), performance.now()];
  [...document.querySelectorAll("button")].find(({ textContent }) => textContent === name).click();
  do await new Promise(requestAnimationFrame);
  while (shown() === before || document.querySelector('main [aria-busy="true"]'));
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - started;
}

export function panning() {
  const path = logFile(...RICC);
  return withLog(path, async (page) => {
    await page.getByRole("link", { name: "Simulate" }).click();
    await page.locator("progress").first().waitFor();
    await page.waitForFunction(() => !document.querySelector("progress, .preliminary"), undefined, {
      timeout: 0,
    });
    await page.getByRole("region", { name: "Gantt chart (easy)" }).scrollIntoViewIfNeeded();
    await untilComplete(page);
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
