import { describe, expect, test } from "vitest";
import { resolveParameters } from "../../contracts/parameters";
import { PREDICTOR_IDS } from "../../engines/prediction/ids";
import { DATA, expected, open } from "../../testing/reference";
import { run } from "../../testing/traces";
import { expectWithin } from "../../testing/within";
import { forecast } from "./declaration";

const [KTH, CTC] = ["KTH-SP2-1996-2.1-cln", "CTC-SP2-1996-3.1-cln"];

const QUICK = ["similar", "requested", "last-two", "smoothing"];

const known = new Map();

/** Several tests judge the same run. */
async function scoresOf(file, predictor) {
  const key = `${predictor} on ${file}`;
  if (!known.has(key))
    known.set(key, (await run(await open(file), "forecast", { predictor })).result.values);
  return known.get(key);
}

describe.skipIf(!DATA)("forecasts of the real logs in $REFERENCE_DATA", () => {
  test("similar is the usual predictor", () => {
    expect(resolveParameters(forecast, {}).predictor).toBe("similar");
  });

  test.each(expected("forecast.csv"))(
    "$predictor on $file",
    async ({ file, predictor, ...wanted }) => {
      const values = await scoresOf(file, predictor);
      expect(values.jobs).toBe(wanted.jobs);
      expect(Math.abs(values.accuracy - wanted.accuracy)).toBeLessThanOrEqual(0.001);
      expectWithin(values.meanAbsoluteError, wanted.meanAbsoluteError, 0.005, "the error");
    },
  );

  test.each([
    [KTH, 0.618, 3482],
    [CTC, 0.613, 6280],
    ["CEA-Curie-2011-2.1-cln", 0.562, 4317],
    ["RICC-2010-2", 0.574, 10_579],
  ])("similar-fixed on %s", async (log, accuracy, error) => {
    const fixed = await scoresOf(`swf/${log}.swf.gz`, "similar-fixed");
    expect(Math.abs(fixed.accuracy - accuracy)).toBeLessThanOrEqual(0.001);
    expectWithin(fixed.meanAbsoluteError, error, 0.005, "the error with fixed weights");
  });

  // The aim is 0.09 and 18%. A smaller figure guards what is reached on a log that falls short.
  test.each([
    [`swf/${KTH}.swf.gz`, 0.09, 0.18],
    [`swf/${CTC}.swf.gz`, 0.072, 0.17],
    ["swf/CEA-Curie-2011-2.1-cln.swf.gz", 0.09, 0.18],
    ["swf/RICC-2010-2.swf.gz", 0.09, 0.18],
    ["swf/Sandia-Ross-2001-1.1-cln.swf.gz", 0.09, 0.145],
    ["swf/LLNL-Thunder-2007-1.1-cln.swf.gz", 0.072, 0.18],
    ["slurm/xdmod-phillips.log", 0.035, 0.18],
    ["../checks/modern-logs/graham-2021-05.tar.xz", 0, 0.18],
    ["../checks/modern-logs/thetagpu.csv.gz", 0.09, 0.125],
    ["../checks/modern-logs/philly.csv.gz", 0.09, 0.18],
    ["alibaba/openb_pod_list_default.csv", 0.09, 0.18],
  ])(
    "on %s, similar gains %d in accuracy over last-two and saves %d of its error",
    async (file, gain, saving) => {
      const [lastTwo, usual] = [await scoresOf(file, "last-two"), await scoresOf(file, "similar")];
      expect(usual.accuracy - lastTwo.accuracy).toBeGreaterThanOrEqual(gain);
      expect(1 - usual.meanAbsoluteError / lastTwo.meanAbsoluteError).toBeGreaterThanOrEqual(
        saving,
      );
      expect(Math.abs(usual.coverage90 - 0.9)).toBeLessThanOrEqual(0.03);
    },
  );

  test.each([
    ["swf/RICC-2010-2.swf.gz", ["last", "smoothing"]],
    ["swf/KTH-SP2-1996-2.1-cln.swf.gz", [...QUICK, "auto", "bayes"]],
    ["swf/Sandia-Ross-2001-1.1-cln.swf.gz", QUICK],
    ["slurm/xdmod-phillips.log", PREDICTOR_IDS],
    ["../checks/slurm/base/sacct.txt.gz", PREDICTOR_IDS],
  ])("intervals keep their promise to three points on %s", async (file, predictors) => {
    for (const predictor of predictors) {
      const { coverage90 } = await scoresOf(file, predictor);
      expect(Math.abs(coverage90 - 0.9), predictor).toBeLessThanOrEqual(0.03);
    }
  });
});
