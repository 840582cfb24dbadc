import { describe, expect, test } from "vitest";
import { presentView } from "../project/presenting";
import { asInput } from "../project/recipes";
import { DATA, open } from "../testing/reference";
import { rule, run } from "../testing/traces";

const sidesOf = async (workspace, parameters, inputs) =>
  (await run(workspace, "compare", parameters, inputs)).result.tables.find(
    ({ id }) => id === "sides",
  ).rows;

describe.skipIf(!DATA)("the time that real logs cover", () => {
  test("one day of Torque's records has no gap, and two halves of that day", async () => {
    const workspace = await open("pbs/torque-20110908.bz2");
    expect((await run(workspace, "anomalies")).result.values.gaps).toBe(0);
    const sides = await sidesOf(workspace);
    expect(sides).toHaveLength(2);
    for (const { seconds, jobs } of sides) {
      expect(seconds / 3600).toBeCloseTo(12, 0);
      expect(jobs).toBeGreaterThan(500);
    }
  });

  test("the Alibaba pods come at 237 a day", async () => {
    const pods = await open("alibaba/openb_pod_list_default.csv");
    const [{ jobsPerDay }] = await sidesOf(pods, {}, [asInput(pods, "other", "1")]);
    expect(Math.round(jobsPerDay)).toBe(237);
  });

  test("a rule that removes half of NASA's October does not dilute its rate", async () => {
    const nasa = await open("swf/NASA-iPSC-1993-3.1-cln.swf.gz");
    nasa.setRules([rule('!(submit >= "1993-10-15" && submit < "1993-11-01")')]);
    const [{ jobsPerDay }] = await sidesOf(nasa, { first: "1993-10", second: "1993-11" });
    expect(Math.round(jobsPerDay)).toBe(186);
  });

  test("the report on phillips for December totals the two days that it covers", async () => {
    const phillips = await open("slurm/xdmod-phillips.log");
    const hoursIn = async (period) =>
      (await run(phillips, "report", { period })).result.values.coreHours;
    expect(Math.round(await hoursIn("2016-12"))).toBe(4463);
    expect(Math.round(await hoursIn("all"))).toBe(11_768);
  });

  test("42% of CTC's jobs have at most one processor", async () => {
    const ctc = await open("swf/CTC-SP2-1996-3.1-cln.swf.gz");
    const { figures } = await presentView(ctc, "compare", {}, [], { sizes: {} }, [
      asInput(ctc, "other", "1"),
    ]);
    const [{ marks }] = figures.find(({ id }) => id === "compared-processors").layers;
    expect(marks[0]).toMatchObject({ x: 1, y: expect.closeTo(0.42, 2) });
  });

  test("a date without quotes selects what it does with them", async () => {
    const workspace = await open("swf/KTH-SP2-1996-2.1-cln.swf.gz");
    workspace.setRules([rule("submit >= 1997-03-01")]);
    expect(workspace.jobs.count).toBe(15_830);
  });
});
