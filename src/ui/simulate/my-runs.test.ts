import { range } from "d3-array";
import { expect, test } from "vitest";
import { comparedPolicies } from "../../analyses/simulate/experiments/compared-policies";
import { planRun } from "../../project/planning";
import { run, workspaceOf } from "../../testing/traces";
import { conflictIn, formFor } from "./my-runs";

const JOBS = range(40).map((i) => ({
  submit: 600 * i,
  runtime: 3000,
  requestedTime: 3000,
  processors: 2,
  user: 1,
}));

async function runsOf(...sets) {
  const workspace = await workspaceOf(JOBS, "; MaxProcs: 4\n");
  const runs = [];
  for (const parameters of sets) runs.push(await run(workspace, "simulate", parameters));
  return { workspace, runs };
}

test.each([
  [{}, { processors: 8 }],
  [{ load: 2 }, {}],
  [
    { load: 2, processors: 6, tau: 60 },
    { load: 2, processors: 8, tau: 60, policy: "fcfs", trim: "ends" },
  ],
])("an experiment repeats the runs %j and %j as they were made", async (...sets) => {
  const { workspace, runs } = await runsOf(...sets);
  const { parameters } = planRun(workspace, "repeats", formFor("repeats", runs));
  expect(comparedPolicies(parameters.policies, parameters).map((each) => each.with())).toEqual(
    runs.map(({ parameters }) => expect.objectContaining(parameters)),
  );
  const given = { ...formFor("sweep", runs), parameter: "seed", values: "1" };
  const { rows } = (await run(workspace, "sweep", given)).result.tables[1];
  expect(rows.map(({ policy, meanWait }) => [policy, meanWait])).toEqual(
    runs.map(({ label, result }) => [label, result.values.meanWait]),
  );
});

test("runs on two machines are told apart, and the findings say that they had their own", async () => {
  const { workspace, runs } = await runsOf({}, { processors: 8 });
  const { tables } = (await run(workspace, "repeats", formFor("repeats", runs))).result;
  expect(tables[1].rows[0].verdict).toBe("better");
  expect(JSON.stringify(tables[0].rows)).toContain("sets its own processors");
});

test.each([
  ["sweep", "load", { load: 2 }, "load"],
  ["sweep", "ageing", { ageing: 60 }, "ageing"],
  ["sweep", "load", { processors: 8 }, undefined],
  ["sizing", "", { processors: 8 }, "processors"],
  ["sizing", "", { load: 2 }, undefined],
  ["repeats", "", { seed: 2 }, "seed"],
])("%s (%s) says whether it cannot compare a run with %j", async (id, swept, other, name) => {
  const { policies } = formFor(id, (await runsOf({}, other)).runs);
  expect(/differ in (\w+)/.exec(conflictIn(id, policies, swept))?.[1]).toBe(name);
});
