import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { pinned } from "../testing/pins";
import { removeRun, rule, runInParts } from "../testing/traces";
import { computeHere } from "./execution";
import { planRun } from "./planning";
import { runsInView } from "./presenting";
import { readProject, writeProject } from "./project-file";
import { fork, restore } from "./recipes";
import { sampleTrace } from "./sample";
import { packParts, unpackParts } from "./stored-parts";
import { Workspace } from "./workspace";

const TEXT = readFileSync(new URL("fixtures/version-1-stored.json", import.meta.url), "utf8");
const [SOURCE] = readProject("merged.json", TEXT).sources;
const [RUN] = SOURCE.runs;

async function restored(change = {}, trace = sampleTrace()) {
  const workspace = new Workspace(trace);
  const compute = vi.fn(computeHere);
  await restore(workspace, { ...SOURCE, runs: [{ ...RUN, ...change }] }, compute);
  return { workspace, compute };
}

const savedAgain = (workspace, figures = []) =>
  writeProject({ sources: [{ ...SOURCE, runs: workspace.state.runs }], active: "sample", figures });

test("a stored sweep opens with nothing computed, and is saved as it was", async () => {
  const { workspace, compute } = await restored();
  const [{ result }] = await runsInView(workspace, "sweep", {}, []);
  expect(result.tables).toEqual(
    (await computeHere(planRun(workspace, "sweep", RUN.parameters))).tables,
  );

  await runInParts(workspace, planRun(workspace, "sweep", RUN.parameters), compute);
  expect(compute).not.toHaveBeenCalled();
  const { sources, results } = JSON.parse(TEXT);
  expect(JSON.parse(savedAgain(workspace))).toMatchObject({ sources, results });
});

test("pinned figures share one copy, and keep it when the sweep is gone", async () => {
  const { workspace } = await restored();
  const pins = ["meanWait", "p95Wait"].map((figure) => pinned(workspace, "sweep", figure));
  expect(savedAgain(workspace, pins).split(RUN.parts)).toHaveLength(2);
  await removeRun(workspace, "sweep");
  const { figures } = readProject("again.json", savedAgain(workspace, pins));
  const compute = vi.fn();
  const forked = await fork(new Workspace(sampleTrace()), figures[1].panels[0].recipe, compute);
  expect([forked.state.runs.length, compute.mock.calls.length]).toEqual([1, 0]);
});

test("it is not used for other parameters, other rules or other jobs", async () => {
  const changed = sampleTrace();
  const { values } = changed.jobs.columns.runtime;
  values[values.findIndex((runtime) => runtime < 60)] += 1;
  for (const [change, trace] of [
    [{ parameters: { ...RUN.parameters, values: "1.3" } }],
    [{ rules: [...RUN.rules, rule("processors < 8")] }],
    [{}, changed],
  ]) {
    const { workspace, compute } = await restored(change, trace);
    expect(compute).toHaveBeenCalledOnce();
    expect(JSON.parse(savedAgain(workspace)).results).toBeUndefined();
  }
});

test("a damaged one is named", async () => {
  const { 0: _, ...lacking } = await unpackParts(RUN.parts);
  const altered = RUN.parts.replace(/(?<=^.{99})./, (letter) => (letter === "A" ? "B" : "A"));
  for (const parts of [RUN.parts.slice(0, -8), altered, "?", packParts(lacking)])
    await expect(restored({ parts })).rejects.toThrow("stored result of sweep is damaged");
});
