import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { range } from "d3-array";
import readWorkbook from "read-excel-file/node";
import writeWorkbook from "write-excel-file/node";
import { CATALOGUE } from "../src/project/catalogue";
import { lines, T } from "../src/testing/logs";
import { DATA } from "../src/testing/reference";
import { queuelore, runWithOutputs } from "./command";
import { headOf, saved, scratch, unpacked } from "./log";

// The built command, whose bundle differs from what the unit tests run.

const firstLines = (text, count) => lines(...text.split("\n").slice(0, count));

/** These replay or forecast a log many times over, so they get the smaller one. */
const SLOW = /^(sweep|sizing|repeats|leaderboard|reliability|forecast-alarms|job-forecast)$/;

function realInputOf({ id, takes = ["jobs"] }) {
  if (!takes.includes("jobs"))
    return saved("1.csv", firstLines(unpacked(join(DATA, "series/bitbrains/1.csv.gz")), 1000));
  if (/^(gpus|nodes|cluster|change|packing)$/.test(id))
    return join(DATA, "../checks/slurm/base/sacct.txt.gz");
  if (SLOW.test(id)) {
    const text = readFileSync(join(DATA, "slurm/xdmod-phillips.log"), "utf8");
    return saved("phillips.log", firstLines(text, 1000));
  }
  return saved("CTC.swf", headOf(unpacked(join(DATA, "swf/CTC-SP2-1996-3.1-cln.swf.gz")), 8000));
}

// studies.spec.ts does the same for the studies.
for (const analysis of CATALOGUE.filter(({ study }) => !study)) {
  const { id } = analysis;
  test(`${id} writes its files from a real log`, () => {
    test.skip(!DATA, "Needs the real logs in $REFERENCE_DATA");
    const settings = id === "report" ? ["--set", "period=all"] : [];
    expect(runWithOutputs(id, realInputOf(analysis), ...settings).analysis).toBe(id);
  });
}

test("a report on a thousand users is written as a workbook, whatever they are called", async () => {
  const users = ["constructor", ...range(999).map((i) => `user${i}`)];
  const rows = users.map((user, i) => [user, T + 60 * i, 3600, 1000 - i].join());
  const out = scratch();
  const log = saved("jobs.csv", lines("user,submit,runtime_s,cores", ...rows));
  expect(queuelore(["run", "report", log, "--set", "period=all", "--out", out]).status).toBe(0);
  const { data } = (await readWorkbook(join(out, "report.xlsx"))).find(
    ({ data }) => data.length > 1000,
  );
  expect(data.slice(1, 1001).map(([user]) => user)).toEqual(users);
});

test("a large workbook is read", async () => {
  const rows = range(30_000).map((i) => [i + 1, T + 37 * i, (i * 7919) % 5000]);
  const workbook = await writeWorkbook([["id", "submit", "runtime_s"], ...rows]).toBuffer();
  const { stdout } = queuelore(["run", "summary", saved("jobs.xlsx", workbook), "--json"]);
  expect(JSON.parse(stdout).values.jobs).toBe(rows.length);
});

test("a rule on one log's user numbers is kept from another log", () => {
  const log = (name, users) =>
    saved(name, lines("id,user,submit,runtime_s", ...users.map((user, i) => [i, user, T + i, 5])));
  const [first, other] = [log("a.csv", [11, 11, 12]), log("b.csv", [11, 3, 4, 5])];
  const { stdout, stderr } = queuelore([
    "run",
    "compare",
    first,
    "--input",
    `other=${other}`,
    "--where",
    "user == 11",
    "--json",
  ]);
  expect(JSON.parse(stdout).tables.sides.map(({ jobs }) => jobs)).toEqual([2, 4]);
  expect(stderr).toContain("The filter 'user == 11' is not applied");
});
