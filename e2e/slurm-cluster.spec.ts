import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { CLI } from "../scripts/serve.js";
import { hashOf, projectWith, sampleSwf } from "../src/testing/projects";

const { TEST_SLURM_CONF, PATH } = process.env;
test.skip(!TEST_SLURM_CONF, "Needs the one-node Slurm that .ci/run starts");

const AWKWARD = "-a b'c\"d $(touch x) `touch y` %j%% \\ é hetjob\r\n#SBATCH --partition=none\nz";
const SWEEP = ["--set", "policies=fcfs; easy", "--set", "values=0.8, 1, 1.2"];

/** With none of the caller's Slurm settings, so that no other cluster can be reached. */
function runIn(cwd, program, ...args) {
  const env = { PATH, SLURM_CONF: TEST_SLURM_CONF };
  return spawnSync(program, args, { cwd, env, encoding: "utf8" });
}

/** Runs the sbatch command in a message, as if pasted into a shell. */
function submit(cwd, message) {
  const [command] = /^ {2}sbatch .*/m.exec(message);
  const { stdout, stderr } = runIn(cwd, "bash", "--norc", "-c", command);
  expect(stderr).toBe("");
  return /\d+/.exec(stdout)[0];
}

async function ended(job) {
  const queued = () => runIn(".", "squeue", "--noheader", `--jobs=${job}`);
  await expect.poll(queued, { timeout: 90_000 }).toMatchObject({ status: 0, stdout: "" });
}

test("an array with awkward names fails, is run again in part, and merges to what run gives", async () => {
  const content = sampleSwf(2000);
  const name = `${AWKWARD}.swf`;
  const { home, project } = projectWith([{ name, content }]);
  const installed = join(home, `${AWKWARD.replace("\\", "")} program`);
  cpSync("dist/cli", installed, { recursive: true });
  writeFileSync(join(installed, "package.json"), '{"type": "module"}');
  const queuelore = (...args) =>
    runIn(home, process.execPath, join(installed, "queuelore.js"), ...args);
  const merge = () => queuelore("slurm", "merge", "--json", "--", AWKWARD);
  const dir = join(home, AWKWARD);

  const plan = queuelore(
    "slurm",
    "plan",
    "sweep",
    project,
    `--dir=${AWKWARD}`,
    "--shares=4",
    ...SWEEP,
  );
  expect(plan.status, plan.stderr).toBe(0);
  await ended(submit(dir, plan.stdout));
  const local = queuelore("run", "sweep", "--json", ...SWEEP, "--", name).stdout;
  expect(JSON.parse(local).values.runs).toBe(6);
  expect(merge()).toMatchObject({ status: 0, stdout: local });

  // Two shares are lost, and fail when they are run again without their trace.
  const trace = join(dir, "inputs", hashOf(content));
  renameSync(join(dir, "share-1.json"), join(dir, "lost"));
  renameSync(join(dir, "share-3.json"), join(dir, "lost"));
  renameSync(trace, join(dir, "aside"));
  const missing = merge();
  expect(missing).toMatchObject({ status: 1, stdout: "" });
  expect(missing.stderr).toContain("Shares 1,3: missing");
  writeFileSync(join(dir, "share-0.log"), "untouched");
  await ended(submit(home, missing.stderr));
  const failed = merge().stderr;
  expect(failed).toContain("Shares 1,3: failed (exit status 1): The inputs in");

  renameSync(join(dir, "aside"), trace);
  await ended(submit(home, failed));
  expect(merge()).toMatchObject({ status: 0, stdout: local });
  expect(readFileSync(join(dir, "share-0.log"), "utf8")).toBe("untouched");
  expect(readFileSync(join(dir, "share-3.log"), "utf8")).toContain("Share 3 is done.");
  const names = [...readdirSync(home), ...readdirSync(dir)];
  expect(names.filter((each) => /^[xy]$|\.(tmp|failed)$/.test(each))).toEqual([]);
});

test("a task that Slurm stops is named, and leaves no share", async () => {
  const { home, project } = projectWith([{ name: "log.swf", content: sampleSwf(20_000) }]);
  const queuelore = (...args) => runIn(home, process.execPath, resolve(CLI), "slurm", ...args);
  const long = ["--shares=1", "--set=repeats=200"];
  const { stdout } = queuelore("plan", "repeats", project, "--dir=shares", ...long);
  const job = submit(home, stdout);
  const log = join(home, "shares/share-0.log");
  await expect.poll(() => existsSync(log) && readFileSync(log, "utf8")).toContain("Share 0 is");
  runIn(home, "scancel", job);
  await ended(job);
  expect(queuelore("merge", "shares").stderr).toContain("Share 0: failed (it was cancelled");
});
