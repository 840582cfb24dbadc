import { min, range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { boundOf, RULES, startsInOrder } from "../../../engines/scheduling/batch";
import { improveOrder, place } from "../../../engines/scheduling/policies/planner";
import { Profile } from "../../../engines/scheduling/profile";
import { seededRandom } from "../../../math/random";
import { job, permutations } from "../../../testing/replays";
import { run, SEEDED, workspaceOf } from "../../../testing/traces";

const EXAMPLE = [
  [2, 3],
  [1, 4],
  [2, 1],
  [3, 3],
];

function batchOf(processors, pairs) {
  const [width, runtime] = [0, 1].map((i) => Float64Array.from(pairs, (pair) => pair[i]));
  const onePool = { pools: [{ processors }], poolOf: new Int32Array(pairs.length) };
  return { ...onePool, processors, width, runtime, length: runtime };
}
const emptyRoom = ({ processors }) => new Profile([0], [processors]);
const under = (rule, batch) =>
  sum(startsInOrder(batch, RULES[rule].keysOf(batch))) + sum(batch.runtime);
/** The sum of completion times when each job in turn takes its earliest gap. */
function planned(batch, order) {
  const room = emptyRoom(batch);
  return sum(order, (each) => place(room, each, batch) + batch.runtime[each]);
}
const optimum = (batch) =>
  min(permutations(range(batch.width.length)), (order) => planned(batch, order));

const anyBatch = fc.integer({ min: 2, max: 10 }).chain((size) =>
  fc
    .array(fc.tuple(fc.integer({ min: 1, max: size - 1 }), fc.integer({ min: 1, max: 20 })), {
      minLength: 5,
      maxLength: 5,
    })
    .map((pairs) => batchOf(size, pairs)),
);

test("the worked example sums to 16 by volume, 18 by arrival and 15 at best", () => {
  const batch = batchOf(4, EXAMPLE);
  expect([under("svf", batch), under("fcfs", batch), optimum(batch)]).toEqual([16, 18, 15]);
});

test("no schedule beats the bound, and smallest volume first is within its factor", () => {
  fc.assert(
    fc.property(anyBatch, (batch) => {
      const { lowerBound, factor } = boundOf(batch);
      expect(5 * lowerBound).toBeLessThanOrEqual(optimum(batch) + 1e-9);
      expect(under("svf", batch)).toBeLessThanOrEqual(factor * 5 * lowerBound);
    }),
    SEEDED,
  );
});

test("jobs that fill the machine defeat it, and then nothing is guaranteed", async () => {
  const pairs = [[1, 9], ...Array(3).fill([10, 1])];
  expect([under("svf", batchOf(10, pairs)), optimum(batchOf(10, pairs))]).toEqual([42, 18]);
  const workspace = await workspaceOf(
    pairs.map(([width, runtime], i) => job(width, runtime, { submit: 99 * i })),
    "; MaxProcs: 10\n",
  );
  const { values, tables } = (await run(workspace, "batch")).result;
  expect(values.meanCompletion).toBe(42 / 4);
  expect(tables[0].rows.map(({ finding }) => finding).join()).toMatch(
    /It loses to shortest first.*nothing was guaranteed/,
  );
});

test("the planner's swaps never make a plan worse", () => {
  fc.assert(
    fc.property(anyBatch, fc.nat(30), (batch, swaps) => {
      const order = improveOrder(emptyRoom(batch), range(5), batch, swaps, seededRandom(swaps));
      expect(order.toSorted()).toEqual(range(5));
      expect(planned(batch, order)).toBeLessThanOrEqual(planned(batch, range(5)));
    }),
    SEEDED,
  );
});

test("planning with exact run times finds the worked example's optimum", async () => {
  const workspace = await workspaceOf(
    [job(4, 1), ...EXAMPLE.map((pair) => job(...pair))],
    "; MaxProcs: 4\n",
  );
  const { end } = (await run(workspace, "simulate", { policy: "planning", estimate: "exact" }))
    .result.model.simulated;
  expect(sum(end.subarray(1), (time) => time - 1)).toBe(15);
});
