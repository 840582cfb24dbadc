import { max, min, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { presentView } from "../../../project/presenting";
import { anyJobs, run, SEEDED, STOCKHOLM, workspaceOf } from "../../../testing/traces";
import { RESOURCES } from "../../../trace/resources";
import { loadsOf } from "./loads";

test("a job that ends as another starts never counts twice", async () => {
  const job = (submit, wait) => ({ submit, wait, runtime: 50, processors: 4 });
  const workspace = await workspaceOf([job(0, 0), job(0, 50), job(99, 1)], "; MaxProcs: 4\n");
  const { values } = (await run(workspace, "timeline", { bins: 7 })).result;
  for (const [name, wanted] of Object.entries({
    utilisation: 1,
    offeredLoad: 1.5,
    queueLength: 0.51,
  }))
    expect(values[name], name).toBeCloseTo(wanted, 9);
});

test("each period gets the part of each job that lies in it", async () => {
  await fc.assert(
    fc.asyncProperty(anyJobs, fc.integer({ min: 2, max: 30 }), async (rows, bins) => {
      const { edges, busy, users } = loadsOf(
        (await workspaceOf(rows, STOCKHOLM)).jobs,
        RESOURCES.cores,
        bins,
      );
      expect([edges[0], edges.at(-1)]).toEqual([
        min(rows, (row) => row.submit),
        max(rows, (row) => row.submit) + 1,
      ]);
      for (const [i, mean] of busy().entries()) {
        const [from, to] = edges.slice(i);
        const used = sum(rows, ({ submit, wait, runtime, processors }) => {
          const start = submit + Math.max(wait, 0);
          return (
            Math.max(processors, 0) *
            Math.max(0, Math.min(start + runtime, to) - Math.max(start, from))
          );
        });
        expect(mean).toBeCloseTo(used / (to - from), 5);
        const active = rows.filter(
          ({ submit, user }) => submit >= from && submit < to && user >= 0,
        );
        expect(users()[i]).toBe(new Set(active.map(({ user }) => user)).size);
      }
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test("a selection's means are over its own time", async () => {
  const rows = [0, 1000, 1099].map((submit) => ({ submit, wait: 0, runtime: 100, processors: 4 }));
  const clauses = [{ source: "submit", expression: "submit >= 1000" }];
  const { stats } = await presentView(await workspaceOf(rows), "timeline", {}, clauses, {
    sizes: {},
  });
  expect(stats[0]).toMatchObject({ value: 4.04, all: 804 / 1100 });
});
