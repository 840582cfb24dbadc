// Prints measured figures. docs/performance.md says how they are taken.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { median, quantile } from "d3-array";
import Papa from "papaparse";
import { run as simulate } from "../src/analysis/simulate/run";
import { openTrace } from "../src/formats/open";
import { writeSwf } from "../src/formats/write/swf";
import { sampleTrace } from "../src/project/sample";
import { Workspace } from "../src/project/workspace";
import { Jobs } from "../src/trace/jobs";
import { elapsed, withLog } from "./browser";
import { timeBrushes } from "./brush";

const REPEATS = 5;
const scratch = mkdtempSync(join(tmpdir(), "queuelore-"));
const ms = (value) => `${Math.round(value).toLocaleString("en-US")} ms`;

function generated(count) {
  const { jobs, info } = sampleTrace(count);
  return Buffer.from([...writeSwf(new Jobs(jobs), info)].join(""));
}

/** The real log where it is at hand, and otherwise a generated one of its size. */
function logFile(name, count) {
  if (process.env.REFERENCE_DATA) return join(process.env.REFERENCE_DATA, "swf", name);
  const path = join(scratch, `generated-${count}.swf`);
  writeFileSync(path, generated(count));
  return path;
}

async function* chunks(bytes) {
  for (let at = 0; at < bytes.length; at += 2 ** 20) yield bytes.subarray(at, at + 2 ** 20);
}

/** The median time of each task. They take turns, so that a busy machine slows them alike. */
async function timed(...tasks) {
  const times = tasks.map(() => []);
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const [i, task] of tasks.entries()) times[i].push(await elapsed(task));
  }
  return times.map((each) => median(each));
}

async function reading() {
  const count = 1_000_000;
  const bytes = generated(count);
  const check = (rows) => {
    if (rows !== count) throw new Error(`Read ${rows} rows of ${count}.`);
  };
  const options = { delimiter: " ", comments: ";", skipEmptyLines: true };
  const papa = (dynamicTyping) => () =>
    check(Papa.parse(String(bytes), { ...options, dynamicTyping }).data.length);
  const [ours, asNumbers, asText] = await timed(
    async () => check((await openTrace("generated", chunks(bytes))).jobs.count),
    papa(true),
    papa(false),
  );
  const against = (theirs) => `${ms(theirs)}, ${(theirs / ours).toFixed(1)} times as long`;
  console.log(`Reading a million generated SWF jobs: ${ms(ours)}`);
  console.log(
    `  PapaParse, to numbers: ${against(asNumbers)}\n  PapaParse, to strings only: ${against(asText)}`,
  );
}

async function replaying() {
  const path = logFile("CTC-SP2-1996-3.1-cln.swf.gz", 77_222);
  const workspace = new Workspace(await openTrace(path, chunks(readFileSync(path))));
  const under = (policy) => () =>
    simulate(workspace.jobs, workspace.plan("simulate", { policy }).parameters, {});
  const [easy, fcfs] = await timed(under("easy"), under("fcfs"));
  console.log(
    `EASY on ${basename(path)}, with metrics and Gantt layout: ${ms(easy)}, ${(easy / fcfs).toFixed(1)} times FCFS`,
  );
}

function brushing() {
  const path = logFile("RICC-2010-2.swf.gz", 447_794);
  return withLog(path, async (page, opening) => {
    console.log(`Opening ${basename(path)} to its first charts: ${ms(opening)}`);
    for (const [chart, times] of Object.entries(await timeBrushes(page))) {
      console.log(
        `  Brush on ${chart} to redrawn page: median ${ms(median(times))}, 95th percentile ${ms(quantile(times, 0.95))}`,
      );
    }
  });
}

function exporting() {
  const path = logFile("KTH-SP2-1996-2.1-cln.swf.gz", 28_476);
  return withLog(path, async (page) => {
    const click = (name) => page.getByRole("button", { name, exact: true }).dispatchEvent("click");
    console.log(
      `Exporting from ${basename(path)}; the first figure also loads the font and the PDF writer`,
    );
    for (const chart of ["Wait", "Run time by submission"]) {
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
const parts = { brushing, exporting, replaying, reading };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts))
  await parts[name]();
rmSync(scratch, { recursive: true });
