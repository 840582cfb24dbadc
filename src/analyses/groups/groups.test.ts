import { range } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../math/random";
import { presentView } from "../../project/presenting";
import { workspaceWith } from "../../testing/resources";
import { anyJobs, run, SEEDED, STOCKHOLM, workspaceOf } from "../../testing/traces";
import { classesOf } from "../../trace/classes";
import { togglePick } from "../../trace/expression/compose";

test("a class's expression selects its members, in any grouping", async () => {
  const groupings = fc.constantFrom(
    "user",
    "timeOfDay",
    "weekday",
    "processors",
    "user+timeOfDay",
    "status + weekday+user",
  );
  await fc.assert(
    fc.asyncProperty(anyJobs, groupings, async (rows, by) => {
      const workspace = await workspaceOf(
        [...rows, { user: 1, status: 1, processors: 1 }],
        STOCKHOLM,
      );
      const { members, pick } = classesOf(workspace.jobs, by);
      for (const [code, rows] of members.entries())
        expect(
          workspace
            .select([{ source: "", expression: pick(code) }])
            .selection.rows()
            .first(Infinity),
        ).toEqual(rows);
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test("groupings are judged on later jobs, so one-job classes explain nothing", async () => {
  const random = seededRandom(4);
  const rows = range(600).map((i) => ({
    submit: 60 * i,
    user: i % 3,
    group: i % 7,
    executable: i,
    runtime: Math.ceil(10 ** (1 + (i % 3)) * (1 + random())),
  }));
  const { tables } = (await run(await workspaceOf(rows), "groups")).result;
  const [best, ...others] = tables.find(({ id }) => id === "groupings").rows;
  expect(best).toMatchObject({
    by: "user",
    classes: 3,
    seen: 1,
    explained: expect.closeTo(0.99, 1),
  });
  expect(others.find(({ by }) => by === "executable")).toMatchObject({
    classes: 600,
    seen: 0,
    explained: 0,
  });
});

test("the picked class stands against the rest, and free axes fit each class", async () => {
  const workspace = await workspaceOf(
    range(10).map((i) => ({ user: +(i < 3), runtime: i < 3 ? 10 : 7200 })),
  );
  const clauses = [{ source: "class", expression: 'user == "1"' }];
  const { figures } = await presentView(workspace, "groups", { axes: "free" }, clauses, {
    sizes: {},
  });
  const belowAnHour = ({ name, marks }) => [name, marks.find(({ x }) => x === 3600).y];
  expect(figures[0].layers.map(belowAnHour)).toEqual([
    ["The rest", 0],
    ["user 1", 1],
  ]);
  expect(figures.find(({ id }) => id === "user-1").y.to).toBeLessThan(60);
});

describe.each(["groups", "anomalies"])("%s of a log without users", (id) => {
  const pods = (...sizes) =>
    workspaceWith(
      sizes.map((gpus) => ({ processors: 4, gpus, requestedMemory: 2048, runtime: 9 })),
    );

  test.each([
    [undefined, "processors", ["4 processors"]],
    ["gpus", "gpus", ["1 GPU", "2 GPUs"]],
    ["memory", "requestedMemory", ["2 GiB"]],
    ["nodes", "processors", ["4 processors"]],
  ])("with the resource %s is by %s, and says so", async (resource, by, names) => {
    const workspace = await pods(1, 1, 2);
    const { notes } = (await run(workspace, id, { resource })).result;
    expect(notes[0]).toBe(`No job has a value for user, so the classes are by ${by}.`);
    const { named } = await presentView(workspace, id, { resource }, [], { sizes: {} });
    expect(named.figures.classes.map(({ series }) => series.title)).toEqual(names);
  });
});

test("several picked classes stand together against the rest, under another chart's brush", async () => {
  const workspace = await workspaceOf(
    range(12).map((i) => ({ user: i % 4 || -1, runtime: i < 5 ? 10 : 7200, wait: i })),
  );
  const clauses = [
    { source: "class", expression: togglePick('user == "1"', 'user == "2"', true) },
    { source: "wait", expression: "wait >= 2" },
  ];
  const { figures } = await presentView(workspace, "groups", {}, clauses, { sizes: {} });
  const belowAnHour = ({ name, marks }) => [name, marks.find(({ x }) => x === 3600).y];
  expect(figures[0].layers.map(belowAnHour)).toEqual([
    ["The rest", 2 / 5],
    ["2 classes", 1 / 5],
  ]);
});
