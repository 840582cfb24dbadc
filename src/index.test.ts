import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { runCommand } from "./cli/commands";
import { open, run } from "./index";
import { computePacked, packPlan } from "./project/execution";
import { loader } from "./project/loader";
import { Session } from "./project/session";
import { FOUR } from "./testing/replays";
import { rule, swf } from "./testing/traces";

const LOG = swf(
  FOUR.map((job, i) => ({ ...job, user: i % 2 })),
  "; MaxProcs: 4\n",
);
const file = (text = LOG, name = "log.swf") => new File([text], name);

function onDisk(text, name = "log.swf") {
  const path = join(mkdtempSync(join(tmpdir(), "queuelore-")), name);
  writeFileSync(path, text);
  return path;
}

test("a path, a Blob and several parts open as the same jobs", async () => {
  const [head, ...lines] = LOG.trimEnd().split("\n");
  const parts = [lines.slice(0, 2), lines.slice(2)].map((some, i) =>
    file(`${[head, ...some].join("\n")}\n`, `part-${i}.swf`),
  );
  for (const source of [onDisk(LOG), new Blob([LOG]), parts]) {
    const trace = await open(source, { merge: true });
    expect([...trace.numbers("runtime")]).toEqual([10, 5, 20, 8]);
    expect(trace.cells("user")).toEqual(["0", "1", "0", "1"]);
  }
});

test("a result has values, tables, job columns, figures and files", async () => {
  const result = await run("simulate", await open(file()), { policy: "fcfs" });
  expect([...result.columns.simulatedWait]).toEqual([0, 10, 15, 15]);
  expect(result.values.meanWait).toBe(10);
  expect(result.tables.metrics.at(-1)).toMatchObject({ schedule: "fcfs", meanWait: 10 });
  expect((await result.figures())["gantt-fcfs"].layers.length).toBeGreaterThan(0);
  expect((await result.allTables()).machine.rows.length).toBeGreaterThan(0);
  const names = [];
  for await (const { name } of result.files()) names.push(name);
  expect(names).toEqual(expect.arrayContaining(["jobs.csv", "metrics.csv", "gantt-fcfs.svg"]));
});

test("a run changes neither its dataset nor a later run, and its own dataset has its columns", async () => {
  const trace = await open(file());
  const first = await run("simulate", trace, { policy: "fcfs" });
  expect(trace.columnNames).not.toContain("simulatedWait");
  first.columns.simulatedWait.fill(99);
  first.tables.metrics.length = 0;
  trace.numbers("runtime").fill(1);
  const again = await run("simulate", trace, { policy: "fcfs" });
  expect([...again.columns.simulatedWait]).toEqual([0, 10, 15, 15]);
  expect(again.tables.metrics).toHaveLength(2);

  const late = first.dataset.where("simulatedWait > 10");
  expect([late.count, first.dataset.count]).toEqual([2, 4]);
  const summary = await run("summary", late);
  expect(summary.values.meanRuntime).toBe(14);
  expect(Object.keys(await summary.figures())).toContain("runtime");
});

test("the library, the command line and the page's workers give the same notes", async () => {
  const [path, where] = [onDisk(LOG), "runtime < 20"];
  const { notes } = await run("simulate", await open(path, { where }));
  expect(notes).toContain("Rules removed 41.7% of the log's core-hours.");

  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await runCommand("simulate", [path], { where: [where], json: true });
  expect(JSON.parse(log.mock.lastCall[0]).notes).toEqual(notes);
  log.mockRestore();

  const compute = async (plan) => computePacked(structuredClone(await packPlan(plan)));
  const tasks = {
    run: (_, __, work) => work({ compute, withLoader: (use) => use(loader, () => {}) }),
  };
  const session = new Session(tasks);
  const { opened } = await session.open(0, [{ name: "log.swf", content: file() }], {});
  const [{ id }] = opened;
  const setting = { rules: [rule(where)], runs: [] };
  // The run that follows at once waits for the rule.
  void session.apply(id, setting);
  const view = { parameters: {}, inputs: [], queued: [] };
  await session.run(
    1,
    id,
    "simulate",
    view,
    () => {},
    (recipe) => setting.runs.push(recipe),
  );
  // The page has the account of the rows and the filter in places of their own.
  expect((await session.apply(id, setting)).runs[0].notes).toEqual(notes.slice(2));
});

test("a replay counts the time so far of running jobs among the core-hours that it leaves out", async () => {
  const sacct = `JobID|State|Submit|Start|End|Elapsed|NCPUS
1|COMPLETED|2024-01-01T00:00:00|2024-01-01T00:00:00|2024-01-01T03:00:00|03:00:00|1
2|RUNNING|2024-01-01T02:00:00|2024-01-01T02:00:00|Unknown|01:00:00|1
`;
  const { values } = await run("simulate", await open(file(sacct)));
  expect(values.coreHoursLeftOut).toBe(0.25);
});

test("a further input is taken as it is, or opened with the first one's filter", async () => {
  const trace = await open(file(), { where: "runtime > 5" });
  const sizes = async (other) => {
    const { tables } = await run("compare", trace, { between: "traces" }, { inputs: { other } });
    return tables.sides.map(({ jobs }) => jobs);
  };
  expect(await sizes(file(LOG, "other.swf"))).toEqual([3, 3]);
  expect(await sizes(await open(file(LOG, "other.swf")))).toEqual([3, 4]);
});

test("another policy's parameter is ignored with a warning", async () => {
  const onWarning = vi.fn();
  const result = await run(
    "simulate",
    await open(file()),
    { policy: "fcfs", giveUp: 0.1 },
    { onWarning },
  );
  const warning = "The policy fcfs does not use giveUp, so it is ignored.";
  expect(onWarning.mock.calls).toEqual([[warning]]);
  expect(result.notes).toContain(warning);
  expect(result.parameters).not.toHaveProperty("giveUp");
});

test("a wrong call is refused in the words of a script", async () => {
  const trace = await open(file());
  const dates = file("submit,runtime\n03/04/2024 10:00,5\n", "jobs.csv");
  await expect(open(dates)).rejects.toThrow('Say which with dateOrder: "dmy" or dateOrder: "mdy".');
  await expect(open(file(), { zome: "UTC" })).rejects.toThrow("no option zome. Did you mean zone?");
  await expect(open(file(), { capacity: -1 })).rejects.toThrow("capacity is wrong.");
  await expect(open(undefined)).rejects.toThrow("Give a path, a File or a Blob");
  await expect(run("simulat", trace)).rejects.toThrow("Did you mean simulate?");
  await expect(run("summary", open(file()))).rejects.toThrow("That is not a dataset");
  await expect(run("compare", trace, {}, { inputs: { others: trace } })).rejects.toThrow(
    "no input others",
  );
  await expect(run(trace, "summary")).rejects.toThrow("Give the analysis's id first");
  await expect(run("summary", trace, {}, { where: "wait > 1" })).rejects.toThrow("no option where");
  await expect(open(file(), "wait > 1")).rejects.toThrow("Give the options as an object");
  const files = (await run("summary", trace)).files({ format: "png" });
  await expect(files.next()).rejects.toThrow("format cannot be png");
  expect(() => trace.write({ to: "xlsx" })).toThrow("to cannot be xlsx");
  expect(() => trace.where(() => true)).toThrow("A filter is an expression");
  expect(() => trace.numbers("runtme")).toThrow("Did you mean runtime?");
  expect(() => trace.numbers("user")).toThrow("user holds text");
});
