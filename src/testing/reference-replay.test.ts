import { describe, expect, test } from "vitest";
import { asInput } from "../project/recipes";
import { DATA, expectWithin, open } from "./reference";
import { cells, run } from "./traces";

const PHILLIPS = "slurm/xdmod-phillips.log";
const replayOf = async (file, parameters) =>
  (await run(await open(file), "simulate", parameters)).result;

describe.skipIf(!DATA)("replays of the real logs in $REFERENCE_DATA", () => {
  test("phillips waits about as long as recorded, and under a minute in one pool", async () => {
    const { values } = await replayOf(PHILLIPS);
    expect(values.recordedMeanWait / 3600).toBeCloseTo(4.7, 1);
    expectWithin(values.meanWait, values.recordedMeanWait, 0.05, "the mean wait");
    expect((await replayOf(PHILLIPS, { machine: "pool" })).values.meanWait).toBeCloseTo(58, 0);
  });

  test("a recording of Slurm gets its partitions, and is told what is ignored", async () => {
    const { values, model, notes } = await replayOf("../checks/slurm/base/sacct.txt.gz");
    const sizes = Object.fromEntries(
      model.simulated.pools.map(({ name, processors }) => [name, processors]),
    );
    // Those that were ever full have the sizes in slurm.conf.
    expect(sizes).toMatchObject({ cpu: 12 * 32, debug: 2 * 32 });
    expect(Object.keys(sizes)).toHaveLength(4);
    expectWithin(values.recordedMeanWait, 895, 0.01, "the recorded wait");
    expect(notes.join()).toMatch(/ignores GPUs .* and memory/);
  });

  test("Curie has partitions, but its header states one machine", async () => {
    expect(
      (await replayOf("swf/CEA-Curie-2011-2.1-cln.swf.gz")).model.simulated.pools,
    ).toHaveLength(1);
  });

  test("UNICEP", async () => {
    const workspace = await open("../checks/misreads/order-unicep.swf");
    await run(workspace, "simulate", { order: "unicep" });
    expect(cells(workspace.jobs, "simulatedWait")).toEqual([0, 1990, 990]);
  });

  test.each(["batsim/evalys-batsim_out_jobs.csv", "batsim/evalys-easy-out_jobs.csv"])(
    "%s fits the 32 processors that it names, and no fewer",
    async (file) => {
      const workspace = await open(file);
      const beside = (parameters) =>
        run(workspace, "simulate", parameters, [asInput(workspace, "beside")]);
      const { processors } = (await beside({})).result.tables[0].rows.at(-1);
      expect(processors).toBe(32);
      await expect(beside({ processors: 31 })).rejects.toThrow("cannot have run");
    },
  );
});
