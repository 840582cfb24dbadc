import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { rowsIn } from "../../contracts/study-tables";
import { analysisById } from "../../project/catalogue";
import { readProject, writeProject } from "../../project/project-file";
import { newBrowser } from "../../testing/tab";
import { rule, swf } from "../../testing/traces";

const logOf = (count, header = "; MaxProcs: 4\n") =>
  swf(
    Array.from({ length: count }, (_, i) => ({
      submit: 5 * i,
      wait: i,
      runtime: 10 + 7 * i,
      requestedTime: 500,
      processors: 1 + (i % 4),
      user: i % 3,
    })),
    header,
  );
const LOG = { "a.swf": logOf(12) };
const SWEEP = { parameter: "load", values: "1, 2", policies: "fcfs" };

async function opened(files = LOG) {
  const browser = newBrowser();
  const tab = await browser.open();
  await tab.drop(files);
  return { browser, tab, id: tab.activeTrace().id };
}

async function reloaded(tab) {
  await tab.settled();
  const next = await tab.reload();
  await next.settled();
  return next;
}

const addRule = (tab, expression) => tab.addRules(tab.activeTrace(), [rule(expression)], "Add");
const labelsIn = (tab) => tab.activeTrace().runs.map(({ label }) => label);

describe("work is kept", () => {
  test("Undo brings back the runs that reopening a pin put aside, also after a reload", async () => {
    let { tab, id } = await opened();
    await tab.startRuns(id, "simulate", [{ policy: "easy" }]);
    await tab.pin("Queue", "simulate", "queue");
    await addRule(tab, "user != 1");
    await tab.startRuns(id, "simulate", [{ policy: "fcfs" }, { order: "-wait", name: "mine" }]);
    await tab.reopen("Queue", tab.currentDocument().figures[0].panels[0].recipe);
    expect(labelsIn(tab)).toEqual(["easy"]);
    expect(tab.activeTrace()).toMatchObject({ workloadJobs: 12, rules: [{ enabled: false }] });
    expect(tab.useNotices.getState().outcome).toContain("put aside 2 other runs");

    tab = await reloaded(tab);
    tab.undoOrRedo("undo");
    await tab.settled();
    expect(labelsIn(tab)).toEqual(["easy", "fcfs", "mine"]);
    expect(tab.activeTrace().runs[2].parameters.order).toBe("-wait");
    expect(tab.currentDocument().figures).toHaveLength(1);
  });

  test("a reload computes nothing that was finished", async () => {
    const { browser, tab, id } = await opened();
    await tab.startRuns(id, "simulate", [{ policy: "fcfs" }]);
    await addRule(tab, "simulatedWait > 0");
    await tab.startRuns(id, "sweep", [SWEEP]);
    const { workloadJobs } = tab.activeTrace();
    browser.computed = [];
    const next = await reloaded(tab);
    expect(next.activeTrace()).toMatchObject({ workloadJobs, waiting: [] });
    expect([labelsIn(next), browser.computed]).toEqual([["fcfs", "sweep"], []]);
  });

  test("with no stored results the trace opens at once, and cancelling its runs loses nothing", async () => {
    let { browser, tab, id } = await opened();
    await addRule(tab, "user != 1");
    await tab.startRuns(id, "sweep", [SWEEP]);
    await tab.settled();
    await tab.session.forgetResults();
    browser.gate = new Promise(() => {});
    tab = await tab.reload();
    expect(tab.activeTrace()).toMatchObject({ workloadJobs: 8, waiting: ["sweep"] });

    tab.cancelTask(tab.useTasks.getState().tasks[0].id);
    await tab.settled();
    browser.gate = undefined;
    await addRule(tab, "runtime > 20");
    await tab.startRuns(id, "simulate", [{ policy: "fcfs" }]);
    await tab.settled();
    const [source] = readProject("stored", (await browser.stored()).text).sources;
    expect(source).toMatchObject({
      rules: [{}, {}],
      runs: [{ label: "sweep" }, { label: "fcfs" }],
    });
    expect(labelsIn(tab)).toEqual(["fcfs"]);
    tab.resumeRuns();
    await tab.settled();
    expect(labelsIn(tab)).toEqual(["sweep", "fcfs"]);
  });

  test("a run under way is saved, goes on after a reload, and is what Undo takes back", async () => {
    let { browser, tab, id } = await opened();
    await tab.startRuns(id, "simulate", [{ policy: "fcfs" }]);
    await tab.settled();
    browser.gate = new Promise(() => {});
    void tab.startRuns(id, "simulate", [{ policy: "easy", order: "-wait", name: "mine" }]);
    expect(writeProject(tab.currentDocument())).toContain("-wait");
    tab.undoOrRedo("undo");
    await tab.settled();
    expect(labelsIn(tab)).toEqual(["fcfs"]);
    tab.undoOrRedo("redo");
    await tab.shown();

    browser.gate = undefined;
    tab = await tab.reload();
    await tab.settled();
    expect([labelsIn(tab), tab.activeTrace().requests]).toEqual([["fcfs", "mine"], []]);
  });

  test("a study that is run again while it works keeps what was typed, and takes the new table", async () => {
    const { browser, tab, id } = await opened();
    const [table] = analysisById("makespan").study.tables;
    browser.gate = new Promise(() => {});
    void tab.startRuns(id, "makespan", [{ repeats: 1 }]);
    await tab.shown();
    browser.gate = undefined;
    tab.setTable(tab.newAction("Edit"), table, [{ ...rowsIn(table)[0], name: "mine" }]);
    await tab.runAgain(tab.activeTrace(), "makespan");
    const [{ parameters }] = tab.activeTrace().runs;
    expect(parameters).toMatchObject({ repeats: 1, [table.id]: [{ name: "mine" }] });
  });

  test("Redo shows the trace that it changes", async () => {
    const { tab, id } = await opened();
    await tab.drop({ "b.swf": logOf(20) });
    const other = tab.activeTrace().id;
    await addRule(tab, "user != 1");
    tab.activate(id);
    const shown = [];
    for (const direction of ["undo", "undo", "redo", "redo"]) {
      tab.undoOrRedo(direction);
      await tab.settled();
      shown.push(tab.activeTrace().id);
    }
    expect(shown).toEqual([other, id, other, other]);
  });

  test("a run that is refused or cancelled leaves no step", async () => {
    const { browser, tab, id } = await opened();
    await tab.startRuns(id, "simulate", [{ policy: "easy", load: "much" }]);
    expect(tab.activeTrace().attempts.simulate).toContain("load cannot be much");
    browser.gate = new Promise(() => {});
    const running = tab.startRuns(id, "simulate", [{ policy: "easy" }, { policy: "fcfs" }]);
    await tab.shown();
    tab.cancelTask(tab.useTasks.getState().tasks[0].id);
    await running;
    expect([tab.useHistory.getState().undo, tab.activeTrace().requests]).toEqual([[], []]);
  });

  test("a change that the store had no time for is there after a reload", async () => {
    const { browser, tab } = await opened();
    await tab.settled();
    const before = await browser.stored();
    await tab.pin("Wait");
    await tab.leave();
    await browser.store("project", before);
    expect((await browser.open()).currentDocument().figures).toHaveLength(1);
  });

  test("a merge leaves open the parts that have rules or pins of their own", async () => {
    const { tab } = await opened();
    await addRule(tab, "user != 1");
    await tab.drop({ "b.swf": logOf(20) });
    await tab.drop({ "c.swf": logOf(30) });
    await tab.pin("Wait");
    await tab.merge(...tab.useWork.getState().open.toReversed());
    const names = tab.useWork.getState().open.map(({ info }) => info.name);
    expect(names).toEqual(["a.swf", "c.swf", tab.activeTrace().info.name]);
  });

  test("reopening a study's pin brings back its table", async () => {
    const { tab, id } = await opened();
    const [table] = analysisById("makespan").study.tables;
    const rowsNamed = (name) => [{ ...rowsIn(table)[0], name }];
    tab.setTable(tab.newAction("Edit"), table, rowsNamed("pinned"));
    await tab.startRuns(id, "makespan", [{ repeats: 1 }]);
    await tab.pin("Makespan", "makespan", "compare-makespan");
    tab.setTable(tab.newAction("Edit"), table, rowsNamed("later"));
    await tab.reopen("Makespan", tab.currentDocument().figures[0].panels[0].recipe);
    expect(tab.currentDocument().tables[table.id]).toMatchObject([{ name: "pinned" }]);
    tab.undoOrRedo("undo");
    expect(tab.currentDocument().tables[table.id]).toMatchObject([{ name: "later" }]);
  });

  test("one Undo takes back all that a project replaced", async () => {
    const { tab, id } = await opened();
    const work = async (name) => {
      tab.setTable(tab.newAction("Edit"), { id: "instances" }, [{ name }]);
      await tab.startRuns(id, "sweep", [{ ...SWEEP, seed: name.length }]);
      tab.saveReport(tab.activeTrace(), name);
      return writeProject(tab.currentDocument());
    };
    const [theirs, mine] = [await work("theirs"), await work("mine")];
    await tab.drop({ "p.json": theirs });
    expect(tab.currentDocument().tables.instances).toMatchObject([{ name: "theirs" }]);
    expect(tab.useNotices.getState().outcome).toContain("Undo takes all that back");
    const next = await reloaded(tab);
    next.undoOrRedo("undo");
    expect(writeProject(next.currentDocument())).toBe(mine);
    expect(next.useNotices.getState().outcome).toBe("Undone: Open p.json");
  });

  test("a closed trace has its rules when it is opened again, and is in no saved file until then", async () => {
    let { tab } = await opened();
    await addRule(tab, "user != 1");
    tab.closeTraces([tab.activeTrace()]);
    expect(writeProject(tab.currentDocument())).not.toMatch(/a\.swf|user/);
    tab = await reloaded(tab);
    await tab.drop(LOG);
    expect(tab.activeTrace().workloadJobs).toBe(8);
  });

  test("rules that another format cannot apply are named, and hold again afterwards", async () => {
    const { tab } = await opened({ "a.csv": "submit,runtime,cpus\n0,5,1\n1,6,2\n2,7,4\n" });
    const readAs = (format) => tab.readAgain(tab.activeTrace(), { format });
    await readAs("side-table");
    await addRule(tab, "cpus > 1");
    await readAs("jobs");
    expect(tab.activeTrace()).toMatchObject({ info: { kind: "jobs" }, workloadJobs: 3 });
    expect(tab.activeTrace().problems.get("cpus > 1")).toContain("no field");
    await readAs("side-table");
    expect(tab.activeTrace()).toMatchObject({ workloadJobs: 2, problems: new Map() });
  });

  test("a saved report gives the next log the capacity that was set on reading", async () => {
    const { tab } = await opened();
    await tab.readAgain(tab.activeTrace(), { capacity: 96 });
    tab.saveReport(tab.activeTrace(), "Quarter");
    await tab.drop({ "b.swf": logOf(20, "") });
    await tab.applyReport(tab.activeTrace(), tab.currentDocument().reports[0]);
    expect(tab.activeTrace().views.report.parameters.capacity).toBe(96);
  });

  test("a change that could not be saved is refused", async () => {
    const { tab } = await opened();
    await tab.pin("Wait");
    const [pin] = tab.currentDocument().figures;
    expect(() => tab.addPin({ ...pin, style: { ...pin.style, height: 1e6 } })).toThrow("height");
    tab.undoOrRedo("undo");
    tab.closeTraces([tab.activeTrace()]);
    expect(() => tab.addPin(pin)).toThrow("not listed");
    expect(tab.currentDocument().figures).toEqual([]);
  });

  test("New project leaves nothing in the browser", async () => {
    const { browser, tab, id } = await opened();
    await tab.startRuns(id, "simulate", [{ policy: "easy" }]);
    await tab.settled();
    tab.closeEverything();
    await tab.settled();
    expect(JSON.stringify(await browser.stored())).not.toContain("a.swf");
    expect(await browser.storedFiles()).toEqual([]);
    await tab.drop(LOG);
    await tab.startRuns(id, "simulate", [{ policy: "easy" }]);
    expect(browser.computed).toEqual(["simulate", "simulate"]);
  });

  test("what format version 1 stored in a browser opens whole", async () => {
    const path = new URL("../../project/fixtures/version-1.json", import.meta.url);
    const text = readFileSync(path, "utf8");
    const browser = newBrowser();
    await browser.store("project", { revision: 3, text });
    const tab = await browser.open();
    await tab.settled();
    const project = readProject("old.json", text);
    const sample = project.sources.find(({ sha256 }) => sha256 === "sample");
    expect(tab.currentDocument()).toEqual(project);
    expect(labelsIn(tab)).toEqual(sample.runs.map(({ label }) => label));
    expect(tab.activeTrace().problems.size).toBe(0);
    expect(await browser.stored()).toEqual({ revision: 3, text });
  });
});

