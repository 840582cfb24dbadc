import { range } from "d3-array";
import { expect, test } from "vitest";
import { placeOn } from "../../figures/scale";
import { presentView } from "../../project/presenting";
import { cells, run, workspaceOf } from "../../testing/traces";
import { assignColours } from "./subsets";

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
    {
      cluster: 1,
      windows: 3,
      jobs: 3,
      submissions: 1,
      processors: 1,
      runtime: 12,
      description: "One submission, one processor, medium run time (10 s – 14 s)",
    },
    {
      cluster: 2,
      windows: 1,
      jobs: 2,
      submissions: 2,
      processors: 16,
      runtime: 1000,
      description: "2 submissions, 16 processors, long run time (16.7 min)",
    },
  ]);
  expect(cells(workspace.jobs, "burstCluster")).toEqual([1, 1, 1, 2, 2, null]);
  expect(cells(workspace.jobs, "burstSize")).toEqual([1, 1, 1, 2, 2, null]);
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

const shown = (workspace, analysis, clauses = [], viewport = {}) =>
  presentView(workspace, analysis, {}, clauses, { sizes: {}, ...viewport });

test("the cumulative curve counts windows, not jobs", async () => {
  const workspace = await workspaceOf(JOBS);
  await run(workspace, "bursts");
  const [curve] = (await shown(workspace, "bursts")).figures.find(
    ({ id }) => id === "burst-sizes",
  ).layers;
  expect(curve.marks.map(({ note }) => note[0])).toContain(
    "75% of windows have at most 1 submission",
  );
});

/** Users 0 to 5 run many short serial jobs, and users 6 to 8 a few long wide ones. */
const TWO_KINDS = range(66).map((i) =>
  i < 60
    ? { submit: i, user: i % 6, runtime: 30 + (i % 7), processors: 1, wait: 0 }
    : { submit: i, user: 6 + (i % 3), runtime: 7200, processors: 64, wait: 0 },
);
const PLANTED = TWO_KINDS.map((_, i) => (i < 60 ? 1 : 2));

test("jobs are clustered on the fields that the log has and that vary", async () => {
  const workspace = await workspaceOf([...TWO_KINDS, { submit: 99, processors: 1 }]);
  const { values, tables, notes } = (await run(workspace, "job-clusters")).result;
  expect(values).toMatchObject({ jobs: 66, k: 2 });
  expect(cells(workspace.jobs, "jobCluster")).toEqual([...PLANTED, null]);
  expect(notes.slice(0, 2)).toEqual([
    "Left out 1 job with no value for run time.",
    "Each job is a point: run time and processors.",
  ]);
  expect(tables[1].rows[1].description).toBe("Very long run time (2 h), 64 processors");
});

test("features are named as people type lists, and a wrong one is refused", async () => {
  const workspace = await workspaceOf(TWO_KINDS);
  const on = (features) => run(workspace, "job-clusters", { features });
  expect((await on("wait; coreHours, wait")).result.notes[0]).toBe(
    "Each job is a point: wait and core-hours.",
  );
  await expect(on("runtime,memory")).rejects.toThrow("No job has a value for memory");
  await expect(on("user")).rejects.toThrow("user holds text");
  await on("runtime");
  expect((await shown(workspace, "job-clusters")).figures[1].title).toBe("Run time vs cluster");
});

test("users are clustered on totals and medians, and pass their cluster to their jobs", async () => {
  const workspace = await workspaceOf(TWO_KINDS);
  const features = "jobCount,totalCoreHours,activeDays,runtime";
  const { tables } = (await run(workspace, "user-clusters", { features, k: 2 })).result;
  expect(cells(workspace.jobs, "userCluster")).toEqual(PLANTED);
  expect(tables[1].rows[1]).toMatchObject({ users: 3, jobs: 6, jobCount: 2 });
  expect(tables[2].rows.at(-1)).toEqual({
    name: "8",
    cluster: 2,
    jobCount: 2,
    totalCoreHours: 256,
    activeDays: 1,
    runtime: 7200,
  });
});

test("beyond ten clusters, chosen ones borrow the colours of the smallest", () => {
  const choosing = (...chosen) => assignColours(range(13).map((i) => chosen.includes(i)));
  const none = undefined;
  expect(choosing()).toEqual([...range(10), none, none, none]);
  expect(choosing(12)).toEqual([...range(9), none, none, none, 9]);
  expect(choosing(9, 10, 12)).toEqual([...range(7), none, none, 9, 8, none, 7]);
});

test("a chosen cluster has one colour in the table and in every figure", async () => {
  const workspace = await workspaceOf(range(40).map((i) => job(60 * i, 1 + i, 2 ** (i % 13))));
  await run(workspace, "bursts", { k: 14, maxK: 14 });
  const { figures, tables } = await shown(workspace, "bursts", [
    { source: "filter", expression: "burstCluster == 14" },
  ]);
  const own = tables[0].colours.filter((colour) => colour !== "all");
  expect(new Set(own).size).toBe(own.length);
  const layers = figures
    .flatMap(({ layers }) => layers)
    .filter(({ name }) => name === "Cluster 14");
  expect(layers.map(({ colour }) => colour)).toEqual(Array(5).fill(own.at(-1)));
  expect(tables[0].colours[13]).toBe(own.at(-1));
});

test("seen square on, the 3-D scatter is a flat projection; a quarter turn gives the next", async () => {
  const workspace = await workspaceOf(
    range(30).map((i) => job(60 * (i >> 1) + (i % 3) * 20, 1 + 7 * i, 5 + i ** 3)),
  );
  await run(workspace, "bursts", { k: 3 });
  const placesIn = ({ layers, x, y }) => {
    const { marks } = layers.find(({ name }) => name === "Centres");
    const [across, up] = [x, y].map((axis) => (axis.hidden ? (at) => at + 0.5 : placeOn(axis)));
    return marks.flatMap((mark) => [across(mark.x), up(mark.y)]);
  };
  const { figures } = await shown(workspace, "bursts");
  for (const [yaw, flat] of [
    [0, "runtime-by-submissions"],
    [-90, "runtime-by-processors"],
  ]) {
    const [space] = (await shown(workspace, "bursts", [], { camera: [yaw, 0] })).figures;
    const wanted = placesIn(figures.find(({ id }) => id === flat));
    expect(placesIn(space)).toEqual(wanted.map((place) => expect.closeTo(place, 9)));
  }
});
