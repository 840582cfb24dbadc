import { expect, test } from "vitest";
import { DATA, open } from "../../testing/reference";
import { run } from "../../testing/traces";

const resultOn = async (file) => (await run(await open(file), "efficiency")).result;

test.skipIf(!DATA)("a high memory efficiency does not hide deaths out of memory", async () => {
  const { values, tables } = await resultOn("slurm/aws-sacct-v2.txt");
  expect(values.outOfMemory).toBe(261);
  expect(tables[0].rows[0].finding).toBe("261 of 483 jobs died out of memory.");
  expect(tables[0].rows[1].finding).toContain("memory efficiency of 92.8%");
});

// The figures are from pandas.
test.skipIf(!DATA)("idle core-hours agree with sums of the raw log", async () => {
  const { values, tables } = await resultOn("swf/CTC-SP2-1996-3.1-cln.swf.gz");
  expect(values.idleCoreHours).toBeCloseTo(383_608.167, 2);
  expect(tables[1].rows[0]).toMatchObject({
    class: "126",
    idleCoreHours: expect.closeTo(53_839.178, 2),
  });
});
