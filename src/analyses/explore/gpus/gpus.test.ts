import { expect, test } from "vitest";
import { presentView } from "../../../project/presenting";
import { workspaceWith } from "../../../testing/resources";
import { run } from "../../../testing/traces";

const job = (gpus, hours, status, more) => ({
  gpus,
  runtime: 3600 * hours,
  status,
  processors: 8,
  ...more,
});
const JOBS = [
  job(0, 50, "completed"),
  job(0.5, 2, "completed", { gpuUse: 1 }),
  job(1, 3, "failed", { gpuUse: 0 }),
  job(1, 4, ""),
  job(4, 3, "cancelled", { gpuUse: 0.25 }),
];
const heights = ({ layers }) => layers.map(({ marks }) => marks.map(({ value }) => value));

test("shares are of the jobs that hold a GPU, and use is of those that record it", async () => {
  const workspace = await workspaceWith(JOBS);
  expect((await run(workspace, "gpus")).result.values).toEqual({
    gpuJobs: 4,
    gpuHours: 20,
    multiGpuJobs: 0.25,
    multiGpuTime: 0.6,
    gpuUse: 0.25,
  });
  const { shares, beside, use } = (await presentView(workspace, "gpus", {}, [], { sizes: {} }))
    .named.figures;
  expect(shares[0].x.bands).toEqual(["<1", "1", "2", "4"]);
  expect(heights(shares[0])).toEqual([
    [0.25, 0.5, 0, 0.25],
    [0.05, 0.35, 0, 0.6],
  ]);
  expect([shares[1].x.bands.at(-1), ...heights(shares[1]).map((each) => each.at(-1))]).toEqual([
    "unknown",
    0.25,
    0.2,
  ]);
  expect(heights(use[0])).toEqual([
    [1, 3, 0, 12],
    [1, 0, 0, 3],
  ]);
  const atMost = (cores) => beside[0].layers[0].marks.find(({ x }) => x === cores).y;
  expect([2, 8, 16].map(atMost)).toEqual([0.25, 0.75, 1]);
  expect(beside[1].missing).toContain("ReqMem");
});

test("a log of a cluster with no GPUs is refused", async () => {
  await expect(run(await workspaceWith(JOBS.slice(0, 1)), "gpus")).rejects.toThrow(
    "No job holds a GPU",
  );
});
