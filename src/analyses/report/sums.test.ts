import { expect, test } from "vitest";
import { computeHere } from "../../project/execution";
import { planRun } from "../../project/planning";
import { presentView } from "../../project/presenting";
import { asInput } from "../../project/recipes";
import { Workspace } from "../../project/workspace";
import { workspaceWith } from "../../testing/resources";
import { openTrace } from "../../testing/traces";

const [HOUR, DAY] = [3600, 86_400];
const job = (at, hours, fields) => ({
  submit: at * HOUR,
  wait: 0,
  runtime: hours * HOUR,
  ...fields,
});

// The second job has two of its eight hours on the first day. The last takes no time, at midnight.
const JOBS = [
  job(0, 2, { account: "a", partition: "cpu", processors: 10, gpus: 0, billing: 10, energy: 5 }),
  job(22, 8, { account: "a", partition: "gpu", processors: 1, gpus: 2, billing: 50, energy: 80 }),
  job(23, 1, { account: "b", partition: "big", processors: 4, gpus: 0, billing: 4 }),
  job(23, 1, { account: "b", processors: 3, gpus: 0.5, billing: 3, energy: 1 }),
  job(24, 0, { account: "b", partition: "cpu", processors: 1, gpus: 0, billing: 1, energy: 7 }),
  job(47, 1, { account: "a", partition: "cpu", processors: 1, gpus: 0, billing: 1, energy: 2 }),
];

async function report(given, { jobs = JOBS, define = {}, ...tables } = {}) {
  const workspace = await workspaceWith(jobs);
  workspace.setComputed(Object.entries(define).map(([name, expression]) => ({ name, expression })));
  const inputs = [];
  for (const [name, text] of Object.entries(tables))
    inputs.push(asInput(new Workspace(await openTrace({ [`${name}.csv`]: text })), name, name));
  const parameters = { period: "0d..1d", by: "account", ...given };
  const made = await computeHere(planRun(workspace, "report", parameters, inputs));
  const named = Object.fromEntries(made.tables.map((table) => [table.id, table]));
  const warnings = made.model.summary.warnings.join("\n");
  return { ...made, ...named, warnings, text: made.notes.join("\n"), workspace };
}

const cells = ({ rows }, ...keys) => rows.map((row) => keys.map((key) => row[key]));

