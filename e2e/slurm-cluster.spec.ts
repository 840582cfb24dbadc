import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { CLI } from "../scripts/serve.js";
import { hashOf, projectWith, sampleSwf } from "../src/testing/projects";
import { recordsIn } from "../src/testing/traces";
import { EXPORT_COMMANDS } from "../src/ui/import/export-commands";
import { scratch } from "./log";

const { TEST_SLURM_CONF, PATH } = process.env;
test.skip(!TEST_SLURM_CONF, "Needs the one-node Slurm that .ci/run starts");
// They share one node.
test.describe.configure({ mode: "default" });

const AWKWARD = "-a b'c\"d $(touch x) `touch y` %j%% \\ é hetjob\r\n#SBATCH --partition=none\nz";
const SWEEP = ["--set", "policies=fcfs; easy", "--set", "values=0.8, 1, 1.2"];

/** With none of the caller's Slurm settings, so that no other cluster can be reached. */
function runIn(cwd, program, ...args) {
  const env = { PATH, SLURM_CONF: TEST_SLURM_CONF };
  return spawnSync(program, args, { cwd, env, encoding: "utf8" });
}

const shellIn = (cwd) => (command) => {
  const { status, stdout, stderr } = runIn(cwd, "bash", "--norc", "-c", command);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout.trim();
};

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

test("the recommended sacct command gives a real Slurm's jobs, as its other exports do", async () => {
  const home = scratch();
  const shell = shellIn(home);
  const sbatch = (options) => shell(`sbatch --parsable --mem=300 --time=5 ${options}`);
  const stateOf = (job) => () => shell(`squeue --noheader --format=%T --jobs=${job}`);

  const holds = "const held = Buffer.alloc(2 ** 26, 1); setTimeout(() => held, 4000);";
  writeFileSync(join(home, "hold.js"), holds);
  const tasks = sbatch(`-J tasks --ntasks=2 --gres=gpu:2 --wrap 'srun node hold.js'`);
  const again = sbatch("-J again --ntasks=2 --requeue --wrap 'sleep 100'");
  await ended(tasks);
  await expect.poll(stateOf(again)).toBe("RUNNING");
  const array = sbatch("-J array --array=1-5:2 --wrap true");
  shell(`sleep 2; scancel ${array}; scontrol requeue ${again}`);
  await expect.poll(stateOf(again)).toBe("PENDING");

  const ours = async (text) =>
    (await recordsIn(text)).filter(({ name }) => /^(tasks|again|array)$/.test(name));
  const exported = () => ours(shell(`${EXPORT_COMMANDS["Slurm, log only"]}; cat jobs.txt`));
  const outcomes = async () => (await exported()).map(({ name, status }) => `${name} ${status}`);
  await expect
    .poll(outcomes)
    .toEqual(["tasks completed", "again preempted", ...Array(3).fill("array cancelled")]);
  shell(`scancel ${again}`);

  const [first, attempt, task] = await exported();
  expect(first).toMatchObject({ processors: 2, gpus: 2, requestedMemory: 300, requestedTime: 300 });
  expect(first.memory).toBeGreaterThan(2 * 64);
  expect(first.cpuTime).toBeGreaterThan(0);
  expect(attempt.runtime).toBeGreaterThan(1);
  expect([task.id, task.runtime]).toEqual([`${array}_1`, undefined]);

  const folder = join(TEST_SLURM_CONF, "..");
  const database = `mariadb --no-defaults --socket=${folder}/mariadb.socket slurm_acct_db`;
  for (const command of [
    "sacct -a -D -S now-1hour --json",
    `cat ${folder}/jobcomp.txt`,
    `${database} -e 'select * from queuelore_job_table where id_job >= ${tasks}'`,
  ]) {
    const { wait, runtime, processors, status } = first;
    expect((await ours(shell(command)))[0], command).toMatchObject({
      wait,
      runtime,
      processors,
      status,
    });
  }
  expect(
    (await ours(shell("sacct -a -X -P -S now-1hour -o JobID,JobName,Start,End,TotalCPU")))[0]
      .cpuTime,
  ).toBeUndefined();
});

test("the export script writes a folder that opens as a log with its cluster", async () => {
  const home = scratch();
  const shell = shellIn(home);
  const queuelore = (analysis) => {
    const args = [resolve(CLI), "run", analysis, "slurm-export", "--json"];
    const { status, stdout, stderr } = runIn(home, process.execPath, ...args);
    expect(status, stderr).toBe(0);
    expect(stderr).not.toMatch(/\.txt.*(not used|cannot|left out)/);
    return JSON.parse(stdout);
  };
  await ended(shell("sbatch --parsable --mem=300 --time=5 --wrap 'sleep 2'"));
  await expect.poll(() => shell("sacct -n -X -S now-1hour -o State")).toContain("COMPLETED");
  // A new site has had no reservation, so that export is empty.
  shell(EXPORT_COMMANDS.Slurm);
  expect(queuelore("cluster").values).toMatchObject({ nodes: 1, cpus: 2, gpus: 2 });

  const host = shell("sinfo --noheader --format=%N");
  shell(`sacctmgr -i add account physics Fairshare=7 GrpTRES=cpu=64
    sacctmgr -i add qos short Priority=20 MaxJobsPU=3
    scontrol create reservation ReservationName=works Start=now Duration=9 Nodes=ALL Users=root Flags=maint,ignore_jobs
    sleep 2; scontrol delete ReservationName=works
    scontrol update NodeName=${host} State=drain Reason=disk
    sleep 2; scontrol update NodeName=${host} State=resume`);
  const exported = () => shell(EXPORT_COMMANDS.Slurm) || queuelore("cluster").tables;
  await expect
    .poll(() => exported().outages.map(({ Nodes, Planned }) => `${Nodes} ${Planned}`))
    .toEqual(expect.arrayContaining([`${host} yes`, `${host} no`]));
  const { partitions, accounts, qos } = exported();
  expect(partitions).toMatchObject([{ PartitionName: "test", Nodes: host }]);
  expect(accounts).toContainEqual(
    expect.objectContaining({ Account: "physics", Share: "7", GrpTRES: "cpu=64" }),
  );
  expect(qos).toContainEqual(expect.objectContaining({ Name: "short", MaxJobsPU: "3" }));
  expect(queuelore("simulate").parameters).toMatchObject({ policy: "slurm", machine: "nodes" });
});
