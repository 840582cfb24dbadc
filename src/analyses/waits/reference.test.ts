import { expect, test } from "vitest";
import { DATA, open } from "../../testing/reference";
import { run } from "../../testing/traces";

const resultOn = async (file) => (await run(await open(file), "waits")).result;

test.skipIf(!DATA)("one user's queue behind their own jobs is found and said", async () => {
  const { values, tables } = await resultOn("slurm/xdmod-phillips.log");
  expect(values.ownJobsShare).toBeGreaterThan(0.95);
  expect(tables[0].rows.map(({ finding }) => finding).join(" ")).toContain(
    "One user, honbu, sent 4,238 jobs of 8 cores to black, a partition of one node",
  );
});

// The hours are from pandas, which tested each waiting job against each stretch between events.
test.skipIf(!DATA)("a real Slurm's waits are split as by a separate program", async () => {
  const { tables } = await resultOn("../checks/slurm/base/sacct.txt.gz");
  const hours = tables[1].rows.filter((row) => row.class === "gpu").map((row) => row.hours);
  expect(hours).toEqual(
    [29.20417, 0.75167, 46.86917, 131.07583].map((each) => expect.closeTo(each, 4)),
  );
});
