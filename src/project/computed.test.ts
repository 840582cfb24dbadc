import { expect, test } from "vitest";
import { layoutOf, pinned } from "../testing/pins";
import { cells, read, rule, run, workspaceOf } from "../testing/traces";
import { computeHere } from "./execution";
import { figureRecipe, fork, restore } from "./recipes";
import { Workspace } from "./workspace";

const JOBS = [
  { wait: 30, runtime: 10, processors: 2 },
  { wait: 5, runtime: 0, processors: 1 },
  { wait: 0, runtime: 50, processors: 1 },
];
const defined = (columns) =>
  Object.entries(columns).map(([name, expression]) => ({ name, expression }));

test.each([
  ["wait / runtime", "number", [3, null, 0]],
  ["wait + runtime", "duration", [40, 5, 50]],
  ["runtime * processors", "duration", [20, 0, 50]],
  ["runtime / 10s", "number", [1, 0, 5]],
  ["end - submit", "duration", [40, 5, 50]],
  ["submit + wait", "time", [30, 5, 0]],
  ["7", "number", [7, 7, 7]],
  ["processors in [2] || memory > 1", "text", [null, null, null]],
  ["!known(memory)", "text", ["yes", "yes", "yes"]],
  ["wait > runtime", "text", ["yes", "yes", "no"]],
])("%s is a column of %s", async (expression, unit, values) => {
  const workspace = await workspaceOf(JOBS);
  workspace.setComputed(defined({ own: expression }));
  expect(cells(workspace.jobs, "own")).toEqual(values);
  expect(workspace.state.fields.find(({ key }) => key === "own").unit).toBe(unit);
});

test.each([
  [{ wait: "1" }, "called wait already"],
  [{ "run time": "1" }, "cannot name a column"],
  [{ true: "1" }, "cannot name a column"],
  [{ a: "b", b: "1" }, "no field called b"],
  [{ other: "1" }, "no field called stay"],
])("%j is refused, and nothing changes", async (columns, message) => {
  const workspace = await workspaceOf(JOBS);
  workspace.setComputed(defined({ stay: "wait + runtime" }), [rule("stay > 10")]);
  expect(() => workspace.setComputed(defined(columns))).toThrow(message);
  expect(cells(workspace.jobs, "stay")).toEqual([40, 50]);
});

test("a recipe holds the columns and runs behind its figure, and no others", async () => {
  const workspace = await workspaceOf(JOBS, "; MaxProcs: 2\n");
  await run(workspace, "simulate", { policy: "fcfs" });
  workspace.setComputed(defined({ gain: "wait - simulatedWait", unused: "1", gained: "gain > 0" }));
  expect(workspace.state.runs).toMatchObject([{ pinned: true, outOfDate: false }]);
  const recipe = figureRecipe(workspace, {
    source: "",
    analysis: "chart",
    parameters: { x: "gained" },
    figure: "chart",
    selection: [],
  });
  expect(recipe.computed).toEqual(
    defined({ gain: "wait - fcfs.simulatedWait", gained: "gain > 0" }),
  );
  expect(cells((await fork(workspace, recipe, computeHere)).jobs, "gain")).toEqual([30, null, -10]);
});

test("a run by a computed column can be made again, and is out of date once that changes", async () => {
  const workspace = await workspaceOf(JOBS);
  workspace.setComputed(defined({ wide: "processors > 1" }));
  await run(workspace, "anomalies", { by: "wide" });
  const fresh = await workspaceOf(JOBS);
  await restore(fresh, { rules: [], runs: workspace.state.runs }, computeHere);
  expect(cells(fresh.jobs, "shift")).toEqual([null, null, null]);
  expect(workspace.state.runs[0].outOfDate).toBe(false);
  workspace.setComputed(defined({ wide: "processors > 0" }));
  expect(workspace.state.runs[0].outOfDate).toBe(true);
});

const NAMED = `id,submit,runtime,user
1,1997-02-27 10:00:00,60,ann
2,1997-03-02 10:00:00,90,27
`;

test("unquoted dates work in columns, and on the times that those give", async () => {
  const workspace = new Workspace(await read(NAMED));
  const columns = { due: "submit + 1d", cutOff: "1997-03-01", age: "submit - 1997-02-27" };
  workspace.setComputed(defined(columns), [rule("due < 1997-03-01 && submit < cutOff")]);
  expect(cells(workspace.jobs, "age")).toEqual([36_000]);
  expect(() => workspace.setRules([rule("due > 1997")])).toThrow("bare number 1997");
  expect(() => workspace.setComputed(defined({ twice: "user * 2" }), [])).toThrow("user is a text");
});

test("stored rules and columns that would now be refused open with the results that they had", async () => {
  const workspace = new Workspace(await read(NAMED));
  const computed = defined({
    twice: "user * 2",
    due: "submit + 1d",
    mixed: 'user == "ann" || 1 + user == 28',
  });
  const rules = [rule("due >= 1997"), rule("submit > 01/03/1997")];
  const runs = [
    {
      label: "a",
      colour: 0,
      analysis: "forecast",
      parameters: {},
      computed: computed.slice(1, 2),
      rules,
      needs: [],
    },
  ];
  await restore(workspace, { computed, rules, runs }, computeHere);
  const { state } = workspace;
  expect([...state.computed, ...state.rules].map(({ expression }) => expression)).toEqual([
    "number(user) * 2",
    "submit + 1d",
    'user == "ann" || 1 + number(user) == 28',
    "due >= 1997s",
    "submit > 01 / 03 / 1997",
  ]);
  expect(cells(workspace.jobs, "twice")).toEqual([null, 54]);
  expect(state.runs).toMatchObject([{ jobs: 2, outOfDate: false }]);
});

test("a pinned figure whose selection has a bare year is still drawn", async () => {
  const workspace = new Workspace(await read(NAMED));
  const pin = pinned(workspace, "chart", "chart", { parameters: { x: "runtime" } });
  pin.panels[0].recipe.selection = [{ source: "filter", expression: "submit >= 1997" }];
  expect((await layoutOf(workspace, pin)).drawing.groups.length).toBeGreaterThan(0);
});