test("a log that a tab died on is not read again until the user asks", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const { browser, tab, id } = await opened();
  await tab.settled();
  const asked = await (await browser.open()).reload();
  vi.useRealTimers();
  expect(asked.activeTrace()).toBeUndefined();
  await asked.resumeSources([id]);
  expect(asked.activeTrace().traceJobs).toBe(12);
  expect((await reloaded(asked)).activeTrace().traceJobs).toBe(12);
});

test("a rule that is made again is switched on, and not listed twice", async () => {
  const { tab, id } = await opened();
  await addRule(tab, "user != 1");
  tab.editRules(id, "Off", ([first]) => [{ ...first, enabled: false }]);
  await addRule(tab, "user != 1");
  expect(tab.activeTrace()).toMatchObject({ workloadJobs: 8, rules: [{ enabled: true }] });
});

test("a dated list is a side table, but stays a log where an earlier release stored it as one", async () => {
  const list = "user,department,created\nann,Maths,2020-01-05\nbo,Physics,2021-03-04\n";
  const { browser, tab } = await opened({ "staff.csv": list });
  const next = await reloaded(tab);
  expect(next.activeTrace().info.kind).toBe("table");
  const { text } = await browser.stored();
  await browser.store("project", { revision: 1, text: text.replace('"kind": "table",', "") });
  expect((await next.reload()).activeTrace().info.kind).toBe("jobs");
});

