import { createReadStream, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "d3-array";
import Papa from "papaparse";
import { inChunks, openTrace } from "../src/testing/traces";
import { generatedSwf, scratch } from "./logs";
import { pythonWith } from "./python";
import { generatedSacct } from "./sacct";
import { against, elapsed, ms, REPEATS, timed } from "./timing";

const ROWS = 1_000_000;
/** Prints the milliseconds of the call alone, without Python's start or the import. */
const PANDAS = `
import sys, time, pandas
dates = ["Submit", "Eligible", "Start", "End"]
began = time.perf_counter()
frame = pandas.read_csv(sys.argv[1], sep="|", parse_dates=dates)
assert len(frame) == ${ROWS} and all(frame[name].dtype.kind == "M" for name in dates)
print(1000 * (time.perf_counter() - began))
`;

function check(rows) {
  if (rows !== ROWS) throw new Error(`Read ${rows} rows of ${ROWS}.`);
}

const readAll = async (chunks) => check((await openTrace({ chunks })).info.rows.read);

export async function reading() {
  const bytes = generatedSwf(ROWS);
  const options = { delimiter: " ", comments: ";", skipEmptyLines: true };
  const papa = (dynamicTyping) => () =>
    check(Papa.parse(String(bytes), { ...options, dynamicTyping }).data.length);
  const [ours, asNumbers, asText] = await timed(
    () => readAll(inChunks(bytes, 2 ** 20)),
    papa(true),
    papa(false),
  );
  console.log(`Reading a million generated SWF jobs: ${ms(ours)}`);
  console.log(`  PapaParse, to numbers: ${against(ours, asNumbers)}`);
  console.log(`  PapaParse, to strings only: ${against(ours, asText)}`);
}

export async function sacct() {
  const python = pythonWith("pandas");
  const path = join(scratch, "sacct.txt");
  for (const hasSteps of [false, true]) {
    writeFileSync(path, generatedSacct(ROWS, hasSteps));
    const [ours, theirs] = [[], []];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      ours.push(await elapsed(() => readAll(createReadStream(path, { highWaterMark: 2 ** 20 }))));
      if (python) theirs.push(python(PANDAS, path));
    }
    const kind = hasSteps ? "half of them steps" : "all jobs";
    console.log(`Reading a million generated sacct rows, ${kind}: ${ms(median(ours))}`);
    const peer = python ? against(median(ours), median(theirs)) : "not installed";
    console.log(`  pandas, with dates parsed: ${peer}`);
  }
}
