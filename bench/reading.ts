import { createReadStream, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "d3-array";
import { openTrace } from "../src/testing/traces";
import { HEADER, largeLog } from "./large-log";
import { scratch } from "./logs";
import { pythonWith, rWith } from "./peers";
import { generatedSacct } from "./sacct";
import { against, elapsed, ms, REPEATS } from "./timing";

const ROWS = 1_000_000;

// Each prints the milliseconds of the call alone, without the interpreter's start or the import.
const pandas = (options, check = "True") => `
import sys, time, pandas
dates = ["Submit", "Eligible", "Start", "End"]
began = time.perf_counter()
frame = pandas.read_csv(sys.argv[1], ${options})
assert len(frame) == ${ROWS} and ${check}
print(1000 * (time.perf_counter() - began))
`;
const fread = (options) =>
  [
    "library(data.table)",
    `seconds <- system.time(frame <- fread(commandArgs(TRUE)[1], ${options}))[["elapsed"]]`,
    `stopifnot(nrow(frame) == ${ROWS})`,
    "cat(1000 * seconds)",
  ].join("; ");

/** The readers take turns on the same file. */
async function race(title, path, pandasScript, freadScript) {
  const [python, r] = [pythonWith("pandas"), rWith("data.table")];
  const times = { ours: [], pandas: [], fread: [] };
  const read = async () => {
    const { info } = await openTrace({ log: createReadStream(path, { highWaterMark: 2 ** 20 }) });
    if (info.rows.read !== ROWS) throw new Error(`Read ${info.rows.read} rows of ${ROWS}.`);
  };
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    times.ours.push(await elapsed(read));
    times.pandas.push(python?.(pandasScript, path));
    times.fread.push(r?.(freadScript, path));
  }
  const ours = median(times.ours);
  console.log(`Reading a million generated ${title}: ${ms(ours)}`);
  for (const peer of ["pandas", "fread"]) {
    const theirs = median(times[peer]);
    console.log(`  ${peer}: ${theirs === undefined ? "not installed" : against(ours, theirs)}`);
  }
}

export const reading = () =>
  race(
    "SWF jobs",
    largeLog(ROWS),
    pandas(String.raw`sep=r"\s+", comment=";", header=None`),
    fread(`skip = ${HEADER.length}, header = FALSE`),
  );

export async function sacct() {
  const path = join(scratch, "sacct.txt");
  for (const hasSteps of [false, true]) {
    writeFileSync(path, generatedSacct(ROWS, hasSteps));
    await race(
      `sacct rows, ${hasSteps ? "half of them steps" : "all jobs"}`,
      path,
      pandas('sep="|", parse_dates=dates', 'all(frame[name].dtype.kind == "M" for name in dates)'),
      fread('sep = "|"'),
    );
  }
}
