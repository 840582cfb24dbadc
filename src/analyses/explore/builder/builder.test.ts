import { range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { presentView } from "../../../project/presenting";
import { drawingSvg } from "../../../render/print/svg";
import { layoutOf, pinned } from "../../../testing/pins";
import { anyJobs, SEEDED, STOCKHOLM, workspaceOf } from "../../../testing/traces";

const chartOf = async (workspace, parameters, selection = []) =>
  (await presentView(workspace, "chart", parameters, selection, { sizes: {} })).figures[0];

test("any design on any small log is drawn, or refused with a reason", async () => {
  const field = fc.constantFrom(
    undefined,
    "runtime",
    "wait",
    "processors",
    "submit",
    "end",
    "id",
    "weekday",
    "user",
    "timeOfDay",
    "excess",
  );
  const scale = fc.constantFrom("auto", "log", "linear");
  const designs = fc.record({
    kind: fc.constantFrom("histogram", "cumulative", "scatter", "box", "heat", "time"),
    x: field,
    y: field,
    split: fc.constantFrom(undefined, "status", "hour", "user+timeOfDay"),
    xScale: scale,
    yScale: scale,
    weight: fc.constantFrom("jobs", "coreHours"),
  });
  const selections = fc.constantFrom("true", "false", "runtime > 5");
  let drawn = 0;
  await fc.assert(
    fc.asyncProperty(
      anyJobs,
      fc.constantFrom("", STOCKHOLM),
      designs,
      selections,
      async (rows, header, parameters, expression) => {
        const workspace = await workspaceOf(rows, header);
        workspace.setComputed([{ name: "excess", expression: "runtime - wait" }]);
        const pin = pinned(workspace, "chart", "chart", {
          parameters,
          selection: [{ source: "filter", expression }],
        });
        const proof = await layoutOf(workspace, pin).catch(
          (error) => void expect(error.name, error.stack).toBe("InputError"),
        );
        if (!proof) return;
        drawn++;
        expect(drawingSvg(proof.drawing, proof.typeface)).not.toMatch(/NaN|Infinity|undefined/);
      },
    ),
    { ...SEEDED, numRuns: 300 },
  );
  expect(drawn).toBeGreaterThan(150);
});

const JOBS = range(101).map((i) => ({
  submit: 3600 * i,
  runtime: i,
  processors: 2,
  user: i < 30 ? 1 : 2,
}));

test("a box has the quantiles of its class", async () => {
  const { y, layers } = await chartOf(await workspaceOf(JOBS), { kind: "box", split: "user" });
  expect(y.bands).toEqual(["2", "1"]);
  expect(layers[0].marks[0]).toMatchObject({
    quantiles: [33.5, 47.5, 65, 82.5, 96.5],
    select: 'user == "2"',
  });
});

test("a split histogram stacks each class's jobs", async () => {
  const { layers } = await chartOf(await workspaceOf(JOBS), { split: "user" });
  expect(layers.map(({ name, marks }) => [name, sum(marks, ({ value }) => value)])).toEqual([
    ["user 2", 71],
    ["user 1", 30],
  ]);
});

test("a time series gives a statistic of each period", async () => {
  const { layers, hint } = await chartOf(await workspaceOf(JOBS), {
    kind: "time",
    y: "runtime",
    statistic: "max",
    bins: 5,
  });
  expect([hint, ...layers[0].marks.map(({ y }) => y)]).toEqual([
    "One point per day",
    23,
    47,
    71,
    95,
    100,
  ]);
});
