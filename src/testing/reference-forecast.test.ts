import { describe, expect, test } from "vitest";
import { PREDICTOR_IDS } from "../engines/prediction/ids";
import { DATA, open } from "./reference";
import { rule, run } from "./traces";

const QUICK = ["similar", "requested", "last-two", "smoothing"];

describe.skipIf(!DATA)("on real logs", { timeout: 120_000 }, () => {
  test.each([
    ["swf/RICC-2010-2.swf.gz", ["last", "smoothing"]],
    ["swf/KTH-SP2-1996-2.1-cln.swf.gz", [...QUICK, "auto", "bayes"]],
    ["swf/Sandia-Ross-2001-1.1-cln.swf.gz", QUICK],
    ["slurm/xdmod-phillips.log", PREDICTOR_IDS],
    ["../checks/slurm/base/sacct.txt.gz", PREDICTOR_IDS],
  ])("intervals keep their promise to three points on %s", async (file, predictors) => {
    const workspace = await open(file);
    for (const predictor of predictors) {
      const { coverage90 } = (await run(workspace, "forecast", { predictor })).result.values;
      expect(Math.abs(coverage90 - 0.9), predictor).toBeLessThanOrEqual(0.03);
    }
  });

  test("a date without quotes selects what it does with them", async () => {
    const workspace = await open("swf/KTH-SP2-1996-2.1-cln.swf.gz");
    workspace.setRules([rule("submit >= 1997-03-01")]);
    expect(workspace.jobs.count).toBe(15_830);
  });

  test.each(["825cc2", "ac20cd"])("CPU use is not forecast above 100 on %s", async (host) => {
    const workspace = await open(`series/cloudwatch/ec2_cpu_utilization_${host}.csv`);
    const { model } = (await run(workspace, "series-forecast", { epochs: 0 })).result;
    const highs = model.ranked.flatMap(({ ahead }) => ahead.map(({ high }) => high));
    expect(Math.max(...highs)).toBe(100);
  });
});
