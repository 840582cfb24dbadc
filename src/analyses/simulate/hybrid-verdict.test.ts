import { describe, expect, test } from "vitest";
import { presentView } from "../../project/presenting";
import { DATA, open } from "../../testing/reference";
import { job, simulate } from "../../testing/replays";
import { run } from "../../testing/traces";

const HYBRID = { policy: "hybrid", labels: "all", estimate: "exact" };
const inOrder = (...jobs) => jobs.map((each, submit) => ({ ...each, submit }));

test.each([
  ["beats", inOrder(job(4, 100), job(4, 1000), job(4, 10))],
  ["ties with", inOrder(job(4, 100), job(4, 10))],
  // The short job is the larger, so a plan with no swaps puts it last.
  ["loses to", inOrder(job(4, 100), job(4, 100), job(1, 300))],
])("the page says first that hybrid %s EASY", async (outcome, jobs) => {
  const { tables, workspace } = await simulate(jobs, { ...HYBRID, swaps: 0 });
  const { finding } = tables[0].rows[0];
  expect(finding).toContain(`hybrid ${outcome} EASY`);
  const shown = await presentView(workspace, "simulate", {}, [], { sizes: {} });
  expect(shown.tables.find(({ id }) => id === "findings").rows[0].finding).toBe(finding);
});

describe.skipIf(!DATA)("on KTH", () => {
  test("hybrid has lower slowdown and waits than EASY, and starves no job", async () => {
    const workspace = await open("swf/KTH-SP2-1996-2.1-cln.swf.gz");
    const valuesOf = async (policy) => (await run(workspace, "simulate", { policy })).result.values;
    const [hybrid, easy] = [await valuesOf("hybrid"), await valuesOf("easy")];
    expect(hybrid.meanBoundedSlowdown).toBeLessThan(0.75 * easy.meanBoundedSlowdown);
    expect(hybrid.meanWait).toBeLessThan(0.9 * easy.meanWait);
    expect(hybrid.maxWait).toBeLessThan(1.5 * easy.maxWait);
  });
});
