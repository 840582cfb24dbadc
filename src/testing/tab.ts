import { IDBFactory } from "fake-indexeddb";
import { createStore, get, keys, set } from "idb-keyval";
import { vi } from "vitest";
import { computeHere } from "../project/execution";
import { loader } from "../project/loader";
import { openProject } from "../project/project-zip";
import { BrowserResults } from "../project/result-store";
import { Session } from "../project/session";

import "fake-indexeddb/auto";

// The page's state and its session worker under Node, with a browser's storage and history in memory.

const tick = () => new Promise(setImmediate);

/** In place of the pool of workers. Nothing is computed until `browser.gate` resolves. */
function tasksOf(browser) {
  const cancels = new Map();
  const compute = async (plan) => {
    await browser.gate;
    browser.computed.push(plan.analysis.id);
    return computeHere(plan);
  };
  return {
    run(task, _, work) {
      const cancelled = new Promise((_, reject) => cancels.set(task, reject));
      cancelled.catch(() => {});
      return work({
        compute: (plan) => Promise.race([cancelled, compute(plan)]),
        withLoader: (use) => Promise.race([cancelled, use(loader, () => {})]),
      });
    },
    cancel: (task) => cancels.get(task)?.(new DOMException("Cancelled.", "AbortError")),
  };
}

/** Calls arrive later and in order, and their answers are copies, as between threads. */
const remote = (target) =>
  new Proxy(target, {
    get:
      (_, method) =>
      async (...given) => {
        await tick();
        return structuredClone(await target[method](...given));
      },
  });

export function newBrowser() {
  const marks = new Map();
  vi.stubGlobal("indexedDB", new IDBFactory());
  vi.stubGlobal("navigator", {});
  vi.stubGlobal("localStorage", {
    getItem: (key) => marks.get(key),
    setItem: (key, value) => marks.set(key, value),
    removeItem: (key) => marks.delete(key),
  });
  const store = createStore("queuelore", "work");
  const browser = {
    computed: [],
    entries: [{ state: null, hash: "" }],
    stored: () => get("project", store),
    storedFiles: async () => (await keys(store)).filter((key) => key !== "project"),
    store: (key, value) => set(key, value, store),
    open: () => openTab(browser),
  };
  return browser;
}

const MODULES =
  `autosave handover history notices opening pins requests rereading route rules runs sources
  studies sync tasks traces views`.split(/\s+/);

async function openTab(browser) {
  const events = new EventTarget();
  const { entries } = browser;
  vi.stubGlobal("addEventListener", events.addEventListener.bind(events));
  vi.stubGlobal("location", {
    get hash() {
      return entries.at(-1).hash;
    },
  });
  vi.stubGlobal("history", {
    get state() {
      return entries.at(-1).state;
    },
    pushState: (state, _, hash) => entries.push({ state, hash }),
    replaceState: (state, _, hash = location.hash) => entries.splice(-1, 1, { state, hash }),
  });
  const results = new BrowserResults("build");
  const session = remote(new Session(tasksOf(browser), results));
  vi.resetModules();
  vi.doMock("../workers/client", () => ({ session, exporter: remote({ openProject }) }));
  const tab = { session, ...(await import("../ui/report/saved-reports")) };
  for (const name of MODULES) Object.assign(tab, await import(`../ui/state/${name}.ts`));
  tab.watchForCrashes();
  tab.startSync();
  tab.startRequests();
  tab.startAutosave();

  /** Until the traces are open and the work is stored. Runs may still be on their way. */
  tab.shown = async () => {
    await tab.storeNow();
    await tab.synced();
  };
  tab.settled = async () => {
    do {
      await tick();
      await tab.shown();
    } while (tab.useTasks.getState().tasks.length > 0);
    await results.get("");
  };
  tab.leave = () => {
    events.dispatchEvent(new Event("pagehide"));
    return tab.storeNow();
  };
  tab.reload = async () => {
    await tab.leave();
    return browser.open();
  };
  tab.back = () => {
    entries.pop();
    events.dispatchEvent(new Event("popstate"));
  };
  tab.drop = (files) =>
    tab.openFiles(
      Object.entries(files).map(([name, content]) => ({ name, content: new Blob([content]) })),
    );
  tab.pin = async (name, analysis = "summary", figure = "wait") => {
    const request = { source: tab.activeTrace().id, analysis, parameters: {}, figure };
    tab.addPin(tab.pinOf(name, await session.recipe({ ...request, selection: [] }, [])));
  };
  tab.messages = () => tab.useNotices.getState().notices.map(({ message }) => message);
  await tab.shown();
  return tab;
}
