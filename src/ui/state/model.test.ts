import fc from "fast-check";
import { expect, test } from "vitest";
import { editPins } from "../../project/document";
import { readProject, writeProject } from "../../project/project-file";
import { newBrowser } from "../../testing/tab";
import { rule, SEEDED, swf } from "../../testing/traces";

// A model of the work that shares no code with the page: plain lists, and stacks of copies.

const jobsOf = (count) =>
  Array.from({ length: count }, (_, i) => ({
    submit: 5 * i,
    wait: i,
    runtime: 10 + 7 * i,
    processors: 1 + (i % 4),
    user: i % 3,
  }));
const LOGS = { "a.swf": jobsOf(12), "b.swf": jobsOf(20) };
const TABLE = { id: "instances" };
const RULES = {
  "runtime > 20": ({ runtime }) => runtime > 20,
  "user != 1": ({ user }) => user !== 1,
  "processors < 4": ({ processors }) => processors < 4,
};

const activeIn = ({ work }) => work.logs[work.active];
const hasActive = (model) => activeIn(model) !== undefined;

/** Makes a step of whatever `edit` changes, but for the log that is shown. */
function step(model, edit) {
  const before = structuredClone(model.work);
  edit(model.work);
  if (JSON.stringify({ ...before, active: 0 }) === JSON.stringify({ ...model.work, active: 0 }))
    return;
  if (before.isUsed) model.undo.push(before);
  model.work.isUsed = true;
  model.redo = [];
}

const move = (from, to) => ({
  check: (model) => model[from].length > 0,
  async run(model, { tab }) {
    model[to].push(model.work);
    model.work = model[from].pop();
    tab.undoOrRedo(from);
  },
});

/** Each makes a command from a number, which picks what it acts on. */
const COMMANDS = {
  open: (n) => ({
    async run(model, { tab }) {
      const name = Object.keys(LOGS)[n % 2];
      const earlier = [...model.redo, ...model.undo].findLast(({ logs }) => logs[name]);
      step(model, (work) => {
        work.logs[name] ??= structuredClone(earlier?.logs[name]) ?? { rules: [], runs: [] };
        work.logs[name].closed = false;
        work.active = name;
      });
      await tab.drop({ [name]: swf(LOGS[name], "; MaxProcs: 4\n") });
    },
  }),
  close: () => ({
    check: hasActive,
    async run(model, { tab }) {
      tab.closeTraces([tab.activeTrace()]);
      step(model, (work) => {
        if (work.pins.some(({ log }) => log === work.active)) activeIn(model).closed = true;
        else delete work.logs[work.active];
        work.active = Object.keys(work.logs).find((name) => !work.logs[name].closed);
      });
    },
  }),
  toggleRule: (n) => ({
    check: hasActive,
    async run(model, { tab }) {
      const expression = Object.keys(RULES)[n % 3];
      const toggled = (rules) =>
        rules.some((each) => each.expression === expression)
          ? rules.map((each) =>
              each.expression === expression ? { ...each, enabled: !each.enabled } : each,
            )
          : [...rules, rule(expression)];
      step(model, () => Object.assign(activeIn(model), { rules: toggled(activeIn(model).rules) }));
      const trace = tab.activeTrace();
      if (toggled(trace.rules).length === trace.rules.length) tab.editRules(trace.id, "", toggled);
      else await tab.addRules(trace, [rule(expression)], "");
    },
  }),
  toggleRun: (n) => ({
    check: hasActive,
    async run(model, { tab }) {
      const policy = ["fcfs", "easy"][n % 2];
      const { id, recipes } = tab.activeTrace();
      const { runs } = activeIn(model);
      if (runs.includes(policy)) tab.removeRun(id, recipes[runs.indexOf(policy)]);
      else await tab.startRuns(id, "simulate", [{ policy }]);
      step(model, () =>
        runs.includes(policy) ? runs.splice(runs.indexOf(policy), 1) : runs.push(policy),
      );
    },
  }),
  readAgain: () => ({
    check: hasActive,
    async run(model, { tab }) {
      const capacity = 5 + model.count++;
      step(model, () => Object.assign(activeIn(model), { capacity }));
      await tab.readAgain(tab.activeTrace(), { capacity });
    },
  }),
  zoom: (n) => ({
    check: hasActive,
    async run(model, { tab }) {
      activeIn(model).zoom = [0, 1 + n];
      tab.setDisplay(tab.activeTrace().id, () => ({ zooms: { simulate: [0, 1 + n] } }));
    },
  }),
  pin: () => ({
    check: hasActive,
    async run(model, { tab }) {
      const name = `pin ${model.count++}`;
      step(model, (work) => work.pins.push({ name, log: work.active }));
      await tab.pin(name);
    },
  }),
  retitle: (n) => ({
    check: ({ work }) => work.pins.length > 0,
    async run(model, { tab }) {
      const [place, title] = [n % model.work.pins.length, `title ${model.count++}`];
      step(model, (work) => Object.assign(work.pins[place], { title }));
      tab.editPinned(place);
      for (const typed of ["t", title]) {
        const pin = tab.currentDocument().figures[place];
        const panels = [{ ...pin.panels[0], edits: { title: typed } }];
        tab.editFigure(tab.useExporting.getState().editing, { ...pin, panels });
      }
    },
  }),
  unpin: () => ({
    check: ({ work }) => work.pins.length > 0,
    async run(model, { tab }) {
      step(model, (work) => work.pins.shift());
      tab.change(
        "Remove",
        editPins((pins) => pins.slice(1)),
      );
    },
  }),
  saveReport: () => ({
    check: hasActive,
    async run(model, { tab }) {
      const name = `report ${model.count++}`;
      step(model, (work) => work.reports.push(name));
      tab.saveReport(tab.activeTrace(), name);
    },
  }),
  setTable: () => ({
    check: hasActive,
    async run(model, { tab }) {
      const rows = [{ name: `row ${model.count++}` }];
      step(model, (work) => Object.assign(work, { table: rows }));
      tab.setTable(tab.newAction("Edit"), TABLE, rows);
    },
  }),
  undo: () => move("undo", "redo"),
  redo: () => move("redo", "undo"),
  reload: () => ({
    async run(_, real) {
      real.tab = await real.tab.reload();
    },
  }),
  saveAndOpenAnew: () => ({
    check: ({ work }) => work.active && Object.values(work.logs).every(({ closed }) => !closed),
    async run(model, { tab }) {
      const project = writeProject(tab.currentDocument());
      tab.closeEverything();
      Object.assign(model, { undo: [], redo: [] });
      await tab.drop({ "p.json": project });
      const logs = Object.keys(model.work.logs).map((name) => [
        name,
        swf(LOGS[name], "; MaxProcs: 4\n"),
      ]);
      await tab.drop(Object.fromEntries(logs));
    },
  }),
};

