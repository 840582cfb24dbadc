import { describe, expect, test } from "vitest";
import { DATA, open } from "../../../testing/reference";
import { run } from "../../../testing/traces";

describe.skipIf(!DATA)("alarms on public logs", () => {
  test.each(["KTH-SP2-1996-2.1-cln", "NASA-iPSC-1993-3.1-cln", "Sandia-Ross-2001-1.1-cln"])(
    "%s raises under ten in 1,000 jobs, and the response costs nothing",
    async (log) => {
      const workspace = await open(`swf/${log}.swf.gz`);
      const { values } = (await run(workspace, "forecast-alarms")).result;
      const rate = (1000 * values.alarms) / workspace.jobs.count;
      expect(rate).toBeGreaterThan(1);
      expect(rate).toBeLessThan(10);
      expect(values.accuracy).toBeGreaterThan(values.accuracyWithout - 0.0005);
      expect(values.meanAbsoluteError).toBeLessThan(values.meanAbsoluteErrorWithout * 1.005);
    },
  );
});
