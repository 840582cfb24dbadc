import { expect, test } from "vitest";
import { cells, removeRun, rule, run, workspaceOf } from "../testing/traces";
import { presentView, runsInView } from "./presenting";
import { sampleTrace } from "./sample";

const job = (user, runtime, wait = 0) => ({
  user,
  runtime,
  wait,
  processors: 1,
  requestedTime: 100,
});
const open = () => workspaceOf([job(10, 10), job(9, 20, -1), job(10, 30, 7)], "; MaxProcs: 1\n");
const runsOf = ({ state }) =>
  state.runs.map(({ label, outOfDate, pinned }) => [label, outOfDate, pinned]);

test("summary figures cover the jobs whose value is known", async () => {
  const { values } = (await run(await open(), "summary", { tau: 20 })).result;
  expect(values).toMatchObject({
    jobs: 3,
    users: 2,
    meanWait: 3.5,
    jobsWithWait: 2,
    medianRuntime: 20,
  });
  expect(values.meanBoundedSlowdown).toBeCloseTo((1 + 37 / 30) / 2);
});

test("a rule changes what is simulated, and a selection only what is shown", async () => {
  const workspace = await open();
  await run(workspace, "simulate");
  const shown = await presentView(
    workspace,
    "simulate",
    {},
    [{ source: "user", expression: "user == 10" }],
    { sizes: {} },
  );
  expect(shown.tables[0].rows.at(-1)).toMatchObject({ jobs: 2, maxWait: 30 });
  workspace.setRules([rule("user == 10")]);
  expect(runsOf(workspace)).toEqual([["easy", true, false]]);
  expect(cells(workspace.jobs, "simulatedWait")).toEqual([0, 30]);
  await run(workspace, "simulate");
  expect(cells(workspace.jobs, "simulatedWait")).toEqual([0, 10]);
  workspace.setRules([{ ...rule("user == 10"), enabled: false }]);
  expect(cells(workspace.jobs, "simulatedWait")).toEqual([0, null, 10]);
});

test("the bare name of a column means the latest run", async () => {
  const workspace = await open();
  await run(workspace, "simulate");
  await run(workspace, "simulate", { processors: 3 });
  expect(cells(workspace.jobs, "easy.simulatedWait")).toEqual([0, 10, 30]);
  expect(cells(workspace.jobs, "simulatedWait")).toEqual([0, 0, 0]);
  await removeRun(workspace, "easy2");
  expect(cells(workspace.jobs, "simulatedWait")).toEqual([0, 10, 30]);
});

test("a rule that uses a run's column pins that run, and running it again leaves nothing out of date", async () => {
  const workspace = await open();
  await run(workspace, "simulate");
  workspace.setRules([rule("simulatedWait > 0")]);
  expect(runsOf(workspace)).toEqual([["easy", true, true]]);
  await run(workspace, "simulate");
  expect(runsOf(workspace)).toEqual([
    ["easy", false, true],
    ["easy2", false, false],
  ]);
  expect((await runsInView(workspace, "simulate", {}, [])).map(({ label }) => label)).toEqual([
    "easy2",
  ]);
  expect(workspace.state.rules[0].expression).toBe("easy.simulatedWait > 0");
});

test("a bad rule changes nothing, and a bad clause is reported and ignored", async () => {
  const workspace = await open();
  expect(() => workspace.setRules([rule("nothing > 1")])).toThrow("no field called nothing");
  expect(workspace.state.rules).toEqual([]);
  const clauses = [{ source: "a", expression: "simulatedWait > 0" }];
  expect(workspace.select(clauses).errors.a).toContain("no field called simulatedWait");
  await run(workspace, "simulate");
  expect(workspace.select(clauses).selection.count(3)).toBe(2);
});

test("the sample is labelled synthetic, and its seed decides it", () => {
  expect(sampleTrace(500, 1).info.synthetic).toBe(true);
  expect(sampleTrace(500, 1)).toEqual(sampleTrace(500, 1));
  expect(sampleTrace(500, 2).jobs).not.toEqual(sampleTrace(500, 1).jobs);
});
