import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { range } from "d3-array";
import { expect, test, vi } from "vitest";
import { resolveParameters } from "../../contracts/parameters";
import { analysisById, CATALOGUE } from "../../project/catalogue";
import { computeHere } from "../../project/execution";
import { restore } from "../../project/recipes";
import { findProject, openSource } from "../../project/saved-project";
import { inFull } from "../../testing/effort";
import { hashOf, projectWith, sampleSwf, savedRun } from "../../testing/projects";
import { busyHost, seriesCsv } from "../../testing/series";
import { briefly, TINY } from "../../testing/small-runs";
import { rule } from "../../testing/traces";
import { runCommand as run } from "../commands";
import { merge } from "./merge";
import { plan } from "./plan";
import { runShare } from "./share";

const LOG = { name: "log.swf", content: sampleSwf(400) };
const SWEEP = { policies: "fcfs; easy", values: "0.8, 1, 1.2" };

const log = vi.spyOn(console, "log").mockImplementation(() => {});
vi.spyOn(console, "error").mockImplementation(() => {});

async function printed(command) {
  await command;
  return log.mock.lastCall[0];
}

const pairs = (parameters) => Object.entries(parameters).map(([name, value]) => [name, `${value}`]);
const manifestIn = (dir) => JSON.parse(readFileSync(join(dir, "plan.json")));
const filesIn = (dir) =>
  readdirSync(dir).map((name) => [name, readFileSync(join(dir, name), "utf8")]);

async function planned({ home, project }, id, parameters = {}, options = {}) {
  const dir = join(home, `shares-${readdirSync(home).length}`);
  await plan(id, project, { dir, shares: 100, set: pairs(parameters), ...options });
  return dir;
}

async function computed(...order) {
  const dir = await planned(...order);
  for (const share of range(manifestIn(dir).shares)) await runShare(dir, `${share}`);
  return dir;
}

/** The merge prints and writes what `run` does, and its project opens with nothing computed. */
async function expectSameAsRun(dir, id, options) {
  // The output calls a trace by its path as typed, so that must be its name in the project.
  process.chdir(dirname(dir));
  const [here, there] = ["here", "there"].map((name) => ({
    out: join(dir, name),
    format: "svg",
    json: true,
  }));
  expect(await printed(merge(dir, there))).toBe(
    await printed(run(id, [LOG.name], { ...options, ...here })),
  );
  expect(filesIn(there.out)).toEqual(filesIn(here.out));
  expect(readdirSync(there.out).join()).toContain(".svg");
  expect(await reopened(dir)).toEqual({ labels: [expect.any(String)], computed: [] });
}

/** The runs of the merged project, and the analyses that are computed to open it. */
async function reopened(dir) {
  const opened = await findProject(join(dir, "merged.zip"), {}, {});
  const { sources, active } = opened.project;
  const open = new Map();
  for (const source of sources) open.set(source.sha256, await openSource(source, opened));
  const compute = vi.fn(computeHere);
  const source = sources.find(({ sha256 }) => sha256 === active);
  await restore(open.get(active), source, compute, (hash) => open.get(hash));
  return {
    labels: open.get(active).state.runs.map(({ label }) => label),
    computed: compute.mock.calls.map(([{ analysis }]) => analysis.id),
  };
}

const EXPERIMENTS = [];
for (const analysis of inFull(CATALOGUE, ["sweep", "repeats", "fpga"].map(analysisById)))
  if ((await analysis.load()).parts) EXPERIMENTS.push(analysis);

test.each(EXPERIMENTS)("the shares of $id merge to what run gives", async (analysis) => {
  const { id } = analysis;
  const { shape } = analysis.parameters;
  const sweep = shape.sweep?.unwrap().options.find((name) => shape[name].parse(undefined) > 0);
  const given = { ...briefly(analysis, TINY), ...(sweep && { sweep }) };
  const saved = projectWith([LOG]);
  const dir = await computed(saved, id, given, { shares: 2 });
  expect(manifestIn(dir).shares).toBe(2);
  await expectSameAsRun(dir, id, { set: pairs(given) });
});