test("a figure is pinned once, however often Pin is clicked", async () => {
  const { tab } = await opened();
  await Promise.all([tab.pin("Wait"), tab.pin("Wait")]);
  expect(tab.currentDocument().figures).toHaveLength(1);
});

describe("Back", () => {
  const clausesIn = (tab) => tab.useRoute.getState().clauses;

  test("does not bring a selection back under the rule that was made of it", async () => {
    const { tab } = await opened();
    tab.setClause("filter", "user == 1");
    await addRule(tab, "!(user == 1)");
    tab.setClauses([]);
    tab.back();
    expect(clausesIn(tab)).toEqual([]);
  });

  test("brings a selection back with its own log, or not at all", async () => {
    const { tab, id } = await opened();
    tab.setClause("filter", "user == 1");
    await tab.drop({ "b.swf": logOf(20) });
    expect(clausesIn(tab)).toEqual([]);
    tab.back();
    expect([tab.activeTrace().id, clausesIn(tab).length]).toEqual([id, 1]);

    tab.closeTraces([tab.activeTrace()]);
    tab.back();
    expect([tab.activeTrace().info.name, clausesIn(tab)]).toEqual(["b.swf", []]);
  });
});

describe("a side table", () => {
  const staff = (department) => ({ "staff.csv": `user,department\n0,Maths\n1,${department}\n` });
  const tablesIn = (tab) => tab.useWork.getState().open.filter(({ info }) => info.kind === "table");
  const joinedIn = (tab) => tab.activeTrace().views.report.inputs.map(({ source }) => source);

  test("joins the logs that it is dropped with", async () => {
    const { tab } = await opened({ ...LOG, ...staff("Physics") });
    expect(joinedIn(tab)).toEqual([tablesIn(tab)[0].id]);
  });

  test("that was corrected replaces the old one, in saved reports too", async () => {
    const { tab } = await opened({ ...LOG, ...staff("Fysics") });
    const [old] = joinedIn(tab);
    tab.saveReport(tab.activeTrace(), "Quarter");
    await tab.drop(staff("Physics"));
    await tab.settled();
    const [corrected, ...others] = tablesIn(tab).map(({ id }) => id);
    expect(corrected).not.toBe(old);
    expect([others, joinedIn(tab)]).toEqual([[], [corrected]]);
    expect(tab.currentDocument().reports[0].table).toBe(corrected);
    tab.undoOrRedo("undo");
    await tab.settled();
    expect([joinedIn(tab), tablesIn(tab)[0].id]).toEqual([[old], old]);
  });
});

test("messages that differ only in names and numbers are of one kind", async () => {
  const { tab } = await opened();
  const kinds = tab.groupByKind(
    ['"Wait" lacks 3 jobs.', "a.swf is empty.", '"Run time" lacks 12 jobs.', "b.csv is empty."].map(
      (message) => ({ message }),
    ),
  );
  expect(kinds.map((kind) => kind.length)).toEqual([2, 2]);
});
