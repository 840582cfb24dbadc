import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "d3-array";
import { open } from "../src/project/open";
import { withLog } from "./browser";
import { HEADER, largeLog } from "./large-log";
import { scratch } from "./logs";
import { tabMemory } from "./memory";
import { duckdb, pythonWith, rWith } from "./peers";
import { fullSacct, generatedSacct } from "./sacct";
import { against, elapsed, ms, REPEATS, timed } from "./timing";
import { SLURM_VIEWS, timeViews } from "./views";

const ROWS = 1_000_000;
/** Their rows and their steps' are about a million. */
const FULL_JOBS = 300_000;
const DAYS = 1460;

// Each prints the milliseconds of the call alone, without the interpreter's start or the import.
const pandas = (rows, options, check = "True") => `
import sys, time, pandas
dates = ["Submit", "Eligible", "Start", "End"]
began = time.perf_counter()
frame = pandas.read_csv(sys.argv[1], ${options})
assert len(frame) == ${rows} and ${check}
print(1000 * (time.perf_counter() - began))
`;
const fread = (rows, options) =>
  [
    "library(data.table)",
    `seconds <- system.time(frame <- fread(commandArgs(TRUE)[1], ${options}))[["elapsed"]]`,
    `stopifnot(nrow(frame) == ${rows})`,
    "cat(1000 * seconds)",
  ].join("; ");

/** The readers take turns on the same file. `options` has each peer's. */
async function race(title, path, options) {
  const [python, r, duck] = [pythonWith("pandas"), rWith("data.table"), duckdb()];
  const rows = (await open(path)).info.rows.read;
  const readers = {
    ours: () => elapsed(() => open(path)),
    pandas: () => python?.(pandas(rows, ...options.pandas), path),
    fread: () => r?.(fread(rows, options.fread), path),
    DuckDB: () =>
      duck?.(
        `CREATE TABLE log AS FROM read_csv('${path}', ${options.duckdb})`,
        `(SELECT count(*) FROM log) = ${rows}`,
      ),
  };
  const times = Object.values(readers).map(() => []);
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const [i, read] of Object.values(readers).entries()) times[i].push(await read());
  }
  const [ours, ...others] = times.map((each) => median(each));
  console.log(`Reading ${rows.toLocaleString("en-US")} generated ${title}: ${ms(ours)}`);
  for (const [i, theirs] of others.entries()) {
    const peer = Object.keys(readers)[i + 1];
    console.log(`  ${peer}: ${theirs === undefined ? "not installed" : against(ours, theirs)}`);
  }
}

export const reading = () =>
  race("SWF jobs", largeLog(ROWS), {
    pandas: [String.raw`sep=r"\s+", comment=";", header=None`],
    fread: `skip = ${HEADER.length}, header = FALSE`,
    duckdb: `delim = ' ', skip = ${HEADER.length}, header = false`,
  });

const SACCT_OPTIONS = {
  pandas: ['sep="|", parse_dates=dates', 'all(frame[name].dtype.kind == "M" for name in dates)'],
  fread: 'sep = "|"',
  // Left to guess, it takes a duration for a time of day, and fails at the first that has days.
  duckdb: "delim = '|', auto_type_candidates = ['BIGINT', 'TIMESTAMP', 'VARCHAR']",
};

export async function sacct() {
  const path = join(scratch, "sacct.txt");
  for (const hasSteps of [false, true]) {
    writeFileSync(path, generatedSacct(ROWS, hasSteps));
    await race(`sacct rows, ${hasSteps ? "half of them steps" : "all jobs"}`, path, SACCT_OPTIONS);
  }
  await race("rows of a site's full sacct export", fullSacct(FULL_JOBS), SACCT_OPTIONS);
}

export async function slurmInTab() {
  const path = fullSacct(3e6);
  await withLog(path, async (page, opening, peak) => {
    console.log(`Three million generated Slurm jobs with steps, drop to charts: ${ms(opening)}`);
    console.log(`  Memory of the tab: ${(await tabMemory(page)).text}; at the peak ${peak}`);
    await timeViews(page, (line) => console.log(`  ${line}`), SLURM_VIEWS);
  });
  rmSync(path);
}

/** A folder of the log's rows in equal parts, each under the header, with no job cut from its steps. */
function splitByDay(path, headerLines, isStep) {
  const folder = `${path}-daily`;
  mkdirSync(folder);
  const rows = readFileSync(path, "latin1").trimEnd().split("\n");
  const header = rows.splice(0, headerLines);
  for (let day = 1, from = 0; day <= DAYS; day++) {
    let to = Math.round((day * rows.length) / DAYS);
    while (to < rows.length && isStep(rows[to])) to++;
    const lines = [...header, ...rows.slice(from, to), ""];
    writeFileSync(join(folder, `${day}`.padStart(4, "0")), lines.join("\n"));
    from = to;
  }
  return folder;
}

export async function daily() {
  for (const [title, path, headerLines, isStep] of [
    ["a site's full sacct export", fullSacct(FULL_JOBS), 1, (row) => /^\w+\|\w+\./.test(row)],
    ["a million SWF jobs", largeLog(ROWS), HEADER.length, () => false],
  ]) {
    const folder = splitByDay(path, headerLines, isStep);
    const [one, many] = await timed(
      () => open(path),
      () => open(folder),
    );
    console.log(`Reading ${title} as one file: ${ms(one)}; as 1,460: ${against(one, many)}`);
  }
}

export async function slicing() {
  const path = largeLog(1e7);
  const slice = "submit >= 2024-03-01 && submit < 2024-04-01";
  const [whole, month] = await timed(
    () => open(path, { where: slice }),
    () => open(path, { slice }),
  );
  console.log(
    `A month of ten million SWF jobs, by a rule: ${ms(whole)}; as a slice: ${against(whole, month)}`,
  );
}
