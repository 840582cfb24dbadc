import { range } from "d3-array";
import { expect, test } from "vitest";
import { open, run } from "../../..";
import { sacct } from "../../../testing/clusters";

const cluster = new File(
  ["NodeName=c1,g1 CPUs=4\nPartitionName=main Nodes=c1\nPartitionName=gpu Nodes=g1\n"],
  "slurm.conf",
);

/** Four jobs of ten minutes arrive at once for the one node of `gpu`, and `main` is never busy. */
const log = () =>
  open(
    new Blob([
      sacct([
        ...range(4).map((i) => ({ partition: "gpu", cpus: 4, wait: 600 * i, hosts: "g1" })),
        { account: "art", submit: 100, hosts: "c1" },
      ]),
    ]),
  );
const runOn = async (id, parameters) =>
  run(id, await log(), { replays: 3, ...parameters }, { inputs: { cluster } });

test("a change is set beside the unchanged replay, with who gains and the lines that make it", async () => {
  const { values, tables, columns } = await runOn("change", { changes: "add 1 like g1" });
  expect(values.unchangedMeanWait).toBe((await runOn("simulate")).values.meanWait);
  expect(values.unchangedMeanWait).toBeCloseTo(3600 / 5, -2);
  expect(values.meanWait).toBeCloseTo(1200 / 5, -2);
  expect(values.high).toBeLessThan(0);
  expect(Object.fromEntries(tables.effects.map((row) => [row.class, row.outcome]))).toMatchObject({
    gpu: "gains",
    main: "no clear change",
  });
  expect(tables.configuration.map(({ line }) => line)).toEqual([
    "NodeName=g2 CPUs=4",
    "PartitionName=gpu Nodes=g[1-2]",
  ]);
  expect(Array.from(columns.waitChange, (wait) => Math.round(wait / 600) + 0)).toEqual([
    0, -1, -1, -2, 0,
  ]);
});

test("a change that shuts jobs out says so, and does not pass for a gain", async () => {
  const { values } = await runOn("change", { changes: "node g1 CPUs=2" });
  expect(values).toMatchObject({ jobsShutOut: 4, difference: 0 });
});

test.each([
  ["change", { changes: "add 1 like g1" }],
  ["sweep", { changes: "add ? like g1" }],
  ["sizing", { like: "g1", target: 60 }],
])("the figures of %s carry the verdict", async (id, parameters) => {
  const result = await runOn(id, parameters);
  const verdict = "The unchanged cluster's replay is close to the record";
  const figures = Object.values(await result.figures());
  expect(figures.length).toBeGreaterThan(0);
  for (const { hint } of figures) expect(hint).toContain(verdict);
  expect(result.notes.join()).toContain(verdict);
});

test("a sweep varies the question mark, and sizing finds the fewest nodes", async () => {
  const { tables } = await runOn("sweep", { changes: "add ? like g1", values: "0, 1, 3" });
  expect(tables.runs.map(({ meanWait }) => Math.round(meanWait / 120))).toEqual([6, 2, 0]);
  const needed = async (target) =>
    (await runOn("sizing", { like: "g1", metric: "maxWait", target })).values.nodes;
  expect([await needed(60), await needed(900), await needed(3600)]).toEqual([4, 2, 1]);
});

test("a replay of a changed cluster is not set beside the record", async () => {
  for (const parameters of [{ changes: "add 1 like g1" }, { load: 2 }])
    expect((await runOn("simulate", parameters)).values.recordedMeanWait).toBeNaN();
});

test("a replay that misses the record says so, and names the export that would help", async () => {
  const slow = range(3).map((i) => ({ submit: 3600 * i, wait: 3000, user: `u${i}`, hosts: "c1" }));
  const missed = await open(new Blob([sacct(slow)]));
  const { notes, tables } = await run("simulate", missed);
  const figures = Object.values(await (await run("change", missed)).figures());
  expect(figures[0].title).toContain("(unreliable replay)");
  expect(notes.join()).toContain("far from the record");
  expect(JSON.stringify(tables.findings)).toContain("The export that would help most is");
});
