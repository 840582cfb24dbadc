import { expect, test } from "vitest";
import { presentView } from "../../../project/presenting";
import { run, workspaceOf } from "../../../testing/traces";

const job = (user, processors, wait, status, requestedTime) => ({
  user,
  processors,
  wait,
  status,
  requestedTime,
  runtime: 3600,
});
const JOBS = [
  job(1, 1, 10, 1, 3600),
  job(1, 1, 30, 1, 3600),
  job(2, 2, 500, 0, 7200),
  job(3, 4, 900, 5, 14_400),
];

test("accuracy, losses and concentration", async () => {
  const { values } = (await run(await workspaceOf(JOBS), "relations")).result;
  expect(values).toEqual({
    medianAccuracy: 0.75,
    lostCoreHours: 2,
    lostHours: 2,
    lostShare: 0.25,
    topTenthShare: 0.5,
    gini: expect.closeTo(1 / 6),
  });
});

test("a cell of waits has its median and count, and a click selects its jobs", async () => {
  const workspace = await workspaceOf(JOBS);
  const { figures } = await presentView(workspace, "relations", {}, [], { sizes: {} });
  const cells = figures
    .find(({ id }) => id === "waits")
    .layers[0].marks.filter(({ jobs }) => jobs > 0);
  expect(cells.map(({ text }) => text.join(" / "))).toEqual([
    "20 s / 2",
    "8 min / 1",
    "15 min / 1",
  ]);
  for (const { select, jobs } of cells)
    expect(workspace.select([{ source: "", expression: select }]).selection.count(0)).toBe(jobs);
});
