import { expect, test } from "vitest";
import { cells, run, workspaceOf } from "../../testing/traces";

const job = (submit, processors, runtime) => ({ submit, processors, runtime });
const JOBS = [
  job(29, 1, 10),
  job(30, 1, 12),
  job(60, 1, 14),
  job(90, 8, 900),
  job(119, 24, 1100),
  job(500, 1, -1),
];

test("windows follow the trace's clock, and clusters are numbered by size", async () => {
  const workspace = await workspaceOf(JOBS);
  const { values, tables, notes } = (await run(workspace, "bursts", { k: 2, scale: "none" }))
    .result;
  expect(values).toEqual({ windows: 4, largest: 2, k: 2, wss: 8 });
  expect(tables[1].rows).toEqual([
    { cluster: 1, windows: 3, jobs: 3, submissions: 1, processors: 1, runtime: 12 },
    { cluster: 2, windows: 1, jobs: 2, submissions: 2, processors: 16, runtime: 1000 },
  ]);
  expect(cells(workspace.jobs, "burstCluster")).toEqual([1, 1, 1, 2, 2, null]);
  expect(notes[0]).toBe("Left out 1 job with an unknown run time or size.");
});

test("standardised features each add one to the error of a window", async () => {
  const { values } = (await run(await workspaceOf(JOBS), "bursts", { k: 1 })).result;
  expect(values.wss).toBeCloseTo(3 * values.windows);
});

test("another k reuses the sweep, and gives what a fresh run gives", async () => {
  const workspace = await workspaceOf(JOBS);
  const first = await run(workspace, "bursts", { maxK: 3 });
  const refined = await run(workspace, "bursts", { maxK: 3, k: 3 });
  expect(refined.result.model.solutions).toBe(first.result.model.solutions);
  expect(refined.result).toEqual(
    (await run(await workspaceOf(JOBS), "bursts", { maxK: 3, k: 3 })).result,
  );
});

test("more clusters than windows gives as many as there can be, and says so", async () => {
  const { values, notes } = (await run(await workspaceOf(JOBS), "bursts", { k: 9 })).result;
  expect(values.k).toBe(4);
  expect(notes.at(-1)).toContain("k is 4 and not 9");
});