test("the resource sets the ranking, the shares and the charts, and core-hours stay core-hours", async () => {
  const given = { by: "partition", resource: "gpus", gpuCapacity: 2 };
  const { values, breakdown, workspace, model } = await report(given);
  expect(values).toMatchObject({ coreHours: 29, gpuHours: 4.5, gpuUtilisation: 4.5 / 48 });
  expect(cells(breakdown, "name", "share", "coreHours").slice(0, 2)).toEqual([
    ["gpu", 4 / 4.5, 2],
    ["(unknown)", 0.5 / 4.5, 3],
  ]);
  expect(model.summary.headlines).toContain("gpuUtilisation");
  const parameters = { ...given, period: "0d..1d" };
  const { figures } = await presentView(workspace, "report", parameters, [], { sizes: {} });
  for (const id of ["gpu-hours", "largest", "sizes"]) {
    const { title, layers } = figures.find((figure) => figure.id === id);
    expect(title).toContain("GPU-hours");
    expect(layers[0].marks.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(4.5, 9);
  }
});

test("a log with GPUs and no processors is reported in GPUs", async () => {
  const jobs = JOBS.map(({ processors, ...rest }) => rest);
  const { values, breakdown, text } = await report({}, { jobs });
  expect(values).toMatchObject({ coreHours: NaN, gpuHours: 4.5 });
  expect(breakdown.rows[0]).toMatchObject({ name: "a", share: 4 / 4.5 });
  expect(text).toContain("Give its number of GPUs");
  expect(text).not.toContain("core-hours");
});

test("idle hours and GPU use are split at the period's edge, and deaths out of memory are counted", async () => {
  const held = { processors: 4, gpus: 2, requestedMemory: 2048 };
  const jobs = [
    job(0, 1, { ...held, cpuTime: 4 * HOUR, gpuUse: 1, memory: 2048, state: "OUT_OF_MEMORY" }),
    job(1, 5, { ...held, state: "COMPLETED" }),
    job(22, 8, { ...held, cpuTime: 8 * HOUR, gpuUse: 0.25, memory: 512, state: "COMPLETED" }),
    job(47, 1, held),
  ];
  const { values, warnings } = await report({ by: undefined }, { jobs });
  expect(values).toMatchObject({
    ...{ cpuEfficiency: 0.5, gpuUse: 0.5, memoryEfficiency: 0.5, outOfMemory: 1 },
    ...{ idleCoreHours: 6, idleGpuHours: 3, idleMemoryHours: 3 },
  });
  expect(warnings).toContain("1 of 3 jobs died out of memory");
  expect((await report({})).values).toMatchObject({ outOfMemory: NaN, idleCoreHours: NaN });
});

test("billing is multiplied by time, and consecutive periods count every job once", async () => {
  const [given, define] = [{ sum: "billing, energy, fee" }, { fee: "processors * 0 + 1" }];
  const first = await report(given, { define });
  const second = await report({ ...given, period: "1d..2d" }, { define });
  expect(first.values).toMatchObject({ billingHours: 127, energy: 26, fee: 4 });
  expect(second.values).toMatchObject({ billingHours: 301, energy: 69, fee: 2 });
  expect(first.warnings).toContain("Energy (J) leaves out 1 job");
  expect(first.warnings).toContain("fee does not grow with a job's time");
});

test("computed amounts are summed unasked, and every other computed column is named", async () => {
  const define = {
    charge: "coreHours * 0.5 + ceil(runtime / 1h) * gpus",
    share: "2 * charge",
    hourly: "billing * 0.02",
    perCore: "charge / coreHours",
    isWide: "processors > 2",
  };
  const { values, breakdown, warnings, text } = await report({}, { define });
  expect(values.charge).toBe(19);
  expect(cells(breakdown, "name", "charge", "shareSum", "share")).toEqual([
    ["a", 15, 30, 22 / 29],
    ["b", 4, 8, 7 / 29],
  ]);
  expect(values).not.toHaveProperty("hourly");
  for (const name of ["hourly", "perCore"]) expect(warnings).toContain(`${name} is not summed`);
  expect(text).toMatch(/neither summed nor used.*isWide/);
  expect((await report({ sum: "none" }, { define })).text).toMatch(/neither summed.*charge/);
});

test.each([
  ["rates", "partition,price\ncpu,2\ngpu,3\n", {}, 46],
  ["rates", "partition,price\ncpu,2\ngpu,3\n", { resource: "gpus" }, 46],
  ["rates", "Partition;EUR\nCPU;0,5\ngpu;2,5\n", { sum: "billing" }, 260],
  ["rates", "partition,rate\ncpu,2\ngpu,3\n", { per: "gpuHours" }, 12],
  ["rates", "partition,nodes,cpu_rate,pricePerGpuHour\ncpu,9,2,\ngpu,9,1,10\n", {}, 82],
  ["table", "partition,site,price\ncpu,north,2\ngpu,south,3\nbig,south,\n", {}, 46],
])("%s of %j under %o charges %d", async (input, table, given, charge) => {
  expect((await report(given, { [input]: table })).values.charge).toBeCloseTo(charge, 9);
});

test("rates may depend on any field, and need no GPUs where they price none", async () => {
  const models = JOBS.map((each) => ({ ...each, gpuModel: each.gpus > 0 ? "a100" : undefined }));
  const byModel = await report({}, { jobs: models, rates: "GPU model,GPU price\nA100,2\nT4,1\n" });
  expect(byModel.values).toMatchObject({ charge: 9, chargeLacking: 0 });
  const jobs = JOBS.map(({ gpus, ...rest }) => rest);
  const rates = "partition,core price,GPU price\ncpu,2,\ngpu,1,10\n";
  const { breakdown } = await report({ by: "partition" }, { jobs, rates });
  expect(cells(breakdown, "charge").flat()).toEqual([40, NaN, NaN, NaN]);
});

test("a side table with unclear rates still regroups, and says why there is no charge", async () => {
  const table = "account,unit,rate,overhead rate\na,Law,1,2\nb,Arts,1,3\n";
  const { groups, warnings } = await report({}, { table });
  expect(cells(groups, "name").flat()).toEqual(["Law", "Arts"]);
  expect(warnings).toContain("There is no charge");
});

test("a class with no rate, or with two, has no charge and is named", async () => {
  const rates = "partition,price\ncpu,2\nGpu,3\nGPU,4\nold,1\n";
  const { breakdown, warnings } = await report({ by: "partition" }, { rates });
  expect(cells(breakdown, "name", "charge", "chargeLacking")).toEqual([
    ["cpu", 40, 0],
    ["big", NaN, 1],
    ["(unknown)", NaN, 1],
    ["gpu", NaN, 1],
  ]);
  expect(warnings).toMatch(/leaves out 3 jobs.*partition gpu, big, \(unknown\)/);
});

test.each([
  [{ sum: "enrgy" }, {}, "Did you mean energy?"],
  [{ sum: "account" }, {}, "account holds no amounts"],
  [{ by: "account+wait" }, {}, "no text field wait"],
  [{}, { rates: "partition,price\ncpu,$2\ngpu,$3\n" }, "with no currency"],
  [{}, { rates: "partition,old price,new price\ncpu,1,2\n" }, "prices of the same thing"],
  [{}, { rates: "kind,price\nx,1\ny,2\n" }, "Head its first column"],
])("%o with %o is refused", async (given, tables, message) => {
  await expect(report(given, tables)).rejects.toThrow(message);
});

test("two fields have a column each, keep a job that lacks one, and select their jobs", async () => {
  const { breakdown, workspace } = await report({ by: "account + partition" });
  expect(breakdown.columns.slice(0, 2).map(({ label }) => label)).toEqual(["Account", "Partition"]);
  expect(cells(breakdown, "account", "partition", "coreHours")).toEqual([
    ["a", "cpu", 20],
    ["a", "gpu", 2],
    ["b", "big", 4],
    ["b", "(unknown)", 3],
  ]);
  const counts = breakdown.picks.expressions.map((expression) => {
    const clauses = [{ source: "test", expression: `${expression} && submit < ${DAY}s` }];
    return workspace.select(clauses).selection.rows().count;
  });
  expect(counts).toEqual([1, 1, 1, 1]);
});

// The job has two of its eight hours on the first day, and four when that day's log is exported.
test.each([
  ["5", 5, 0],
  ["2 + coreHours * 0.5", 12, 30],
  ["2 + hourly", 12, 30],
  ["max(30, coreHours)", 30, 50],
  ["ceil(runtime / 3h)", 1, 2],
  ["min(coreHours, 50)", 20, 30],
  ["processors * requestedTime / 1h", 100, 0],
  ["(end - start) / 1h + wait / 1h", 3, 6],
])("a charge of %s is %d and then %d, from one log or from two", async (charge, ...parts) => {
  const asked = { wait: HOUR, processors: 10, requestedTime: 10 * HOUR, account: "a" };
  const first = job(0, 0, { account: "b", status: "pending", wait: null, runtime: null });
  const chargeIn = async (period, hours, status) => {
    const jobs = [first, job(21, hours, { ...asked, status })];
    const define = { hourly: "coreHours * 0.5", charge };
    return (await report({ period, sum: "charge" }, { jobs, define })).values.charge;
  };
  expect(await chargeIn("0d..1d", 4, "running")).toBeCloseTo(parts[0], 9);
  expect(await chargeIn("0d..1d", 8, "completed")).toBeCloseTo(parts[0], 9);
  expect(await chargeIn("1d..2d", 8, "completed")).toBeCloseTo(parts[1], 9);
});

test("a rate on a formula with a fee charges the fee once", async () => {
  const tables = { define: { units: "2 + coreHours" }, rates: "partition,price\ngpu,3\n" };
  const chargeIn = async (period) => (await report({ period, per: "units" }, tables)).values.charge;
  expect([await chargeIn("0d..1d"), await chargeIn("1d..2d")]).toEqual([12, 18]);
});

test("memory and nodes have a utilisation, in which a shared node counts once", async () => {
  const jobs = [
    job(0, 12, { nodes: 2, hosts: "n[1-2]", requestedMemory: 4096 }),
    job(6, 12, { nodes: 1, hosts: "n2", requestedMemory: 2048 }),
    job(7, 1, { nodes: 1, hosts: "n2", requestedMemory: 1024 }),
    job(22, 26, { nodes: 1, requestedMemory: 1024 }),
  ];
  const given = { by: undefined, resource: "nodes", nodeCapacity: 4, memoryCapacity: 10 };
  const { values, model } = await report(given, { jobs });
  expect(values).toMatchObject({ nodeHours: 39, nodeUtilisation: 32 / 96 });
  expect(values.memoryUtilisation).toBe(75 / 240);
  expect(model.summary.headlines).toContain("nodeUtilisation");
});

test("the share completed names its jobs where many have no known outcome", async () => {
  const labelWith = async (...statuses) => {
    const jobs = statuses.map((status, at) => job(at, 1, { account: "a", status }));
    const { measures } = (await report({}, { jobs })).model.summary;
    return measures.find(({ measure }) => measure === "completedShare").label;
  };
  expect(await labelWith("completed", "failed", "running")).toBe("Completed");
  expect(await labelWith("completed", "failed", "")).toBe("Completed, of 2 with a known outcome");
});
