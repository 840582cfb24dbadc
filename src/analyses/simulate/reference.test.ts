import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readCode } from "../../project/own-code";
import { asInput } from "../../project/recipes";
import { DATA, expected, open } from "../../testing/reference";
import { cells, run } from "../../testing/traces";
import { expectWithin } from "../../testing/within";

const [KTH, CTC] = ["KTH-SP2-1996-2.1-cln", "CTC-SP2-1996-3.1-cln"];

const code = {
  "./fcfs.js":
    "export default () => ({ free, waiting }) => waiting.slice(0, 1).filter((job) => job.processors <= free);",
  "./easy.js": readFileSync("examples/easy.js", "utf8"),
};

const PHILLIPS = "slurm/xdmod-phillips.log";
const replayOf = async (file, parameters) =>
  (await run(await open(file), "simulate", parameters)).result;

describe.skipIf(!DATA)("replays of the real logs in $REFERENCE_DATA", () => {
  test("phillips waits about as long as recorded, and under a minute in one pool", async () => {
    for (const parameters of [{ replays: 1 }, { machine: "partitions" }]) {
      const { values } = await replayOf(PHILLIPS, parameters);
      expect(values.recordedMeanWait / 3600).toBeCloseTo(4.7, 1);
      expectWithin(values.meanWait, values.recordedMeanWait, 0.05, "the mean wait");
    }
    expect((await replayOf(PHILLIPS, { machine: "pool" })).values.meanWait).toBeCloseTo(58, 0);
  });

  test("a recording of Slurm gets its partitions, and is told what is ignored", async () => {
    const { values, model, notes } = await replayOf("../checks/slurm/base/sacct.txt.gz", {
      machine: "partitions",
    });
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

describe.skipIf(!DATA).each([KTH, CTC])("%s", (log) => {
  const file = `swf/${log}.swf.gz`;
  const recorded = expected(`waits-${log}.csv.gz`);

  test.each([
    ["fcfs", { policy: "fcfs" }],
    ["easy", { policy: "easy" }],
    ["sjbf", { policy: "sjbf" }],
    ["conservative", { policy: "conservative" }],
    ["easy-exact", { policy: "easy", estimate: "exact" }],
    ["sjbf-exact", { policy: "sjbf", estimate: "exact" }],
    ["easy++", { policy: "sjbf", estimate: "last-two" }],
    ["fcfs", { policy: "./fcfs.js", code }],
    ["easy", { policy: "./easy.js", code }],
    ["easy-exact", { policy: "./easy.js", estimate: "exact", code }],
    ["easy++-request", { policy: "easy++", correction: "request" }],
  ])("every job's wait under %s (%#)", async (column, parameters) => {
    const workspace = await open(file);
    const { values } = (await run(workspace, "simulate", parameters)).result;
    const wanted = new Map(recorded.map((row) => [row.id, row[column]]));
    const waits = cells(workspace.jobs, "simulatedWait");
    const wrong = cells(workspace.jobs, "id").filter(
      (id, job) => waits[job] !== (wanted.get(id) ?? null),
    );
    expect(wrong).toEqual([]);
    const totals = expected("simulate.csv").find((row) => row.file === file && row.run === column);
    expect(values.jobs).toBe(totals.jobs);
    expectWithin(values.meanBoundedSlowdown, totals.meanBoundedSlowdown, 1e-5, "the slowdown");
  });

  test.runIf(log === KTH)("every job's wait under the Python example", async () => {
    const [workspace, policy] = [await open(file), "./examples/easy.py"];
    await run(workspace, "simulate", { policy, code: await readCode([policy]) });
    const waits = cells(workspace.jobs, "simulatedWait").filter((wait) => wait !== null);
    expect(waits).toEqual(recorded.map(({ easy }) => easy));
  });

  test("tuned beats the published learned predictor, within twice EASY's longest wait", async () => {
    const workspace = await open(file);
    const [easy, tuned] = await Promise.all(
      ["easy", "tuned"].map(
        async (policy) => (await run(workspace, "simulate", { policy })).result.values,
      ),
    );
    expect(tuned.meanBoundedSlowdown).toBeLessThan(log === KTH ? 51.4 : 20.6);
    expect(tuned.maxWait).toBeLessThanOrEqual(2 * easy.maxWait);
  });
});
