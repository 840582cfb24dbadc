import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { CLI } from "../scripts/serve.js";
import { scratch } from "./log";

export const queuelore = (args, input) =>
  spawnSync(process.execPath, [CLI, ...args], {
    input,
    env: {},
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });

/** Runs an analysis, checks the files that it writes, and gives its answer. */
export function runWithOutputs(id, ...args) {
  const out = scratch();
  const { status, stdout, stderr } = queuelore(["run", id, ...args, "--json", "--out", out]);
  expect(status, stderr).toBe(0);
  const names = readdirSync(out);
  expect(names.length, id).toBeGreaterThan(1);
  for (const name of names.filter((each) => each.endsWith(".svg"))) {
    const drawing = readFileSync(join(out, name), "utf8").replace(/base64,[^"')]*/g, "");
    expect(drawing, `${id}: ${name}`).not.toMatch(/NaN|Infinity|undefined/);
  }
  return JSON.parse(stdout);
}