test("the user's own module and program run in an array on several logs", async () => {
  const other = { name: "other.swf", content: sampleSwf(300, 2) };
  const views = {
    repeats: { parameters: {}, inputs: [{ name: "other", source: hashOf(other.content) }] },
  };
  const saved = projectWith([{ ...LOG, views }, other], { active: hashOf(LOG.content) });
  const [module, program] = ["js", "py"].map((kind) =>
    fileURLToPath(new URL(`../../../examples/easy.${kind}`, import.meta.url)),
  );
  const given = { policies: `${module}, name=js; ${program}, name=py`, repeats: 2 };
  const dir = await planned(saved, "repeats", given, { shares: 1 });
  expect(readFileSync(join(dir, "job.sh"), "utf8")).toContain("--allow-code");
  await expect(runShare(dir, "0")).rejects.toThrow("--allow-code");
  await runShare(dir, "0", { allowCode: true });
  await expectSameAsRun(dir, "repeats", { set: pairs(given), input: [["other", other.name]] });
});

test("a cancelled sweep is made whole, under the project's rules and with what --set changes", async () => {
  const saved = projectWith([
    {
      ...LOG,
      content: `oops\n${LOG.content}`,
      settings: { capacity: 300 },
      computed: [{ name: "area", expression: "runtime*processors" }],
      rules: [rule("area  > 600"), { ...rule("user == 1"), enabled: false }],
      runs: [savedRun("sweep", { ...SWEEP, values: "1", only: "0" })],
    },
  ]);
  const dir = await computed(saved, "sweep", { values: SWEEP.values }, { shares: 4 });
  const options = {
    set: pairs(SWEEP),
    capacity: "300",
    define: [["area", "runtime*processors"]],
    where: ["area  > 600"],
  };
  await expectSameAsRun(dir, "sweep", options);
  expect(await printed(merge(dir, {}))).toBe(await printed(run("sweep", [LOG.name], options)));
});

test("a study takes its series and its table from the project", async () => {
  const usage = { name: "usage.csv", content: seriesCsv({ cpu: busyHost(600).memory }) };
  const inputs = [{ name: "usage", source: hashOf(usage.content) }];
  const parameters = { repeats: 2, sweep: "jobs", values: "10, 20", jobs: 20 };
  const views = { "meta-scheduler": { parameters, inputs } };
  const saved = projectWith([usage, { ...LOG, views }], { active: hashOf(LOG.content) });
  await expectSameAsRun(await computed(saved, "meta-scheduler"), "meta-scheduler", {
    set: pairs(parameters),
    input: [["usage", usage.name]],
  });

  const [table] = CATALOGUE.find(({ id }) => id === "makespan").study.tables;
  const rows = table.defaults.slice(1);
  const dir = await planned(projectWith([LOG], { tables: { [table.id]: rows } }), "makespan");
  expect(manifestIn(dir).parameters[table.id]).toEqual(rows);
});

test("a rule may use another run's column, and a study may run on a series", async () => {
  const easy = savedRun("simulate", resolveParameters(analysisById("simulate"), {}), {
    label: "sweep",
  });
  const rules = [rule("sweep.simulatedWait < 1h")];
  const series = {
    name: "usage.csv",
    content: seriesCsv({ cpu: busyHost(600).memory }),
    computed: [{ name: "twice", expression: "2 * cpu" }],
  };
  for (const [source, id, parameters, labels] of [
    [{ ...LOG, rules, runs: [easy] }, "sweep", SWEEP, ["sweep", "sweep2"]],
    [series, "sla-colocation", { repeats: 2 }, ["slaColocation"]],
  ]) {
    const dir = await computed(projectWith([source]), id, parameters);
    await merge(dir, {});
    expect(await reopened(dir)).toEqual({ labels, computed: source.runs ? ["simulate"] : [] });
  }
});

