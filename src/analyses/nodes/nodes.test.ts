import { range, sum } from "d3-array";
import { expect, test } from "vitest";
import { rowsForScripts, tableCsv } from "../../figures/table";
import { presentView } from "../../project/presenting";
import { workspaceWith } from "../../testing/resources";
import { run, workspaceOf } from "../../testing/traces";

const job = (hosts, status, more) => ({
  wait: 0,
  runtime: 3600,
  processors: 4,
  user: "ada",
  hosts,
  status,
  ...more,
});
const shown = (workspace, clauses = [], given = {}) =>
  presentView(workspace, "nodes", given, clauses, { sizes: {} });
const pick = (expression) => [{ source: "hosts", expression }];

test("a job counts on each of its nodes, and only failures that could be the node's count", async () => {
  const workspace = await workspaceWith([
    job("c[1-2]", "failed"),
    job("c1", "failed", { state: "OUT_OF_MEMORY" }),
    job("c1", "timeout"),
    job("c2", "cancelled"),
    job("c2", "failed", { state: "NODE_FAIL" }),
    job(null, "failed"),
  ]);
  const { values, tables, notes } = (await run(workspace, "nodes")).result;
  expect(values).toEqual({ nodes: 2, suspects: 0, jobs: 5, failures: 2 });
  expect(rowsForScripts(tables[1])).toMatchObject([
    { node: "c2", jobs: 3, failures: 2, suspect: false, coreHours: 10 },
    { node: "c1", jobs: 3, failures: 1, suspect: false, coreHours: 10 },
  ]);
  expect(tableCsv(tables[1])).toMatch(/\nc2,3,2,[\d.]+,false,10/);
  expect(notes).toContain("Left out 1 job with no hosts.");
});

test("a node that fails everyone's jobs is named, and a click on it selects them", async () => {
  const jobs = range(2000).map((i) =>
    job(`c${i % 20}`, i % 20 === 7 || i % 97 === 0 ? "failed" : "completed", {
      submit: 60 * i,
      user: `u${i % 7}`,
    }),
  );
  const workspace = await workspaceWith(jobs);
  const { tables, figures } = (await shown(workspace, [], { colour: "outcome" })).named;
  expect(tables.findings.rows[0].finding).toBe("c7 fails more jobs than its users explain.");
  expect(tables.findings.rows[1].finding).toMatch(
    /^c7 failed 100 of 100 jobs, against 1\.?\d? expected/,
  );
  const { select } = figures.map.layers[0].targets[7];
  expect(tables.nodes.picks.expressions[0]).toBe(select);
  expect(workspace.select(pick(select)).selection.rows().count).toBe(100);
  const failed = figures.map.layers.find(({ name }) => name === "Failed");
  // A mark takes three rows of its band.
  expect(sum(failed.values) / 3).toBe(jobs.filter(({ status }) => status === "failed").length);
});

test("the map shades each node by what is held on it, from the first node down", async () => {
  const workspace = await workspaceWith([
    job("a1", "completed", { gpus: 1 }),
    job("a[2-3]", "completed", { gpus: 8, submit: 1 }),
  ]);
  const { map } = (await shown(workspace, [], { resource: "gpus" })).named.figures;
  const [{ values, columns, rows }] = map.layers;
  const shades = [5, 3, 1].map((sixth) => values[Math.floor((rows * sixth) / 6) * columns + 99]);
  expect(shades.map((shade) => shade.toFixed(6))).toEqual(["0.250000", "1.000000", "1.000000"]);
  expect(map.hint).toContain("a node with 4 or more GPUs");
});

test("among 5,000 nodes, one click picks a block and the next a node", async () => {
  const name = (i) => `n${String(i).padStart(4, "0")}`;
  const workspace = await workspaceWith(
    range(5000).map((i) => job(name(i), "completed", { submit: i })),
  );
  const mapUnder = async (clauses) => (await shown(workspace, clauses)).named.figures.map;
  const block = (await mapUnder([])).layers[0].targets[10];
  expect(block.select).toBe('"n[0630-0692]" in hosts');
  const { y, layers } = await mapUnder(pick(block.select));
  expect([y.bands[0], y.bands.length]).toEqual(["n0630", 63]);
  expect(layers[0].targets[5].select).toBe('"n0635" in hosts');
  expect((await mapUnder(pick('"n0635" in hosts'))).y.bands).toEqual(y.bands);
});

test("a column of numbers called hosts is not taken for nodes", async () => {
  const workspace = await workspaceOf([{ runtime: 1, processors: 4 }]);
  workspace.setComputed([{ name: "hosts", expression: "processors / 2" }]);
  await expect(run(workspace, "nodes")).rejects.toThrow("hosts are numbers");
});

test("a log without hosts is told which export has them", async () => {
  await expect(run(await workspaceOf([{ runtime: 1 }]), "nodes")).rejects.toThrow(
    "sacct's export with NodeList",
  );
});
