import { range } from "d3-array";
import { expect, test } from "vitest";
import { workspaceWith } from "../testing/resources";
import { cells, run } from "../testing/traces";
import { presentView } from "./presenting";

const JOBS = range(40).map((i) => ({
  submit: 3600 * i,
  wait: 60 * (i % 2),
  runtime: 1800,
  status: i % 4 ? "completed" : "failed",
  user: `u${i % 3}`,
  partition: i % 2 ? "gpu" : "cpu",
  processors: 10,
  gpus: i % 2 ? 4 : 0,
  nodes: 2,
  requestedMemory: 8192,
}));
const WITHOUT_CORES = JOBS.map(({ processors, ...job }) => job);
const FOLLOWERS = ["summary", "distributions", "timeline", "relations", "groups", "compare"];

const shown = (workspace, id, given = {}) => presentView(workspace, id, given, [], { sizes: {} });
const wordsIn = ({ figures, tables, stats }) =>
  JSON.stringify([
    figures.map(({ title, hint, missing, x, y }) => [title, hint, missing, x.label, y.label]),
    tables.filter(({ id }) => id !== "differences").map(({ columns }) => columns),
    stats,
  ]);

test.each([
  ["cores", "coreHours", 200],
  ["gpus", "gpuHours", 40],
  ["memory", "memoryHours", 160],
  ["nodes", "nodeHours", 40],
])("with the resource %s, use is in %s", async (resource, hours, total) => {
  const workspace = await workspaceWith(JOBS);
  const resultOf = async (id, more) => (await run(workspace, id, { resource, ...more })).result;
  expect((await shown(workspace, "summary", { resource })).stats[1].value).toBe(total);
  expect(
    (await resultOf("groups", { by: "partition" })).tables[0].rows.reduce(
      (sum, row) => sum + row[hours],
      0,
    ),
  ).toBe(total);
  const { values } = await resultOf("timeline", { capacity: 20 });
  expect(values.busy / (total / 39)).toBeCloseTo(1, 0);
  expect(values.utilisation).toBe(values.busy / 20);
  expect(values.busyProcessors).toBeCloseTo(5, 2);
  expect((await resultOf("relations")).values).toMatchObject({
    lostHours: resource === "gpus" ? 0 : total / 4,
    lostCoreHours: 50,
  });
  const [bars] = (await shown(workspace, "cycles", { weight: hours })).figures[0].layers;
  expect(bars.marks.reduce((sum, { value }) => sum + value, 0)).toBe(total);
});

test.each(FOLLOWERS)("%s says nothing of cores on a log that has only GPUs", async (id) => {
  const words = wordsIn(await shown(await workspaceWith(WITHOUT_CORES), id));
  expect(words).toContain("GPU");
  expect(words).not.toMatch(/processor|core-hour/i);
});

test.each(["bursts", "job-clusters", "user-clusters"])(
  "%s clusters by the resource's size",
  async (id) => {
    const jobs = JOBS.map((job, i) => ({ ...job, processors: 1 + i, gpus: 1 + (i % 3) }));
    const { tables } = (await run(await workspaceWith(jobs), id, { resource: "gpus", k: 2 }))
      .result;
    const labels = tables.flatMap(({ columns }) => columns.map(({ label }) => label)).join();
    expect(labels).toContain("GPUs");
    expect(labels).not.toMatch(/processors/i);
  },
);

test("the switch starts on GPUs where half the jobs hold one", async () => {
  const resourcesIn = async (jobs) => (await workspaceWith(jobs)).state.resources;
  expect(await resourcesIn(JOBS)).toEqual(["gpus", "cores", "memory", "nodes"]);
  expect(await resourcesIn(JOBS.slice(0, 3))).toEqual(["cores", "gpus", "memory", "nodes"]);
  expect(await resourcesIn(WITHOUT_CORES.slice(0, 3))).toEqual(["gpus", "memory", "nodes"]);
});

test("a size between two powers of two is in the band that its label says", async () => {
  const workspace = await workspaceWith(
    [0.5, 1, 4.5, 8].map((processors) => ({ runtime: 1, processors })),
  );
  const { x, layers } = (await shown(workspace, "summary")).named.figures.size;
  expect([x.label, ...x.bands]).toEqual(["Processors, from", "<1", "1", "2", "4", "8"]);
  expect(layers[0].marks.map(({ value }) => value)).toEqual([1, 1, 0, 1, 1]);
});

test("curves split by partition add up to the whole", async () => {
  const workspace = await workspaceWith(JOBS);
  const [whole, split] = await Promise.all(
    [undefined, "partition"].map(
      async (split) =>
        (await shown(workspace, "timeline", { split, bins: 5 })).named.figures.curves,
    ),
  );
  const heights = ({ layers }) => layers.map(({ marks }) => marks.map(({ y }) => y));
  const [cpu, gpu] = heights(split[0]);
  for (const [i, all] of heights(whole[0])[0].entries())
    expect(cpu[i] + gpu[i]).toBeCloseTo(all, 9);
  expect(split[3].layers.map(({ name, marks }) => [name, marks[1].y])).toEqual([
    ["cpu", 0],
    ["gpu", 60],
  ]);
});

test("a stored column keeps a name that a field has taken, and totals do not use it", async () => {
  const workspace = await workspaceWith(JOBS.map((job) => ({ ...job, priority: 7 })));
  workspace.setComputed([
    { name: "gpuHours", expression: "gpus * 1000" },
    { name: "priority", expression: "priority + 1" },
  ]);
  const second = (name) => cells(workspace.jobs.pack([name]), name)[1];
  expect([second("gpuHours"), second("priority")]).toEqual([4000, 8]);
  expect((await run(workspace, "summary")).result.values.gpuHours).toBe(40);
  workspace.setComputed([]);
  expect([second("gpuHours"), second("priority")]).toEqual([2, 7]);
  expect(() => workspace.validate("1", "gpuHours")).toThrow("There is a column called gpuHours");
});
