import { range, sum } from "d3-array";
import { expect, test } from "vitest";
import { presentView } from "../../project/presenting";
import { workspaceWith } from "../../testing/resources";
import { run } from "../../testing/traces";

const HOUR = 3600;
const some = (count, fields) =>
  range(count).map(() => ({ wait: 0, runtime: HOUR, status: "completed", ...fields }));
const JOBS = [
  ...some(1, { user: "cy", processors: 2, cpuTime: 0 }),
  ...some(12, { user: "ada", processors: 16, cpuTime: HOUR, requestedMemory: 2048, memory: 1536 }),
  ...some(2, { user: "bo", processors: 4, cpuTime: 5 * HOUR, gpus: 4, gpuUse: 0.25 }),
  ...some(2, { user: "di", processors: 500, requestedMemory: 9, state: "OUT_OF_MEMORY" }),
  ...some(20, { user: "di", processors: 500, requestedMemory: 9 }),
  ...some(1, { processors: 2, cpuTime: 1.5 * HOUR }),
];
const shown = async (workspace, given = {}, ...clauses) =>
  await presentView(workspace, "efficiency", given, clauses, { sizes: {} });
const findingsOf = ({ named }) => named.tables.findings.rows.map(({ finding }) => finding);

test("classes are ranked by amount, over the jobs that record their use", async () => {
  const { result } = await run(await workspaceWith(JOBS), "efficiency", { resource: "gpus" });
  expect(result.values).toMatchObject({
    idleCoreHours: 182.5,
    idleGpuHours: 6,
    idleMemoryHours: 6,
  });
  expect(result.tables.find(({ id }) => id === "waste").rows).toMatchObject([
    { class: "ada", idleCoreHours: 180, idleGpuHours: NaN, pattern: "Serial job on many cores" },
    { class: "cy", idleCoreHours: 2, pattern: "No CPU use" },
    { class: "Not known", idleCoreHours: 0.5, pattern: null },
    { class: "bo", idleCoreHours: 0, idleGpuHours: 6, idleMemoryHours: NaN },
    { class: "di", idleCoreHours: NaN, outOfMemory: 2 },
  ]);
});

test("on screen, the ranking and the first sentence follow the resource", async () => {
  const page = await shown(await workspaceWith(JOBS), { resource: "gpus" });
  expect(page.named.tables.waste.rows[0]).toMatchObject({ class: "bo", pattern: "Low GPU use" });
  expect(findingsOf(page)[0]).toBe(
    "There were at least 6 idle GPU-hours, 75% of the 8 held by the 2 jobs with a known GPU use.",
  );
  expect(page.stats.find(({ label }) => label === "CPU efficiency").jobs).toBe(16);
});

test("each pick selects the jobs that its row counts", async () => {
  const workspace = await workspaceWith(JOBS);
  const { patterns, advice, worstJobs } = (await shown(workspace)).named.tables;
  for (const { rows, picks } of [patterns, advice, worstJobs]) {
    const counts = picks.expressions.map(
      (expression) => workspace.select([{ source: "any", expression }]).selection.rows().count,
    );
    expect(counts.length).toBeGreaterThan(0);
    expect(counts).toEqual(rows.map(({ jobs = 1 }) => jobs));
  }
});

test("a selection narrows the page, and leaves the amounts of the advice alone", async () => {
  const page = await shown(
    await workspaceWith(JOBS),
    {},
    { source: "filter", expression: "id < 4" },
  );
  const { tables, figures } = page.named;
  expect(tables.waste.rows.map(({ idleCoreHours }) => idleCoreHours)).toEqual([30, 2]);
  expect(tables.worstJobs.rows.map(({ id }) => id)).toEqual([2, 3, 1]);
  expect(tables.advice.rows).toMatchObject([{ jobs: 12, change: "1 core, not 16 cores" }]);
  for (const { layers } of [figures.ranking, figures.overTime])
    expect(sum(layers, ({ marks }) => sum(marks, ({ value }) => value))).toBe(32);
});

test("many deaths out of memory come first, beside the efficiency that they flatter", async () => {
  const job = { user: "ada", processors: 1, cpuTime: HOUR, requestedMemory: 100 };
  const workspace = await workspaceWith([
    ...some(3, { ...job, memory: 100, status: "failed", state: "OUT_OF_MEMORY" }),
    ...some(1, { ...job, memory: 20, state: "COMPLETED" }),
  ]);
  expect(findingsOf(await shown(workspace)).slice(0, 2)).toEqual([
    "3 of 4 jobs died out of memory.",
    "Such jobs need to ask for more, and they count in the memory efficiency of 80%.",
  ]);
});

test("a log is told which export has the uses that it lacks", async () => {
  const memoryAlone = await workspaceWith(some(1, { user: "ada", requestedMemory: 9, memory: 1 }));
  const page = await shown(memoryAlone);
  expect(page.named.figures.ranking.title).toBe("Idle GiB-hours by user");
  expect(page.notes.join(" ")).toMatch(/export with TotalCPU.* export with TRESUsageInTot/);
  await expect(run(await workspaceWith(some(1, { processors: 1 })), "efficiency")).rejects.toThrow(
    /No job has a value for cpuTime.* export with TotalCPU/,
  );
});

test("a column of numbers called state says nothing of deaths, and hides no pattern", async () => {
  const workspace = await workspaceWith(
    some(3, { user: "ada", requestedMemory: 4096, memory: 1024 }),
  );
  workspace.setComputed([{ name: "state", expression: "0" }]);
  const { values, tables } = (await run(workspace, "efficiency")).result;
  expect(values).toMatchObject({ idleMemoryHours: 9, outOfMemory: NaN });
  expect(tables.find(({ id }) => id === "patterns").rows).toMatchObject([{ jobs: 3 }]);
});
