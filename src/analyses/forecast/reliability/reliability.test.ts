import { expect, test } from "vitest";
import { habitualJobs } from "../../../testing/habits";
import { cells, run, workspaceOf } from "../../../testing/traces";

test("it comes to trust the steady user and not the erratic one", async () => {
  const erratic = habitualJobs(2000, { users: 1, spread: 2 });
  const rows = erratic.map((job, i) => (i % 2 ? job : { ...job, user: 1, runtime: 100 }));
  const workspace = await workspaceOf(rows);
  const { values, tables } = (await run(workspace, "reliability")).result;
  const reliable = cells(workspace.jobs, "reliable");
  expect(reliable.slice(0, 200)).not.toContain(1);
  expect(reliable.filter((each, i) => i > 500 && each !== rows[i].user).length).toBeLessThan(15);
  expect(values.reliableAccuracy).toBeGreaterThan(0.97);
  expect(values.otherAccuracy).toBeLessThan(0.5);
  expect(values.explained).toBeGreaterThan(0.6);
  expect(tables[0].rows[2].explained).toBeLessThanOrEqual(0);
  const lenient = (await run(workspace, "reliability", { threshold: 0 })).result.values;
  expect(lenient.reliable).toBeGreaterThan(0.88);
});

test("a short log is refused", async () => {
  await expect(run(await workspaceOf(habitualJobs(150)), "reliability")).rejects.toThrow(
    "until 200 jobs have finished",
  );
});
