import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { range } from "d3-array";
import readWorkbook from "read-excel-file/node";
import writeWorkbook from "write-excel-file/node";
import { CLI } from "../scripts/serve.js";
import { CATALOGUE } from "../src/project/catalogue";
import { lines, T } from "../src/testing/logs";
import { DATA } from "../src/testing/reference";
import { queuelore } from "./command";
import { saved, scratch } from "./log";

// The built command, whose bundle differs from what the unit tests run.

const CTC = "swf/CTC-SP2-1996-3.1-cln.swf.gz";
const SLURM = "slurm/xdmod-phillips.log";
const SERIES = "series/bitbrains/1.csv.gz";
/** These replay or forecast a log many times over, so they get the smaller one. */
const SLOW = /^(sweep|sizing|repeats|leaderboard|reliability|forecast-alarms|job-forecast)$/;

async function expectOutputs({ id, takes = ["jobs"], study }) {
  const log = !takes.includes("jobs") ? SERIES : study || SLOW.test(id) ? SLURM : CTC;
  const out = scratch();
  const settings = id === "report" ? ["--set", "period=all"] : [];
  await promisify(execFile)(process.execPath, [
    CLI,
    "run",
    id,
    join(DATA, log),
    ...settings,
    "--out",
    out,
  ]);
  const names = readdirSync(out);
  expect(names.length, id).toBeGreaterThan(1);
  for (const name of names.filter((each) => each.endsWith(".svg"))) {
    const drawing = readFileSync(join(out, name), "utf8").replace(/base64,[^"')]*/g, "");
    expect(drawing, `${id}: ${name}`).not.toMatch(/NaN|Infinity|undefined/);
  }
}

test("every analysis writes its files from a real log", async () => {
  test.skip(!DATA, "Needs the real logs in $REFERENCE_DATA");
  test.setTimeout(900_000);
  const waiting = [...CATALOGUE];
  const work = async () => {
    while (waiting.length > 0) await expectOutputs(waiting.shift());
  };
  await Promise.all([work(), work()]);
});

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
  expect(stderr).toContain("--where 'user == 11' is not applied");
});
