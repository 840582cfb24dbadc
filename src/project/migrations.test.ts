import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cells, rule, workspaceOf } from "../testing/traces";
import { computeHere } from "./execution";
import { planRun } from "./planning";
import { presentView, runsInView } from "./presenting";
import { readProject, writeProject } from "./project-file";
import { restore } from "./recipes";
import { sampleTrace } from "./sample";
import { FORMAT_VERSION } from "./saved";
import { digestOf, packParts, resultFromStored } from "./stored-parts";
import { Workspace } from "./workspace";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8");

test.each(["version-1", "version-1-display", "version-1-stored"])(
  "%s, which has no study's table, changes only in its version",
  (name) => {
    const saved = JSON.parse(writeProject(readProject(name, fixture(name))));
    const { madeWith } = saved;
    expect(saved).toEqual({ ...JSON.parse(fixture(name)), version: FORMAT_VERSION, madeWith });
  },
);

// Release 0.1.0 merged this project. One table is as its editor wrote it, and one as a user typed it.
const WITH_TABLES = readProject("old.json", fixture("version-1-tables"));
const MACHINES = [
  { name: "Old", count: 3, speed: 1, idle: 70, busy: 150, price: 0.05, failures: 0 },
  { name: "New", count: 2, speed: 2.5, idle: 90, busy: 400, price: 0.2, failures: 0 },
];
const TRACE = sampleTrace();

async function restored(source) {
  const workspace = new Workspace(TRACE);
  const computed = [];
  await restore(workspace, source, (plan) => {
    computed.push(plan.analysis.id);
    return computeHere(plan);
  });
  return { workspace, computed, runs: workspace.state.runs };
}

test("the tables of version 1 become rows, and their stored results are still used", async () => {
  expect(WITH_TABLES.tables).toEqual({ machines: MACHINES });
  const [source] = WITH_TABLES.sources;
  const { workspace, computed, runs } = await restored(source);
  expect(computed).toEqual([]);
  expect(runs.map(({ parameters }) => parameters)).toMatchObject([
    { machines: MACHINES },
    { instances: [{ name: "big", cores: 64, price: 0.5 }] },
  ]);

  // What the release printed.
  const printed = [{ makespan: 43_652.679_738_616_94 }, { cost: 1.052_652_777_777_777_9 }];
  for (const [i, { analysis, parameters }] of runs.entries()) {
    const [{ result }] = await runsInView(workspace, analysis, {}, []);
    expect(result.values).toMatchObject(printed[i]);
    // The stored sentences on the inputs are in the release's words.
    const withoutInputs = ({ tables }) => tables.filter(({ id }) => id !== "inputs");
    const fresh = await computeHere(planRun(workspace, analysis, parameters));
    expect(withoutInputs(result)).toEqual(withoutInputs(fresh));
    const { figures } = await presentView(workspace, analysis, {}, [], { sizes: {} });
    expect(figures.length).toBeGreaterThan(1);
    expect(JSON.stringify(figures)).not.toMatch(/NaN|undefined/);
  }

  for (const kept of [source.runs, runs]) {
    const saved = writeProject({ ...WITH_TABLES, sources: [{ ...source, runs: kept }] });
    expect((await restored(readProject("new.json", saved).sources[0])).computed).toEqual([]);
  }
});

test("a stored result of version 1 is not used for another table", async () => {
  const [source] = WITH_TABLES.sources;
  const [, stored] = source.runs;
  const workspace = new Workspace(TRACE);
  const plan = planRun(workspace, stored.analysis, {
    ...stored.parameters,
    instances: [{ cores: 99 }],
  });
  expect(await resultFromStored(plan, stored)).toBeUndefined();
});

test("a rule of version 1 that names a shift by its rank still excludes the same jobs", async () => {
  // The run times rise fourfold for 20 jobs, which is no lasting change.
  const jobs = Array.from({ length: 140 }, (_, i) => ({
    submit: 0,
    user: 1,
    runtime: i >= 60 && i < 80 ? 400 : 100,
  }));
  const search = { label: "anomalies", analysis: "anomalies", colour: 0, rules: [], needs: [] };
  const project = JSON.parse(fixture("version-1"));
  Object.assign(project.sources[0], {
    rules: [rule("!(submit <= 0 && anomalies.afterShift == 1)")],
    runs: [{ ...search, parameters: { by: "user", sensitivity: 3 } }],
  });
  const workspace = await workspaceOf(jobs);
  await restore(
    workspace,
    readProject("old.json", JSON.stringify(project)).sources[0],
    computeHere,
  );
  expect(cells(workspace.jobs, "runtime")).toEqual(new Array(120).fill(100));
  const fresh = await computeHere(planRun(await workspaceOf(jobs), "anomalies", {}));
  expect(fresh.values.shifts).toBe(0);
});

test("a study's stored result is still used, although the study now reads more columns", async () => {
  const workspace = new Workspace(TRACE);
  const plan = planRun(workspace, "multi-resource", { jobs: 10, repeats: 1 });
  const parts = packParts((await computeHere(plan)).model);
  const [earlier, tooFew] = [plan.analysis.addedReads, [...plan.analysis.addedReads, "runtime"]];
  expect(await digestOf(plan, earlier)).not.toBe(await digestOf(plan));
  const stored = async (unread) => ({ parts, digest: await digestOf(plan, unread) });
  expect(await resultFromStored(plan, await stored(earlier))).toBeDefined();
  expect(await resultFromStored(plan, await stored(tooFew))).toBeUndefined();
});
