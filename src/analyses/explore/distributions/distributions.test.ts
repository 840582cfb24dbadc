import { sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { presentView } from "../../../project/presenting";
import { anyJobs, run, SEEDED, workspaceOf } from "../../../testing/traces";

const figuresOf = async (workspace, parameters, clauses = []) =>
  (await presentView(workspace, "distributions", parameters, clauses, { sizes: {} })).figures;

test("every point of a curve is the share that its sentence says", async () => {
  const options = fc.record({
    form: fc.constantFrom("cumulative", "tail"),
    scale: fc.constantFrom("log", "linear"),
    weight: fc.constantFrom("jobs", "coreHours"),
  });
  const tests = {
    "less than": (a, b) => a < b,
    "at most": (a, b) => a <= b,
    "at least": (a, b) => a >= b,
    "more than": (a, b) => a > b,
  };
  await fc.assert(
    fc.asyncProperty(anyJobs, options, async (given, parameters) => {
      const rows = [...given, { submit: 0, wait: 4, runtime: 9, processors: 2 }];
      const [, wait] = await figuresOf(await workspaceOf(rows), parameters);
      const weightOf = ({ runtime, processors }) =>
        parameters.weight === "jobs" ? 1 : Math.max(runtime, 0) * Math.max(processors, 0);
      const known = rows.filter((row) => row.wait >= 0);
      const wrong = wait.layers[0].marks.filter(({ x, y, note }) => {
        const holds = tests[/less than|at most|at least|more than/.exec(note[0])[0]];
        return !(
          Math.abs(
            sum(
              known.filter((row) => holds(row.wait, x)),
              weightOf,
            ) /
              sum(known, weightOf) -
              y,
          ) < 1e-9
        );
      });
      expect(wrong).toEqual([]);
      expect(wait.layers[0].marks.length).toBeGreaterThan(0);
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test("a curve reads out in words", async () => {
  const waits = [0, 1, 2, 3, 4, 5, 9, 10, 600, 7200];
  const [, { layers }] = await figuresOf(await workspaceOf(waits.map((wait) => ({ wait }))), {});
  expect(layers[0].marks.map(({ note }) => note[0])).toContain("80% wait at most 10 s");
});

test("a curve has the share at or below each value, and steps up where jobs sit", async () => {
  const sizes = [1, 1, 1, 1, 47, 47, 47, 1000, 1000, 3001];
  const workspace = await workspaceOf(sizes.map((processors) => ({ processors })));
  for (const [form, steps, holds] of [
    ["cumulative", "post", (size, x) => size <= x],
    ["tail", "pre", (size, x) => size >= x],
  ]) {
    const { figures } = await presentView(workspace, "distributions", { form }, [], { sizes: {} });
    const [curve] = figures.find(({ id }) => id === "processors").layers;
    expect(curve.steps).toBe(steps);
    expect(curve.marks.map(({ x }) => x)).toEqual(expect.arrayContaining(sizes));
    for (const { x, y } of curve.marks)
      expect(y).toBe(sizes.filter((size) => holds(size, x)).length / 10);
  }
});

test("bins of any number and scale hold every known value once, and a click selects just those", async () => {
  const options = fc.record({
    scale: fc.constantFrom("log", "linear"),
    bins: fc.integer({ min: 2, max: 400 }),
  });
  await fc.assert(
    fc.asyncProperty(anyJobs, options, async (rows, parameters) => {
      const workspace = await workspaceOf(rows);
      const [runtime] = await figuresOf(workspace, { form: "histogram", ...parameters });
      const filled = runtime.layers[0].marks.filter(({ value }) => value > 0);
      expect(sum(filled, ({ value }) => value)).toBe(rows.filter((row) => row.runtime >= 0).length);
      for (const { select, value } of filled)
        expect(
          workspace.select([{ source: "", expression: select }]).selection.count(0),
          select,
        ).toBe(value);
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test("inter-arrival times are those between the selected jobs", async () => {
  const workspace = await workspaceOf(
    [0, 10, 20, 30, 40].map((submit, i) => ({ submit, user: i % 2, runtime: 1 })),
  );
  expect((await run(workspace, "distributions")).result.tables[0].rows[1].interarrival).toBe(10);
  const clauses = [{ source: "user", expression: "user == 0" }];
  const { tables } = await presentView(workspace, "distributions", {}, clauses, { sizes: {} });
  expect(tables[0].rows[1]).toMatchObject({ statistic: "Median", interarrival: 20 });
});
