import { describe, expect, test } from "vitest";
import { findShifts, segmentsOf } from "../../engines/detection/shifts";
import { gather } from "../../math/order";
import { DATA, open } from "../../testing/reference";
import { run } from "../../testing/traces";
import { classesOf } from "../../trace/classes";

const [KTH, CTC] = ["KTH-SP2-1996-2.1-cln", "CTC-SP2-1996-3.1-cln"];

describe.skipIf(!DATA).each([KTH, CTC])("%s", (log) => {
  const file = `swf/${log}.swf.gz`;

  test("three in four planted shifts are found, with at most 10 markers in 1,000 jobs", async () => {
    const workspace = await open(file);
    const { jobs } = workspace;
    const found = classesOf(jobs, "user")
      .members.map((rows) => gather(jobs.numbers("runtime"), rows).filter((seconds) => seconds > 0))
      .filter((runtimes) => runtimes.length >= 100)
      .map((runtimes) => {
        const half = runtimes.length >> 1;
        const planted = runtimes.map((seconds, i) => (i < half ? seconds : 20 * seconds));
        return findShifts(segmentsOf(planted)).some(({ from }) => Math.abs(from - half) <= 10);
      });
    expect(found.filter(Boolean).length / found.length).toBeGreaterThanOrEqual(0.75);
    const markers = (await run(workspace, "anomalies")).result.model;
    expect(markers.length / jobs.count).toBeLessThanOrEqual(0.01);
  });
});
