import { sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { choices } from "../../testing/enumeration";
import { run, SEEDED, workspaceOf } from "../../testing/traces";
import { ESTIMATES, finishOf, makespanOf, split } from "./split";

const twelveSeconds = () =>
  workspaceOf([
    { runtime: 1, processors: 1 },
    { runtime: 4, processors: 3 },
    { runtime: 99, processors: 1 },
  ]);
const GIVEN = { blocks: 12, speeds: "1, 2, 3", transfer: 0 };

test.each([
  ["0", [2, 4, 6], 2],
  ["0, 0, 3", [3, 6, 3], 3],
])("twelve blocks with the limits %s are split %j", async (limits, held, makespan) => {
  const { values, tables } = (
    await run(await twelveSeconds(), "partitioning", { ...GIVEN, limits })
  ).result;
  expect(tables[2].rows.map((row) => row["earliest-finish"])).toEqual(held);
  expect(values.makespan).toBeCloseTo(makespan);
});

test("too little memory, a missing job and a wrong list are each named", async () => {
  const attempt = async (more) => run(await twelveSeconds(), "partitioning", { ...GIVEN, ...more });
  await expect(attempt({ limits: "3" })).rejects.toThrow(
    "does not fit: it has 12 blocks, and the workers' memory holds 9",
  );
  await expect(attempt({ job: "77" })).rejects.toThrow("No job with the id 77");
  await expect(attempt({ speeds: "1, 0" })).rejects.toThrow("speeds cannot be 1, 0");
});

test("the split equals the best of all, and every split places each block within the limits", () => {
  const small = (least) => fc.integer({ min: least, max: 9 });
  const worker = fc.record({
    speed: small(1),
    compute: small(1),
    transfer: small(0),
    delay: small(0),
    limit: small(4),
  });
  const all = choices(3, 11).filter((held) => sum(held) === 10);
  fc.assert(
    fc.property(fc.tuple(worker, worker, worker), (workers) => {
      const fits = (held) =>
        sum(held) === 10 && held.every((blocks, i) => blocks <= workers[i].limit);
      const best = Math.min(...all.filter(fits).map((held) => makespanOf(workers, held)));
      expect(makespanOf(workers, split(10, workers, finishOf))).toBe(best);
      expect(Object.values(ESTIMATES).every((estimate) => fits(split(10, workers, estimate)))).toBe(
        true,
      );
    }),
    { ...SEEDED, numRuns: 500 },
  );
});