/** A saved document in the model's terms. */
function outlineOf({ sources, active, figures, reports = [], tables }) {
  const nameOf = (id) => sources.find(({ sha256 }) => sha256 === id)?.name;
  const logs = sources.map(({ name, rules, runs, settings, display, closed = false }) => [
    name,
    {
      rules,
      runs: runs.map(({ label }) => label),
      capacity: settings?.capacity,
      zoom: display?.zooms?.simulate,
      closed,
    },
  ]);
  return {
    logs: Object.fromEntries(logs),
    active: nameOf(active),
    pins: figures.map(({ name, panels: [{ recipe, edits }] }) => ({
      name,
      log: nameOf(recipe.source),
      title: edits.title,
    })),
    reports: reports.map(({ name }) => name),
    table: tables?.[TABLE.id],
  };
}

async function expectAgreement({ work: { isUsed, ...work }, undo, redo }, { tab, browser }) {
  await tab.settled();
  const file = writeProject(tab.currentDocument());
  expect(outlineOf(readProject("saved.json", file))).toEqual(work);
  if (isUsed) expect((await browser.stored()).text).toBe(file);
  const history = tab.useHistory.getState();
  expect([history.undo.length, history.redo.length]).toEqual([undo.length, redo.length]);

  const shown = tab.useWork
    .getState()
    .open.map(({ info, workloadJobs, machineSize, runs }) => [
      info.name,
      [workloadJobs, machineSize, runs.map(({ label }) => label)],
    ]);
  const expected = Object.entries(work.logs).flatMap(
    ([name, { rules, runs, capacity, closed }]) => {
      const isKept = (job) => rules.every((each) => !each.enabled || RULES[each.expression](job));
      return closed ? [] : [[name, [LOGS[name].filter(isKept).length, capacity ?? 4, runs]]];
    },
  );
  expect(Object.fromEntries(shown)).toEqual(Object.fromEntries(expected));
  expect(tab.activeTrace()?.info.name).toBe(work.active);
  expect(tab.messages()).toEqual([]);
}

test("after any actions, reloads, saves, undos and redos, the page, the store and the file agree", async () => {
  const done = new Set();
  const commands = [...Object.keys(COMMANDS), "open", "undo", "undo", "redo"].map((name) =>
    fc.nat(50).map((n) => {
      const { check = () => true, run } = COMMANDS[name](n);
      return {
        check,
        toString: () => `${name} ${n}`,
        async run(model, real) {
          await run(model, real);
          await expectAgreement(model, real);
          done.add(name);
        },
      };
    }),
  );
  const start = async () => {
    const browser = newBrowser();
    return {
      model: { work: { logs: {}, pins: [], reports: [] }, undo: [], redo: [], count: 0 },
      real: { browser, tab: await browser.open() },
    };
  };
  await fc.assert(
    fc.asyncProperty(fc.commands(commands, { maxCommands: 60, size: "max" }), (list) =>
      fc.asyncModelRun(start, list),
    ),
    { ...SEEDED, numRuns: 12, endOnFailure: true },
  );
  expect([...done].sort()).toEqual(Object.keys(COMMANDS).sort());
});