test("every share that cannot be merged is named, and only those are run again", async () => {
  const saved = projectWith([LOG]);
  const sweep = { ...SWEEP, values: "0.8, 0.9, 1, 1.1, 1.2" };
  const dir = await computed(saved, "sweep", sweep);
  const whole = await printed(merge(dir, { project: join(dir, "whole.json") }));
  const share = (n, folder = dir) => join(folder, `share-${n}.json`);
  const otherTrace = projectWith([{ ...LOG, content: sampleSwf(400, 5) }]);

  rmSync(share(0));
  rmSync(share(1));
  writeFileSync(join(dir, "share-1.failed"), "exit status 1\n");
  writeFileSync(join(dir, "share-1.log"), "queuelore: Earlier.\nqueuelore: The disk is full.\n");
  writeFileSync(share(2), readFileSync(share(2)).subarray(0, 300));
  copyFileSync(share(4, await computed(otherTrace, "sweep", sweep)), share(4));
  copyFileSync(share(5, await computed(saved, "sweep", SWEEP)), share(5));
  copyFileSync(share(3), share(7));
  writeFileSync(share(8), readFileSync(share(8), "utf8").replace(/.{8}"}/, '"}'));

  await expect(merge(dir, {})).rejects.toThrow(
    [
      "7 of 10 shares cannot be merged.",
      "  Share 0: missing",
      "  Share 1: failed (exit status 1): The disk is full.",
      "  Shares 2,8: cut short or damaged",
      "  Share 4: made from another trace",
      "  Share 5: made for another experiment",
      "  Share 7: made of other runs than its own",
      "A task's log is share-N.log. Once squeue lists none of these, run them again:",
      `  sbatch --array=0-2,4-5,7-8 ${dir}/job.sh`,
    ].join("\n"),
  );
  expect(existsSync(join(dir, "merged.zip"))).toBe(false);
  for (const n of "0124578") await runShare(dir, n);
  expect(await printed(merge(dir, {}))).toBe(whole);
});

test("the largest experiment fits the usual MaxArraySize of 1,001", async () => {
  const largest = {
    repeats: 200,
    policies: range(5)
      .map((i) => `easy, name=p${i}`)
      .join(";"),
  };
  const dir = await planned(projectWith([LOG]), "repeats", largest, { shares: 5000 });
  expect(readFileSync(join(dir, "job.sh"), "utf8")).toContain("#SBATCH --array=0-999\n");
});

test("tasks read the folder's own copy of the trace, and refuse one that has changed", async () => {
  const saved = projectWith([LOG]);
  const dir = await planned(saved, "sweep", SWEEP);
  writeFileSync(saved.files[0], sampleSwf(400, 5));
  await runShare(dir, "0");
  copyFileSync(saved.files[0], join(dir, "inputs", hashOf(LOG.content)));
  await expect(runShare(dir, "1")).rejects.toThrow("have been changed");
  const input = [[LOG.name, saved.files[0]]];
  await expect(planned(saved, "sweep", {}, { input })).rejects.toThrow("SHA-256 differs");
});

test("a wrong call is named, and writes nothing", async () => {
  const saved = projectWith([LOG, { name: "other.swf", content: sampleSwf(50) }]);
  const source = LOG.name;
  for (const [id, parameters, options, words] of [
    ["simulate", {}, { source }, "These can: sweep, "],
    ["sweep", {}, {}, "Give --source the name or the hash of one of these: log.swf"],
    ["sweep", { only: 1 }, { source }, "only cannot be set"],
    ["sweep", { policies: "astrology" }, { source }, "astrology"],
    ["sweep", {}, { source, dir: saved.home }, "is not an empty folder"],
  ])
    await expect(planned(saved, id, parameters, options)).rejects.toThrow(words);
  expect(readdirSync(saved.home)).toEqual(["log.swf", "other.swf", "project.json"]);
  await expect(merge(saved.home, {})).rejects.toThrow("has no plan.json");
  const dir = await planned(saved, "sweep", SWEEP, { source });
  await expect(runShare(dir, "6")).rejects.toThrow("numbered from 0 to 5");
});
