import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { queuelore } from "./command";
import { LOG, ROWS, saved, scratch, TEXT } from "./log";

const json = (...args) => JSON.parse(queuelore(["run", ...args, "--json"]).stdout);

test("list names the analyses, and one's parameters", () => {
  expect(queuelore(["list"]).stdout).toMatch(/summary.*anomalies.*bursts.*forecast.*simulate/s);
  expect(queuelore(["list", "simulate"]).stdout).toMatch(/policy \(fcfs, easy, .*; default easy\)/);
});

test("run prints one JSON object, under --where and --set", () => {
  const result = json(
    "summary",
    "--input",
    `jobs=${LOG}`,
    "--where",
    "runtime > 1h",
    "--where",
    "wait == 0",
    "--set",
    "tau=1min",
  );
  expect(Object.keys(result)).toEqual(["analysis", "parameters", "values", "tables", "notes"]);
  expect(result.parameters.tau).toBe(60);
  expect(result.values.jobs).toBe(
    ROWS.filter(({ runtime, wait }) => runtime > 3600 && wait === 0).length,
  );
  expect(json("summary", LOG, "--where", "false").values).toMatchObject({
    jobs: 0,
    meanWait: null,
  });
  expect(json("bursts", LOG, "--set", "maxK=3").tables.elbow.map(({ k }) => k)).toEqual([1, 2, 3]);
});

test("run --out writes the figures, the tables and the jobs with their new columns", () => {
  const out = join(scratch(), "new");
  expect(
    queuelore(["run", "simulate", LOG, "--set", "policy=fcfs", "--out", out]).stdout,
  ).toContain("Mean bounded slowdown");
  expect(readdirSync(out)).toEqual(
    expect.arrayContaining(["gantt-fcfs.svg", "queue.svg", "queue.data.csv", "metrics.csv"]),
  );
  const lines = readFileSync(join(out, "jobs.csv"), "utf8").trim().split("\n");
  expect(lines[0]).toMatch(/^id,name,submit,.*,eligible,simulatedWait,/);
  expect(lines).toHaveLength(1 + ROWS.length);
});

test("run --format pdf writes PDF in place of SVG", () => {
  const out = scratch();
  queuelore(["run", "forecast", LOG, "--out", out, "--format", "pdf"]);
  expect(readFileSync(join(out, "similar.forecast.pdf"), "latin1")).toMatch(/^%PDF.*FontFile2/s);
  expect(readdirSync(out).filter((name) => name.endsWith(".svg"))).toEqual([]);
});

test("convert writes CSV, and SWF that reads back the same", () => {
  const csv = queuelore(["convert", LOG, "--to", "csv"]).stdout;
  expect(csv.split("\n")[1]).toMatch(
    new RegExp(`^${ROWS[0].id},,\\d+,${ROWS[0].wait},${ROWS[0].runtime},`),
  );
  const swf = queuelore(["convert", LOG, "--to", "swf"]).stdout;
  expect(queuelore(["convert", "-", "--to", "csv"], swf).stdout).toBe(csv);
});

test("warnings go to standard error", () => {
  const { status, stdout, stderr } = queuelore([
    "run",
    "summary",
    saved("log.swf", `oops\n${TEXT}`),
    "--json",
  ]);
  expect([status, JSON.parse(stdout).values.jobs]).toEqual([0, ROWS.length]);
  expect(stderr).toMatch(/log\.swf: Left out 1 row \(malformed.*line 1\./);
});

test("bad input exits with 1, and a wrong call with 2", () => {
  for (const [args, status, words] of [
    [["run", "summary", "missing.swf"], 1, "missing.swf does not exist"],
    [["convert", saved("empty.swf", ""), "--to", "csv"], 1, "empty.swf is empty"],
    [["run", "groups", LOG, "--set", "by=qos"], 1, ".swf.gz: No job has a value for qos"],
    [["run", "summary"], 2, "Name a file or a folder"],
    [["run", "astrology", LOG], 2, "no analysis called astrology"],
    [["run", "simulate", LOG, "--set", "load=0"], 2, "load cannot be 0"],
    [["run", "summary", LOG, "--where", "wait >"], 2, "Cannot read the expression"],
    [["convert", LOG, "--to", "pdf"], 2, "csv, parquet, swf"],
    [["replay", LOG, "--out", scratch()], 1, "is not a Queuelore project"],
    [["replay", "missing.json", "--out", scratch()], 1, "missing.json does not exist"],
    [["serve"], 2, "The commands are"],
    [["rnu", "summary", "--json"], 2, "There is no command rnu. Did you mean run?"],
    [["slurm", "plna"], 2, "Did you mean plan?"],
    [["run", "summary", "--were", "true"], 2, "There is no option --were. Did you mean --where?"],
    [["run", "summary", "--from", "sfw"], 2, "--from cannot be sfw. Did you mean swf?"],
    [["run", "summary", "--set", "k"], 2, "--set cannot be k. Write it as NAME=VALUE."],
    [["run"], 2, "Name the analysis. See queuelore run --help."],
    [["run", "summary", LOG, "--out", LOG], 1, "a file of that name is in the way"],
  ]) {
    expect(queuelore(args)).toMatchObject({
      status,
      stdout: "",
      stderr: expect.stringContaining(words),
    });
  }
});
